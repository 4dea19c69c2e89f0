package interact

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/internal/testenv"
)

func paint(shown []pipe.Bundle, results []any) pipe.Bundle {
	text := fmt.Sprint(results...)
	for _, picture := range slices.Backward(shown) {
		text = fmt.Sprint(picture["text/plain"], "; ", text)
	}
	return pipe.Bundle{"text/plain": text}
}

// A hand moves controls, in the place of the kernel and the browser.
type hand struct {
	*testing.T
	views  []*View
	events chan pipe.CommValue
	moves  int

	mu       sync.Mutex
	screen   pipe.Screen
	pictures []string
	idleAt   string // the count in the latest AddressIdle
	left     bool
}

func digits() []Control { return []Control{{Kind: Slider, Label: "n", Max: 9}} }

// serve runs a script in which time passes only while all else waits. Each function gets a slider from 0 to 9.
func serve(t *testing.T, script func(h *hand), functions ...any) {
	pipe.RegisterTypes()
	defer capturing.Store(nil)
	synctest.Test(t, func(t *testing.T) {
		fromCell, out := io.Pipe()
		back, toCell := io.Pipe()
		h := &hand{T: t, events: make(chan pipe.CommValue, 100)}
		for _, f := range functions {
			h.views = append(h.views, testenv.Must(New(f, digits(), paint)))
		}
		go serveViews(pipe.NewClient(out, back), h.views)
		go h.watch(gob.NewDecoder(fromCell))
		go func() {
			for encoder := gob.NewEncoder(toCell); encoder.Encode(<-h.events) == nil; {
				continue
			}
		}()
		synctest.Wait()
		script(h)
		time.Sleep(2 * time.Hour) // for the endless loops to end
		testenv.OK(t, errors.Join(out.Close(), toCell.Close()))
		h.events <- pipe.CommValue{}
	})
}

func (h *hand) watch(cell *gob.Decoder) {
	for d := (pipe.Display{}); cell.Decode(&d) == nil; {
		h.hear(d.Data[pipe.KeyValue].(pipe.CommValue))
	}
}

func (h *hand) hear(v pipe.CommValue) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch v.Address {
	case pipe.AddressSync:
		h.events <- pipe.CommValue{Address: pipe.AddressSyncAck, Value: v.Value}
	case pipe.AddressLeave:
		h.left = true
	case pipe.AddressIdle:
		h.idleAt = v.Value.(string)
	case pipe.AddressUpdate:
		h.screen = pipe.Screen{}
		testenv.OK(h, json.Unmarshal([]byte(v.Value.(string)), &h.screen))
		if h.screen.Picture != nil {
			h.pictures = append(h.pictures, strings.Trim(string(h.screen.Picture["text/plain"]), `"`))
		}
	}
}

func (h *hand) move(values ...any) {
	for _, value := range values {
		h.moves++
		h.events <- pipe.CommValue{Address: pipe.AddressMove, Value: fmt.Sprint(h.views[0].id, " action 0 ", value)}
		synctest.Wait()
	}
}

// after waits, and checks the start of each picture that has come since the last check.
func (h *hand) after(wait time.Duration, pictures ...string) {
	h.Helper()
	time.Sleep(wait)
	synctest.Wait()
	h.mu.Lock()
	defer h.mu.Unlock()
	if !slices.EqualFunc(h.pictures, pictures, strings.HasPrefix) {
		h.Errorf("got the pictures %q, want %q", h.pictures, pictures)
	}
	h.pictures = nil
}

func (h *hand) sees(text string, idle bool) {
	h.Helper()
	h.mu.Lock()
	defer h.mu.Unlock()
	if !strings.Contains(h.screen.Live+h.screen.Text, text) || (h.idleAt == fmt.Sprint(h.moves)) != idle || !h.left {
		h.Errorf("want %q and idle %v, got %+v, idle at move %q of %d, left %v", text, idle, h.screen, h.idleAt, h.moves, h.left)
	}
}

func TestAMoveRedraws(t *testing.T) {
	serve(t, func(h *hand) {
		h.move(3, 3, 4)
		h.after(0, "shown; 0", "shown; 9", "shown; 16")
		h.sees("n = 4", true)
		for _, bad := range []any{10, -1, 1.5, "NaN", "four", ""} {
			h.move(bad)
			h.sees("is not a whole number from 0 to 9", true)
		}
		h.after(time.Minute)
	}, func(n int) int {
		Capture(pipe.Display{Data: pipe.Bundle{"text/plain": "replaced"}, DisplayID: "a"})
		Capture(pipe.Display{Data: pipe.Bundle{"text/plain": "shown"}, DisplayID: "a"})
		return n * n
	})
}

func TestMovesDuringACallBecomeOne(t *testing.T) {
	serve(t, func(h *hand) {
		h.after(time.Second, "0")
		h.move(1, 2, 3, 4)
		h.after(250 * time.Millisecond)
		h.sees("Working…", false)
		h.after(time.Second, "1", "4")
		h.sees("n = 4", true)
	}, func(n int) int { time.Sleep(300 * time.Millisecond); return n })
}

func TestALaterMoveEndsTheContext(t *testing.T) {
	serve(t, func(h *hand) {
		h.move(1, 2)
		h.after(0, "0", "2")
	}, func(ctx context.Context, n int) int {
		if n == 1 {
			<-ctx.Done()
		}
		return n
	})
}

// slowAt returns a function that takes long for one value.
func slowAt(slow int, takes time.Duration) func(int) int {
	return func(n int) int {
		if n == slow {
			time.Sleep(takes)
		}
		return n
	}
}

func TestTheLatestMoveOvertakesSlowWork(t *testing.T) {
	serve(t, func(h *hand) {
		h.move(1, 2)
		h.after(ownViewWait+tick, "0", "2")
		h.sees("an earlier call (n = 1) had not returned", false)
		h.after(time.Minute)
		h.move(3)
		h.sees(`role="status"></div>`, true)
	}, slowAt(1, 10*time.Second))
}

func TestAnEndlessLoopShowsAndIsLeftBehind(t *testing.T) {
	serve(t, func(h *hand) {
		h.after(5*time.Second + tick/2)
		h.sees("Still working after 5 s", false)
		h.after(timeLimit, "the function has not returned")
		h.sees("n = 0", true)
		h.move(1)
		h.after(0, "1")
		h.sees("n = 1", true)
	}, slowAt(0, time.Hour))
}

func TestAnEndlessLoopDoesNotHoldUpAnotherView(t *testing.T) {
	serve(t, func(h *hand) { h.after(otherViewWait+tick, "other") }, slowAt(0, time.Hour), func(int) string { return "other" })
}

func TestAPanicShowsInTheView(t *testing.T) {
	serve(t, func(h *hand) {
		h.move(1, 2)
		h.after(0, "panic: runtime error: integer divide by zero", "the function ended its goroutine", "3")
	}, func(n int) int {
		if n == 1 {
			runtime.Goexit()
		}
		return 6 / n
	})
}

type colour string

func TestControlsGiveTheirValues(t *testing.T) {
	defer capturing.Store(nil)
	f := func(a uint8, b float32, c colour, d float64, e bool, s string, err error) string {
		return fmt.Sprint(a, b, " ", c, " ", d, e, s, err)
	}
	v := testenv.Must(New(f, []Control{
		{Kind: Slider, Label: "a", Min: 2, Max: 255}, {Kind: Slider, Label: "b", Max: 0.3, Start: 0.25},
		{Kind: Choice, Label: "c", Options: []any{"red", "<b>"}, Start: "<b>"}, {Kind: Choice, Label: "d", Options: []any{1, 2}},
		{Kind: Switch, Label: "e"}, {Kind: TextBox, Label: "<s>", Start: `"><i>`}, {Kind: Choice, Label: "err", Options: []any{nil}},
	}, paint))
	live := v.screen("").Live
	if !strings.Contains(live, `step="0.003"`) || strings.Contains(live, "<s>") || strings.Contains(live, "<i>") {
		t.Errorf("the controls: %s", live)
	}
	for _, action := range []string{"0 255", "3 1", "4 true", "5  two words", "2 9", "7 1", "x"} {
		v.move(action)
	}
	finished := make(chan *call)
	v.start(finished)
	if got := (<-finished).picture["text/plain"]; got != "255 0.25 <b> 2 true two words<nil>" {
		t.Errorf("got %q", got)
	}
}

func TestControlsThatDoNotFitAreRefused(t *testing.T) {
	whole := func(int8) {}
	for want, c := range map[string]struct {
		function any
		control  Control
	}{
		"must be a function, not a value of type int": {3, Control{}},
		"must be a function, not nil":                 {(func(int))(nil), Control{}},
		"takes 2 values, but has 1 control":           {func(int, int) {}, Control{}},
		"it is empty":                                 {whole, Control{}},
		"cannot run from 3 to 1":                      {whole, Control{Kind: Slider, Min: 3, Max: 1}},
		"cannot run from 0 to NaN":                    {whole, Control{Kind: Slider, Max: math.NaN()}},
		"reaches 200, but the function takes int8":    {whole, Control{Kind: Slider, Max: 200}},
		"reaches 1.5":                                 {whole, Control{Kind: Slider, Max: 1.5}},
		"reaches -1":                                  {func(uint) {}, Control{Kind: Slider, Min: -1}},
		"9007199254740992 at most":                    {func(int) {}, Control{Kind: Slider, Max: math.MaxInt64}},
		"its step is 0.5":                             {whole, Control{Kind: Slider, Max: 5, Step: 0.5}},
		`"7" is not a whole number from 0 to 5`:       {whole, Control{Kind: Slider, Max: 5, Start: 7}},
		"string, which is not a number":               {whole, Control{Kind: Slider, Max: 5, Start: "1"}},
		"a slider gives a number":                     {func(string) {}, Control{Kind: Slider}},
		"a switch gives a bool":                       {whole, Control{Kind: Switch}},
		"a text box gives a string":                   {whole, Control{Kind: TextBox}},
		"1 to 1,000 options, not 0":                   {whole, Control{Kind: Choice}},
		"option 2 is of type int":                     {whole, Control{Kind: Choice, Options: []any{1, 300}}},
		"option 1 is of type int":                     {func(string) {}, Control{Kind: Choice, Options: []any{65}}},
		"not among its options":                       {whole, Control{Kind: Choice, Options: []any{1}, Start: 2}},
	} {
		if _, err := New(c.function, []Control{c.control}, paint); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
