package interact

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/internal/base/clip"
	"puzzlebook/internal/base/number"
	"puzzlebook/kernel/internal/incell/draw"
)

const (
	maxOptions = 1000
	maxName    = 60      // characters of an option or a text, among the settings
	maxExact   = 1 << 53 // beyond which a browser's numbers skip whole ones
	realSteps  = 100     // of a slider of real numbers, unless it is given a step
)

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

type slider struct {
	min, max, step float64
	whole          bool
	parameter      reflect.Type
}

func newSlider(c Control, parameter reflect.Type) (input, error) {
	zero := reflect.Zero(parameter)
	s := slider{c.Min, c.Max, c.Step, zero.CanInt() || zero.CanUint(), parameter}
	switch {
	case !s.whole && !zero.CanFloat():
		return nil, fmt.Errorf("a slider gives a number, but the function takes %s there", typeName(parameter))
	case !number.Finite(s.max-s.min) || s.min > s.max:
		return nil, fmt.Errorf("it cannot run from %s to %s", decimal(s.min), decimal(s.max))
	case s.whole && max(-s.min, s.max) > maxExact:
		return nil, fmt.Errorf("a slider of whole numbers reaches ±%d at most", int64(maxExact))
	case s.whole && s.step != math.Trunc(s.step):
		return nil, fmt.Errorf("its step is %s, but the function takes %s there", decimal(s.step), typeName(parameter))
	case s.step == 0 && (s.whole || s.min == s.max):
		s.step = 1
	case s.step == 0:
		s.step = tidy((s.max - s.min) / realSteps)
	}
	for _, end := range []float64{s.min, s.max} {
		if !s.fits(end) {
			return nil, fmt.Errorf("it reaches %s, but the function takes %s there", decimal(end), typeName(parameter))
		}
	}
	return s, nil
}

func (s slider) fits(x float64) bool {
	switch zero := reflect.Zero(s.parameter); {
	case zero.CanInt():
		return x == math.Trunc(x) && !zero.OverflowInt(int64(x))
	case zero.CanUint():
		return x == math.Trunc(x) && x >= 0 && !zero.OverflowUint(uint64(x))
	default:
		return !zero.OverflowFloat(x)
	}
}

// tidy drops the noise of binary fractions, so that a hundredth of 0.3 is 0.003.
func tidy(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 12, 64), 64) // which reads all that is written
	return x
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func (s slider) parse(text string) (setting, error) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(s.min <= x && x <= s.max) || !s.fits(x) {
		kind := "number"
		if s.whole {
			kind = "whole number"
		}
		return setting{}, fmt.Errorf("%.20q is not a %s from %s to %s", text, kind, decimal(s.min), decimal(s.max))
	}
	return setting{decimal(x), decimal(x), reflect.ValueOf(x).Convert(s.parameter)}, nil
}

func (s slider) first(start any) (string, error) {
	if start == nil {
		return decimal(s.min), nil
	}
	if value := reflect.ValueOf(start); value.CanConvert(reflect.TypeFor[float64]()) {
		return decimal(value.Convert(reflect.TypeFor[float64]()).Float()), nil
	}
	return "", fmt.Errorf("it starts at a %T, which is not a number", start)
}

func (s slider) draw(label, action, text string) string {
	return draw.SliderControl(label, action, decimal(s.min), decimal(s.max), decimal(s.step), text)
}

type choice struct {
	options   []any
	names     []string
	parameter reflect.Type
}

func newChoice(options []any, parameter reflect.Type) (input, error) {
	if len(options) == 0 || len(options) > maxOptions {
		return nil, fmt.Errorf("a choice takes 1 to %s, not %s", number.Of(maxOptions, "option"), number.Count(len(options)))
	}
	c := choice{options: options, parameter: parameter}
	for i, option := range options {
		if !c.argument(option).IsValid() {
			return nil, fmt.Errorf("option %d is of type %T, but the function takes %s there", i+1, option, typeName(parameter))
		}
		c.names = append(c.names, optionName(option, i))
	}
	return c, nil
}

// argument also converts, as Go would a constant: 2 serves as a float64, and "a" as a string type of one's own.
func (c choice) argument(option any) reflect.Value {
	value := reflect.ValueOf(option)
	switch {
	case option == nil && c.parameter.Kind() == reflect.Interface:
		return reflect.Zero(c.parameter)
	case option == nil:
	case value.Type().AssignableTo(c.parameter):
		return value
	case value.Kind() == c.parameter.Kind() && value.CanConvert(c.parameter) && value.Type().PkgPath() == "":
		return value.Convert(c.parameter)
	case value.Type() == reflect.TypeFor[int]() && c.parameter.Kind() != reflect.String && value.CanConvert(c.parameter):
		if converted := value.Convert(c.parameter); converted.Convert(value.Type()).Equal(value) {
			return converted
		}
	}
	return reflect.Value{}
}

// optionName is what an option prints, on one line, unless that would be an address.
func optionName(option any, index int) string {
	_, named := option.(fmt.Stringer)
	if kind := reflect.ValueOf(option).Kind(); !named && (kind == reflect.Func || kind == reflect.Chan) {
		return fmt.Sprint("option ", index+1)
	}
	return clip.Text(strings.Join(strings.Fields(fmt.Sprint(option)), " "), maxName)
}

func (c choice) parse(text string) (setting, error) {
	i, err := strconv.Atoi(text)
	if err != nil || i < 0 || i >= len(c.options) {
		return setting{}, fmt.Errorf("there is no option %.20q", text)
	}
	return setting{strconv.Itoa(i), c.names[i], c.argument(c.options[i])}, nil
}

func (c choice) first(start any) (string, error) {
	i := slices.IndexFunc(c.options, func(option any) bool { return start == nil || reflect.DeepEqual(option, start) })
	if i < 0 {
		return "", fmt.Errorf("it starts at %s, which is not among its options", optionName(start, 0))
	}
	return strconv.Itoa(i), nil
}

func (c choice) draw(label, action, text string) string {
	chosen, _ := strconv.Atoi(text) // parse has written it
	return draw.ChoiceControl(label, action, c.names, chosen)
}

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
