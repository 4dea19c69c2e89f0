package session

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"sync/atomic"

	"puzzlebook/internal/base/pipe"
)

// output stands between a cell's processes and its Frontend.
type output struct {
	Frontend

	nextIsResult atomic.Bool
	errors       []string // that the program has asked to fail with
	capture      *os.File
	captureErr   error
}

const maxErrors = 100

func (o *output) Stream(name, text string) {
	o.record(text)
	o.Frontend.Stream(name, text)
}

func (o *output) Display(d pipe.Display) {
	if o.capture != nil {
		text, _ := cmp.Or(d.Data["text/markdown"], d.Data["text/html"], d.Data["text/plain"]).(string)
		o.record(text + "\n")
	}
	if o.nextIsResult.Swap(false) {
		o.Result(d)
	} else {
		o.Frontend.Display(d)
	}
}

func (o *output) Comm(v pipe.CommValue, reply func(pipe.CommValue)) {
	switch v.Address {
	case pipe.AddressResult:
		o.nextIsResult.Store(true)
	case pipe.AddressError:
		if len(o.errors) < maxErrors {
			o.errors = append(o.errors, fmt.Sprint(v.Value))
		}
	default:
		o.Frontend.Comm(v, reply)
	}
}

// printf is the answer of a command.
func (o *output) printf(format string, args ...any) { o.Stream("stdout", fmt.Sprintf(format, args...)) }

// note is a remark in the kernel's own voice.
func (o *output) note(text string) { o.Frontend.Stream("stderr", text+"\n") }

func (o *output) record(text string) {
	if o.capture != nil && o.captureErr == nil {
		_, o.captureErr = o.capture.WriteString(text)
	}
}

func (o *output) close() error {
	if o.capture == nil {
		return nil
	}
	err := errors.Join(o.captureErr, o.capture.Close())
	o.capture = nil
	if err != nil {
		return newError("CommandError", "%capture: "+err.Error())
	}
	return nil
}
