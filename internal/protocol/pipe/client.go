package pipe

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
)

// InNotebook reports whether this program is a notebook cell.
func InNotebook() bool { return os.Getenv(EnvOut) != "" }

// OurKernel reports whether the cell runs on Puzzlebook's kernel and not on stock GoNB.
func OurKernel() bool { return InNotebook() && os.Getenv(EnvKernel) == "1" }

// Open returns the program's one connection to its kernel: GoNB accepts only one gob stream.
var Open = sync.OnceValues(func() (*Client, error) {
	if !InNotebook() {
		return nil, errors.New("not in a notebook")
	}
	if !RegisterTypes() {
		return nil, errors.New("a cell cannot use both gonbui and Puzzlebook's helpers: they share one display pipe")
	}
	out, err := os.OpenFile(os.Getenv(EnvOut), os.O_WRONLY, 0)
	if err != nil {
		return nil, fmt.Errorf("open the display pipe: %w", err)
	}
	back, err := os.Open(os.Getenv(EnvBack))
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open the display pipe: %w", err), out.Close())
	}
	return NewClient(out, back), nil
})

// A Client is a cell's end of the pipe. It is safe for concurrent use, and
// starts no goroutine, which would hide a cell's deadlock from the runtime.
type Client struct {
	sending sync.Mutex
	out     *gob.Encoder

	mu       sync.Mutex
	arrived  *sync.Cond
	back     *gob.Decoder
	reading  bool
	inbox    []CommValue
	readErr  error
	lastSync int
}

// NewClient returns a Client on the two given streams.
func NewClient(out io.Writer, back io.Reader) *Client {
	c := &Client{out: gob.NewEncoder(out), back: gob.NewDecoder(back)}
	c.arrived = sync.NewCond(&c.mu)
	return c
}

// Show sends a display and waits until the kernel has it. That keeps it in
// order with prints, and stock GoNB would otherwise lose it at exit.
func (c *Client) Show(d Display) error {
	if err := c.send(d); err != nil {
		return err
	}
	return c.Sync()
}

// Sync waits until the kernel has handled all that was sent before.
func (c *Client) Sync() error {
	c.mu.Lock()
	c.lastSync++
	id := c.lastSync
	c.mu.Unlock()
	if err := c.Send(AddressSync, id); err != nil {
		return err
	}
	_, err := c.await(func(v CommValue) bool { return v.Address == AddressSyncAck && v.Value == id })
	return err
}

// Send sends a value of a basic type to an address.
func (c *Client) Send(address string, value any) error {
	return c.send(Display{Data: Bundle{KeyValue: CommValue{Address: address, Value: value}}})
}

// Receive waits for the next value that the kernel sends to an address.
func (c *Client) Receive(address string) (any, error) {
	v, err := c.await(func(v CommValue) bool { return v.Address == address })
	return v.Value, err
}

// RequestInput opens the notebook's input box. The answer arrives on standard input.
func (c *Client) RequestInput(prompt string) error {
	return c.send(Display{Data: Bundle{KeyInput: InputRequest{Prompt: prompt}}})
}

func (c *Client) send(d Display) error {
	c.sending.Lock()
	defer c.sending.Unlock()
	if err := c.out.Encode(d); err != nil {
		return fmt.Errorf("write to the display pipe: %w", err)
	}
	return nil
}

// await takes the first wanted value from the inbox. Waiting callers take turns to read for all.
func (c *Client) await(wanted func(CommValue) bool) (CommValue, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for {
		if i := slices.IndexFunc(c.inbox, wanted); i >= 0 {
			v := c.inbox[i]
			c.inbox = slices.Delete(c.inbox, i, i+1)
			return v, nil
		}
		switch {
		case c.readErr != nil:
			return CommValue{}, c.readErr
		case c.reading:
			c.arrived.Wait()
		default:
			c.readOne()
		}
	}
}

// readOne is called with c.mu held, and releases it while it waits.
func (c *Client) readOne() {
	c.reading = true
	c.mu.Unlock()
	var v CommValue
	err := c.back.Decode(&v)
	c.mu.Lock()
	c.reading = false
	if err != nil {
		c.readErr = fmt.Errorf("read from the display pipe: %w", err)
	} else {
		c.inbox = append(c.inbox, v)
	}
	c.arrived.Broadcast()
}
