// Package record is what a traced program calls. Package instrument shows the calls.
//
// Each step goes to the kernel at once, and the program waits until it has arrived. So the kernel
// knows what had been printed by then, and has every step however the program ends.
package record

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime/metrics"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/internal/protocol/replay"
	"puzzlebook/internal/protocol/steps"
)

const (
	// maxSent ends the recording of steps that hold so much that the kernel would need gigabytes to draw them.
	maxSent = 24 << 20
	// replayMemory ends a replay, which no check watches, before code that doubles a list fills the machine.
	replayMemory = 256 << 20
)

var (
	// left is 0 unless recording is on. It is one more than the steps that may yet
	// be recorded, so that a run is called too long only if it takes another.
	left atomic.Int32

	mu         sync.Mutex
	calls      int
	skip       int                       // steps that are yet to be passed over
	sent       int                       // bytes
	goroutines = map[string]*goroutine{} // by the runtime's number
)

func init() {
	limit, _ := strconv.ParseInt(os.Getenv(steps.EnvLimit), 10, 32)
	skip, _ = strconv.Atoi(os.Getenv(steps.EnvSkip))
	_ = os.Unsetenv(steps.EnvLimit) // a copy that the program starts must not record too
	if limit > 0 {
		if err := checkRuntime(goroutineID(), whyDeferredRuns); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
	start := func() { left.Store(int32(limit) + 1) }
	switch {
	case limit <= 0:
	case replay.Active():
		replay.StartRecording = start
	default:
		start()
	}
}

// Left is above 0 while steps are recorded. Asking is all that a line costs afterwards.
func Left() int32 { return left.Load() }

// Stop ends the recording.
func Stop() {
	mu.Lock()
	defer mu.Unlock()
	stop()
}

func stop() {
	left.Store(0)
	clear(objectNames) // which has kept them from being collected
}

type goroutine struct {
	number  int
	current *Call
}

func thisGoroutine() *goroutine {
	id := goroutineID()
	if goroutines[id] == nil {
		goroutines[id] = &goroutine{number: len(goroutines) + 1}
	}
	return goroutines[id]
}

// A Call is one call of a notebook's function. It is nil for one that began while nothing was recorded.
type Call struct {
	number    int
	caller    *Call
	goroutine *goroutine
	late      *steps.Event // its Enter, until that is sent, if it began among the steps that were passed over

	site      int
	variables []any // as they were at that site
	kept      []keptVariable
	indexes   []steps.Index
	tests     []steps.Test
	results   []any
}

type keptVariable struct {
	name    string
	pointer any
}

// Enter begins a call.
func Enter(site int, arguments ...any) *Call {
	mu.Lock()
	defer mu.Unlock()
	g := thisGoroutine()
	calls++
	c := &Call{number: calls, caller: g.current, goroutine: g, site: site, variables: arguments}
	g.current = c
	c.send(steps.Enter)
	return c
}

// Step records that a line is about to run. It returns 0, so that it can stand in a condition.
func (c *Call) Step(site int, variables ...any) int {
	if c == nil {
		return 0
	}
	mu.Lock()
	defer mu.Unlock()
	c.site, c.variables = site, variables
	c.goroutine.current = c // the body of a loop over a function runs inside a call of that function
	c.send(steps.Line)
	return 0
}

// End notes the variables after a function's last statement, for Leave to show.
func (c *Call) End(site int, variables ...any) {
	if c != nil {
		mu.Lock()
		defer mu.Unlock()
		c.site, c.variables = site, variables
	}
}

// Result is deferred for each result, and so sees it as the caller will.
func Result[T any](c *Call, result *T) {
	if Left() > 0 {
		c.results = append([]any{*result}, c.results...)
	}
}

// Leave is deferred, and ends the call.
func (c *Call) Leave() {
	if Left() == 0 {
		return
	}
	kind := whyDeferredRuns()
	mu.Lock()
	defer mu.Unlock()
	c.send(kind)
	c.goroutine.current = c.caller
}

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Index notes the value of an index expression, and returns it.
func Index[I integer](c *Call, number int, index I) I {
	if Left() > 0 {
		c.noteIndex(number, int(index))
	}
	return index
}

func (c *Call) noteIndex(number, value int) {
	if c != nil {
		mu.Lock()
		defer mu.Unlock()
		c.indexes = append(c.indexes, steps.Index{Number: number, Value: value})
	}
}

// Test notes how a condition has turned out, with 1 for true. It returns 0, as Step does.
func (c *Call) Test(number, outcome int) int {
	if Left() > 0 {
		c.noteTest(number, outcome == 1)
	}
	return 0
}

func (c *Call) noteTest(number int, held bool) {
	if c != nil {
		mu.Lock()
		defer mu.Unlock()
		c.tests = append(c.tests, steps.Test{Number: number, Held: held})
	}
}

// Kept notes the address of an earlier cell's variable, and returns it. Such a variable is shown
// only once the code has used it, because loading it sooner could fail where the code would not.
func Kept[T any](c *Call, name string, pointer *T) *T {
	if Left() > 0 {
		c.noteKept(name, pointer)
	}
	return pointer
}

func (c *Call) noteKept(name string, pointer any) {
	if c == nil {
		return
	}
	mu.Lock()
	defer mu.Unlock()
	for i := range c.kept {
		if c.kept[i].name == name {
			c.kept[i].pointer = pointer
			return
		}
	}
	c.kept = append(c.kept, keptVariable{name, pointer})
}

// send is called with mu held.
func (c *Call) send(kind steps.EventKind) {
	if Left() == 0 {
		return
	}
	if skip > 0 {
		c.passOver(kind)
		return
	}
	c.enterLate()
	if kind != steps.Enter {
		left.Add(-1)
	}
	event := steps.Event{Kind: steps.Full}
	if Left() > 0 && sent < maxSent {
		event = c.event(kind)
	}
	post(event)
}

func (c *Call) passOver(kind steps.EventKind) {
	c.indexes, c.tests = nil, nil
	if kind == steps.Enter {
		// By the time that the recording begins, the arguments may have been changed.
		unknown := slices.Repeat([]steps.Value{{Text: "…"}}, len(c.variables))
		c.late = new(c.bareEvent(kind))
		c.late.Late, c.late.Variables = true, unknown
	} else if skip--; skip%steps.Stride == 0 {
		post(steps.Event{Kind: steps.Skipped})
	}
}

func (c *Call) enterLate() {
	if c != nil && c.late != nil {
		c.caller.enterLate()
		post(*c.late)
		c.late = nil
	}
}

func post(event steps.Event) {
	text, _ := json.Marshal(event) // strings and numbers
	sent += len(text)
	client, err := pipe.Open()
	if err == nil {
		err = client.Send(steps.Address, string(text))
	}
	if err == nil && event.Kind != steps.Enter {
		err = client.Sync()
	}
	over := err != nil || event.Kind == steps.Full
	if replay.Active() && (over || heapSize() > replayMemory) {
		replay.End()
	}
	if over {
		stop()
	}
}

func heapSize() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
