package nb

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/incell/interact"
	"puzzlebook/puzzles/console"
)

// Input asks for one line in the notebook's input box, or on the terminal, and
// returns it without its line end. The error is [io.EOF] when input has ended
// or nobody can answer, as under nbconvert.
func Input(prompt string) (string, error) { return ask(prompt, nil) }

type answer struct {
	line string
	err  error
}

var (
	asking sync.Mutex
	// reading is a read of standard input that was given up. The next question takes it over.
	reading chan answer
	// stdin buffers standard input, so there is only ever one.
	stdin = sync.OnceValue(func() console.Console { return console.New(os.Stdin, io.Discard) })
)

// ask is Input, for which input also ends when stop is closed.
func ask(prompt string, stop <-chan struct{}) (string, error) {
	asking.Lock()
	defer asking.Unlock()
	if nobodyCanAnswer() {
		return "", io.EOF
	}
	client, noPipe := pipe.Open()
	if noPipe != nil {
		fmt.Print(prompt)
	} else if err := errors.Join(client.Sync(), client.RequestInput(strings.TrimLeft(prompt, "\n"))); err != nil {
		return "", err
	}
	if reading == nil {
		reading = make(chan answer, 1)
		go func(to chan<- answer) {
			line, err := stdin().Ask("")
			to <- answer{line, err}
		}(reading)
	}
	a := answer{err: io.EOF}
	select {
	case a = <-reading:
		reading = nil
	case <-stop:
	}
	if noPipe != nil && a.err != nil {
		fmt.Println() // nobody pressed Enter after the prompt
	}
	return a.line, a.err
}

func nobodyCanAnswer() bool {
	return pipe.InNotebook() && os.Getenv(pipe.EnvNoInput) == "1" || interact.Drawing()
}

// Console returns the console for a typed game. It draws positions as Show
// does and asks as Input does.
func Console() console.Console { return typed{} }

type typed struct{ stop <-chan struct{} }

func (typed) Say(text string) { fmt.Print(text) }

func (t typed) Ask(prompt string) (string, error) { return ask(prompt, t.stop) }

func (t typed) Draw(position any, text string) {
	if !pipe.InNotebook() {
		t.Say(text)
		return
	}
	data, err := bundle(position)
	if err != nil || len(data) == 1 {
		t.Say(text)
		return
	}
	data[mimeText] = text
	if err := display(pipe.Display{Data: data}); err != nil {
		fail(err)
	}
}
