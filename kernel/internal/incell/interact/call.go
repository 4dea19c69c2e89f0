package interact

import (
	"context"
	"errors"
	"reflect"
	"time"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/incell/guard"
)

// A call is one run of a view's function.
type call struct {
	view     *View
	settings []setting
	started  time.Time
	cancel   context.CancelFunc
	shown    *buffer
	picture  pipe.Bundle // set once it has ended
}

var errGoexit = errors.New("the function ended its goroutine without returning")

// start calls the function with the settings as they stand, and sends the call to finished when it ends.
func (v *View) start(finished chan<- *call) *call {
	ctx, cancel := context.WithCancel(context.Background())
	c := &call{view: v, settings: v.settings, started: time.Now(), cancel: cancel, shown: &buffer{}}
	var arguments []reflect.Value
	if v.takesContext {
		arguments = append(arguments, reflect.ValueOf(ctx))
	}
	for _, s := range c.settings {
		arguments = append(arguments, s.argument)
	}
	capturing.Store(c.shown)
	go func() {
		results := []any{errGoexit}
		defer func() {
			c.picture = v.paint(c.shown.pictures(), results)
			finished <- c
		}()
		if err := guard.Call(func() { results = interfaces(v.function.Call(arguments)) }); err != nil {
			results = []any{err}
		}
	}()
	return c
}

func interfaces(values []reflect.Value) []any {
	results := make([]any, len(values))
	for i, value := range values {
		results[i] = value.Interface()
	}
	return results
}

// DrawOnce shows the first settings and their picture, for where nothing can move.
func (v *View) DrawOnce(show func(pipe.Bundle) error) error {
	if still := v.still(); still.Text != "" {
		if err := show(pipe.Bundle{"text/html": still.HTML, "text/plain": still.Text}); err != nil {
			return err
		}
	}
	outer, finished := capturing.Load(), make(chan *call, 1)
	c := v.start(finished)
	defer c.cancel()
	picture := v.failure(errTooSlow)
	select {
	case <-finished:
		picture = c.picture
	case <-time.After(timeLimit):
	}
	capturing.Store(outer)
	return show(picture)
}
