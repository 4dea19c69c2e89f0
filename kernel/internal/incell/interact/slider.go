package interact

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"puzzlebook/internal/number"
	"puzzlebook/kernel/internal/incell/draw"
)

const (
	maxExact  = 1 << 53 // beyond which a browser's numbers skip whole ones
	realSteps = 100     // of a slider of real numbers, unless it is given a step
)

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
