// Package interact redraws what a function returns as its controls move.
//
// The cell's own process does the drawing, so a move compiles nothing. Once its values are saved,
// it lets the cell end, and lives on to answer moves until the kernel ends it.
package interact

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"puzzlebook/internal/number"
	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/incell/draw"
)

// maxPicture is the size in bytes beyond which a picture is replaced by a note.
const maxPicture = 32 << 20

// A Painter makes one picture of what a call has shown, and of what it has returned.
type Painter func(shown []pipe.Bundle, results []any) pipe.Bundle

// A View is a function with its controls.
type View struct {
	id           string
	function     reflect.Value
	takesContext bool
	labels       []string
	inputs       []input
	paint        Painter

	settings []setting // as the controls stand
	drawn    []setting // those of the picture
	wanted   time.Time // when the settings last changed, or zero once a call has taken them up
	latest   *call     // the call whose picture is awaited, if any
	refusal  error     // of the last move
	warning  string    // about the picture
	sent     string    // the controls, as the kernel has them
	closed   bool
}

// New checks that the controls fit the function.
func New(function any, controls []Control, paint Painter) (*View, error) {
	v := &View{id: pipe.NewID(), function: reflect.ValueOf(function), paint: paint}
	if v.function.Kind() != reflect.Func || v.function.IsNil() {
		return nil, fmt.Errorf("its first argument must be a function, not %s", describe(function))
	}
	parameters := slices.Collect(v.function.Type().Ins())
	v.takesContext = len(parameters) > 0 && parameters[0] == reflect.TypeFor[context.Context]()
	if v.takesContext {
		parameters = parameters[1:]
	}
	if v.function.Type().IsVariadic() {
		parameters = parameters[:len(parameters)-1]
	}
	if len(parameters) != len(controls) {
		return nil, fmt.Errorf("the function takes %s, but has %s",
			number.Of(len(parameters), "value"), number.Of(len(controls), "control"))
	}
	for i, c := range controls {
		if err := v.add(c, parameters[i]); err != nil {
			return nil, fmt.Errorf("control %d (%.40q): %w", i+1, c.Label, err)
		}
	}
	v.drawn = v.settings
	return v, nil
}

func describe(value any) string {
	if v := reflect.ValueOf(value); value == nil || v.Kind() == reflect.Func {
		return "nil"
	}
	return "a value of type " + typeName(reflect.TypeOf(value))
}

func (v *View) add(c Control, parameter reflect.Type) error {
	in, err := c.bind(parameter)
	if err != nil {
		return err
	}
	text, err := in.first(c.Start)
	if err != nil {
		return err
	}
	first, err := in.parse(text)
	if err != nil {
		return fmt.Errorf("it cannot start there: %w", err)
	}
	v.labels, v.inputs, v.settings = append(v.labels, c.Label), append(v.inputs, in), append(v.settings, first)
	return nil
}

// move takes the action of a control, which is its index and then its value. It reports whether that changes anything.
func (v *View) move(action string) bool {
	index, text, _ := strings.Cut(action, " ")
	i, err := strconv.Atoi(index)
	if err != nil || i < 0 || i >= len(v.inputs) {
		return false
	}
	next, err := v.inputs[i].parse(text)
	v.refusal = err
	if err != nil || next.text == v.settings[i].text {
		return false
	}
	v.settings = slices.Clone(v.settings) // a call may hold the old ones
	v.settings[i] = next
	return true
}

// describe writes settings as "seed = 63, solved = true".
func (v *View) describe(settings []setting) string {
	parts := make([]string, len(settings))
	for i, s := range settings {
		parts[i] = v.labels[i] + " = " + s.name
	}
	return strings.Join(parts, ", ")
}

func (v *View) still() draw.Figure {
	figure := draw.Heading(v.describe(v.drawn))
	if v.warning != "" {
		figure = draw.Stack(figure, draw.Line(v.warning))
	}
	return draw.Frame("settings", figure)
}

// screen has the controls over a line of status, which by default is the warning.
func (v *View) screen(status string) pipe.Screen {
	if v.refusal != nil {
		status = "✗ " + v.refusal.Error() + "."
	} else if status == "" {
		status = v.warning
	}
	controls := make([]string, len(v.inputs))
	for i, in := range v.inputs {
		controls[i] = in.draw(v.labels[i], strconv.Itoa(i), v.settings[i].text)
	}
	live, still := draw.Frame("settings", draw.Controls(controls, status)), v.still()
	return pipe.Screen{ID: v.id, Lasting: true, Live: live.HTML, Still: still.HTML, Text: still.Text}
}

// failure is the picture of an error.
func (v *View) failure(err error) pipe.Bundle { return v.paint(nil, []any{err}) }

// encode gives a picture the form that it has in a notebook file.
func (v *View) encode(picture pipe.Bundle) map[string]json.RawMessage {
	encoded, size := map[string]json.RawMessage{}, 0
	for mime, value := range picture {
		if text, _ := value.(string); strings.HasSuffix(mime, "json") && json.Valid([]byte(text)) {
			encoded[mime] = json.RawMessage(text)
		} else {
			encoded[mime], _ = json.Marshal(value) // a string, or bytes, which become base64
		}
		size += len(encoded[mime])
	}
	if size > maxPicture {
		return v.encode(v.failure(fmt.Errorf("the picture is larger than the limit of %d MB", maxPicture>>20)))
	}
	return encoded
}
