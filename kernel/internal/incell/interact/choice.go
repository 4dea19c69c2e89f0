package interact

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/internal/clip"
	"puzzlebook/internal/number"
	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/kernel/internal/incell/pretty"
)

const maxOptions = 1000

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
		c.names = append(c.names, optionName(option))
	}
	if len(slices.Compact(slices.Sorted(slices.Values(c.names)))) < len(c.names) {
		for i, name := range c.names {
			c.names[i] = fmt.Sprintf("%d: %s", i+1, name)
		}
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

// optionName is an option as text, on one line.
func optionName(option any) string {
	name := pretty.Sprint(option)
	if value := reflect.ValueOf(option); value.Kind() == reflect.String {
		name = fmt.Sprint(option)
	}
	return clip.Text(strings.Join(strings.Fields(name), " "), maxName)
}

func (c choice) parse(text string) (setting, error) {
	i, err := strconv.Atoi(text)
	if err != nil || i < 0 || i >= len(c.options) {
		return setting{}, fmt.Errorf("there is no option %.20q", text)
	}
	return setting{strconv.Itoa(i), c.names[i], c.argument(c.options[i])}, nil
}

func (c choice) first(start any) (string, error) {
	if start == nil {
		return "0", nil
	}
	wanted := c.argument(start)
	i := slices.IndexFunc(c.options, func(option any) bool {
		return wanted.IsValid() && reflect.DeepEqual(c.argument(option).Interface(), wanted.Interface())
	})
	if i < 0 {
		return "", fmt.Errorf("it starts at %s, which is not among its options", optionName(start))
	}
	return strconv.Itoa(i), nil
}

func (c choice) draw(label, action, text string) string {
	chosen, _ := strconv.Atoi(text) // parse has written it
	return draw.ChoiceControl(label, action, c.names, chosen)
}
