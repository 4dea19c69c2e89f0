package session

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"

	"puzzlebook/internal/progress"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/internal/protocol/pipe"
)

// output stands between a cell's processes and its Frontend.
type output struct {
	Frontend

	nextIsResult atomic.Bool
	errors       []string // that the program has asked to fail with
	capture      *os.File
	captureErr   error
	unfinished   map[string]string // by display ID: what a progress bar should say if its program ends now
}

const maxErrors = 100

func (o *output) Stream(name, text string) {
	o.record(text)
	o.Frontend.Stream(name, text)
}

func (o *output) Display(d pipe.Display) {
	o.followBar(&d)
	if o.capture != nil {
		text, _ := cmp.Or(d.Data["text/markdown"], d.Data["text/html"], d.Data["text/plain"]).(string)
		o.record(strings.TrimSuffix(text, "\n") + "\n")
	}
	if o.nextIsResult.Swap(false) {
		o.Result(d)
	} else {
		o.Frontend.Display(d)
	}
}

// showTextResult shows the last expression of a program that has left it in a file.
func (o *output) showTextResult(valuesDir string) {
	if text, ok := manifest.TakeResult(valuesDir); ok {
		o.nextIsResult.Store(true)
		o.Display(pipe.Display{Data: pipe.Bundle{"text/plain": text}})
	}
}

// followBar takes from a progress bar the words that it has left with the kernel.
func (o *output) followBar(d *pipe.Display) {
	delete(o.unfinished, d.DisplayID)
	if text, ok := d.Metadata[progress.KeyUnfinished].(string); ok {
		if o.unfinished == nil {
			o.unfinished = map[string]string{}
		}
		o.unfinished[d.DisplayID], d.Metadata = text, nil
	}
}

// markUnfinished replaces the bars that an interrupted or crashed program has left promising an end.
func (o *output) markUnfinished() {
	for id, text := range o.unfinished {
		o.Frontend.Display(pipe.Display{DisplayID: id, Data: pipe.Bundle{"text/plain": text}})
	}
	clear(o.unfinished)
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
