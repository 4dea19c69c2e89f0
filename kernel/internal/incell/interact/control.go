package interact

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"puzzlebook/internal/clip"
	"puzzlebook/kernel/internal/incell/draw"
)

// maxName is the most characters of an option or a text, among the settings.
const maxName = 60

// A Kind is a kind of control.
type Kind int

// The kinds. The zero Kind is none.
const (
	Slider Kind = iota + 1
	Choice
	Switch
	TextBox
)

// A Control is what a notebook says of one control.
type Control struct {
	Kind           Kind
	Label          string
	Min, Max, Step float64
	Options        []any
	Start          any // nil for the first value
	Err            error
}

// An input is a control that is bound to a parameter. Its values travel as text: a
// number, the index of an option, "true" or "false", or what has been typed.
type input interface {
	// parse returns the argument for a text, or says why there is none.
	parse(text string) (setting, error)
	// first returns the text for the control's starting value, which is nil if none was given.
	first(start any) (string, error)
	draw(label, action, text string) string
}

// A setting is the position of one control.
type setting struct {
	text     string
	name     string // for people
	argument reflect.Value
}

func (c Control) bind(parameter reflect.Type) (input, error) {
	takes := func(sample any) bool {
		t := reflect.TypeOf(sample)
		return t.Kind() == parameter.Kind() || t.AssignableTo(parameter)
	}
	switch {
	case c.Err != nil:
		return nil, c.Err
	case c.Kind == 0:
		return nil, errors.New("it is empty: make it with nb.Slider, nb.Choice, nb.Switch or nb.TextBox")
	case c.Kind == Slider:
		return newSlider(c, parameter)
	case c.Kind == Choice:
		return newChoice(c.Options, parameter)
	case c.Kind == Switch && takes(false):
		return toggle{parameter}, nil
	case c.Kind == Switch:
		return nil, fmt.Errorf("a switch gives a bool, but the function takes %s there", typeName(parameter))
	case takes(""):
		return textBox{parameter}, nil
	}
	return nil, fmt.Errorf("a text box gives a string, but the function takes %s there", typeName(parameter))
}

func typeName(t reflect.Type) string { return strings.ReplaceAll(t.String(), "main.", "") }

type toggle struct{ parameter reflect.Type }

func (t toggle) parse(text string) (setting, error) {
	on := text == "true"
	return setting{strconv.FormatBool(on), strconv.FormatBool(on), reflect.ValueOf(on).Convert(t.parameter)}, nil
}

func (toggle) first(start any) (string, error) {
	value := reflect.ValueOf(start)
	if start != nil && value.Kind() != reflect.Bool {
		return "", fmt.Errorf("it starts at a %T, which is not true or false", start)
	}
	return strconv.FormatBool(start != nil && value.Bool()), nil
}

func (toggle) draw(label, action, text string) string {
	return draw.SwitchControl(label, action, text == "true")
}

type textBox struct{ parameter reflect.Type }

func (t textBox) parse(text string) (setting, error) {
	return setting{text, strconv.Quote(clip.Text(text, maxName)), reflect.ValueOf(text).Convert(t.parameter)}, nil
}

func (textBox) first(start any) (string, error) {
	switch value := reflect.ValueOf(start); {
	case start == nil:
		return "", nil
	case value.Kind() == reflect.String:
		return value.String(), nil
	}
	return "", fmt.Errorf("it starts at a %T, which is not a string", start)
}

func (textBox) draw(label, action, text string) string { return draw.TextControl(label, action, text) }
