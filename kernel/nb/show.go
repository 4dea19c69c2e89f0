// Package nb is what a notebook cell calls to show things, make sliders, ask for input and play.
//
// It works on Puzzlebook's kernel and on stock GoNB. Outside a notebook the
// same calls use plain text on the standard streams.
package nb

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/incell/guard"
	"puzzlebook/kernel/internal/incell/interact"
)

// HTML is a string that Show renders as HTML.
type HTML string

// Markdown is a string that Show renders as Markdown.
type Markdown string

// Show shows each value in the richest form it has: the boards, games and
// solutions of the three puzzles as pictures, an [image.Image] or gonum's *plot.Plot
// as an image, and other Go values as text, shortened if they are huge. A type chooses its
// own forms, as charts, tables and studies do, with the method
//
//	MIMEBundle() (map[string][]byte, error)
//
// or more simply with HTML() string or Markdown() string. A slice of pictures,
// charts or other such values shows its first 24.
//
// Nil errors are skipped, so Show(f()) works for a function that returns a
// value and an error. Any other error fails the cell on Puzzlebook's kernel,
// and goes to standard error elsewhere. Zero values beside it are not shown.
func Show(values ...any) {
	for _, value := range worthShowing(values) {
		if err := show(value); err != nil {
			fail(err)
		}
	}
}

// worthShowing leaves out nil, and the zero values beside an error.
func worthShowing(values []any) []any {
	failed := slices.ContainsFunc(values, isError)
	return slices.DeleteFunc(slices.Clone(values), func(value any) bool {
		return value == nil || failed && !isError(value) && reflect.ValueOf(value).IsZero()
	})
}

func isError(value any) bool {
	_, ok := value.(error)
	return ok
}

func show(value any) error {
	outputs, err := bundles(value)
	if err == nil {
		outputs, err = splitParts(outputs)
	}
	for i := 0; i < len(outputs) && err == nil; i++ {
		err = display(pipe.Display{Data: outputs[i]})
	}
	return err
}

// display sends d to the notebook, or prints its text where there is none.
func display(d pipe.Display) error {
	if interact.Drawing() {
		interact.Capture(d)
		return nil
	}
	client, err := pipe.Open()
	if err == nil {
		return client.Show(d)
	}
	text, _ := d.Data[mimeText].(string)
	fmt.Println(strings.TrimSuffix(text, "\n"))
	if pipe.InNotebook() {
		return err
	}
	return nil
}

// fail reports an error that has no caller to return to.
func fail(err error) {
	if interact.Drawing() {
		interact.Capture(pipe.Display{Data: failure(err)})
		return
	}
	text := fmt.Sprint(err) // fmt survives an Error method that panics
	if pipe.OurKernel() {
		client, err := pipe.Open()
		if err == nil && client.Send(pipe.AddressError, cellLine()+text) == nil && client.Sync() == nil {
			return
		}
	}
	fmt.Fprintln(os.Stderr, "error:", text)
}

// cellLine returns "FILE:LINE: " for the innermost caller that is in a cell, which the kernel turns into the cell's number.
func cellLine() string {
	if file, line := guard.CellLine(); file != "" {
		return fmt.Sprintf("%s:%d: ", file, line)
	}
	return ""
}
