package chart

import (
	"fmt"
	"math"
	"slices"

	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/number"
)

// Number is any kind of number that can be charted.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// A Series is values of one colour. A value that is NaN or infinite leaves a gap.
type Series struct {
	// Name stands in the legend.
	Name string
	// X holds the position of each value. If it is nil they are at 0, 1, 2 and so on. Bars ignore it.
	X []float64
	Y []float64
	// Low and High, unless they are nil, hold the 95% interval of each value.
	Low, High []float64
}

// Values returns a series of the values.
func Values[T Number](name string, values []T) Series { return Series{Name: name, Y: floats(values)} }

// XY returns a series of values at the given positions.
func XY[X, Y Number](name string, positions []X, values []Y) Series {
	return Series{Name: name, X: floats(positions), Y: floats(values)}
}

// Rates returns a series of sampled rates, with their intervals.
func Rates(name string, rates []sweep.Rate) Series {
	return sampled(name, rates, func(r sweep.Rate) (float64, int) { return r.Value(), r.Trials })
}

// Means returns a series of sampled means, with their intervals.
func Means(name string, samples []sweep.Summary) Series {
	return sampled(name, samples, func(s sweep.Summary) (float64, int) { return s.Mean, s.N })
}

func sampled[T interface{ Interval() (low, high float64) }](name string, samples []T, read func(T) (value float64, n int)) Series {
	s := Series{Name: name}
	for _, sample := range samples {
		value, n := read(sample)
		if n <= 0 {
			value = math.NaN()
		}
		low, high := sample.Interval()
		s.Y, s.Low, s.High = append(s.Y, value), append(s.Low, low), append(s.High, high)
	}
	return s
}

// At returns the series with its values at these positions.
func (s Series) At(positions ...int) Series {
	s.X = floats(positions)
	return s
}

func floats[T Number](values []T) []float64 {
	converted := make([]float64, len(values))
	for i, value := range values {
		converted[i] = float64(value)
	}
	return converted
}

// Between these sizes, the arithmetic of an axis cannot overflow.
const smallest, largest = 1e-150, 1e150

func (s Series) check() error {
	switch {
	case s.X != nil && len(s.X) != len(s.Y):
		return fmt.Errorf("series %q has %s for %s", s.Name, number.Of(len(s.X), "position"), number.Of(len(s.Y), "value"))
	case (s.Low != nil || s.High != nil) && (len(s.Low) != len(s.Y) || len(s.High) != len(s.Y)):
		return fmt.Errorf("series %q has %d low and %d high ends for %s", s.Name, len(s.Low), len(s.High), number.Of(len(s.Y), "value"))
	}
	for _, x := range slices.Concat(s.X, s.Y, s.Low, s.High) {
		if number.Finite(x) && math.Abs(x) > largest {
			return fmt.Errorf("series %q holds %v: a chart's numbers end at %v", s.Name, x, largest)
		}
	}
	return nil
}

// A datum is one value of a series. One without an interval has low and high equal to y.
type datum struct {
	x, y, low, high float64
	afterGap        bool
	dodged          float64 // how much of x is there only to keep it clear of others
}

func (d datum) hasInterval() bool { return d.low < d.high }

// data returns the values that can be drawn.
func (s Series) data(log bool) []datum {
	data := make([]datum, 0, len(s.Y))
	gap := true
	for i, y := range s.Y {
		d := datum{x: float64(i), y: y, low: y, high: y, afterGap: gap}
		if s.X != nil {
			d.x = s.X[i]
		}
		if s.Low != nil && number.Finite(s.Low[i]) && number.Finite(s.High[i]) {
			d.low, d.high = min(s.Low[i], y), max(s.High[i], y)
		}
		if gap = !number.Finite(d.x) || !number.Finite(y) || log && y < smallest; !gap {
			data = append(data, d)
		}
	}
	return data
}
