package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"puzzlebook/internal/number"
)

// roundStep returns the least of 1, 2 or 5 times a power of ten that reaches x.
func roundStep(x float64) float64 {
	if x <= smallest/1000 || !number.Finite(x) {
		return 1
	}
	power := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= x*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

// A format says how an axis writes its numbers.
type format struct {
	percent bool
	whole   bool // there is nothing between whole numbers
	years   bool // they get no comma
	dates   bool // they are seconds, and if whole, whole days
}

// to writes x with the decimals that tell apart numbers a step from each other.
func (f format) to(x, step float64) string {
	unit := ""
	if f.percent {
		x, step, unit = 100*x, 100*step, "%"
	}
	decimals := max(int(math.Ceil(-math.Log10(step)-1e-9)), 0)
	switch size := math.Abs(x); {
	case size < step/2:
		return "0" + unit
	case size >= 1e13 || size < 1e-7:
		digits := min(max(int(math.Log10(size/step))+2, 1), 15)
		return strconv.FormatFloat(x, 'g', digits, 64) + unit
	}
	if f.years {
		return strconv.FormatFloat(x, 'f', decimals, 64)
	}
	return strings.Replace(number.Group(strconv.FormatFloat(x, 'f', decimals, 64)), "-", "−", 1) + unit
}

// exact writes a round number.
func (f format) exact(x float64) string {
	return f.to(x, math.Pow10(int(math.Floor(math.Log10(math.Abs(x))+1e-9))))
}

// full writes x for a tip: a whole number whole, and any other with five digits.
func (f format) full(x float64) string {
	if f.dates {
		return dateAt(x)
	}
	if math.Abs(x) < smallest || x == math.Trunc(x) && !f.percent {
		return f.to(x, 1)
	}
	step := min(math.Pow10(int(math.Floor(math.Log10(math.Abs(x))))-4), 0.01)
	for gap := math.Abs(x - math.Round(x)); gap > 1e-12*math.Abs(x) && gap < step; {
		step /= 10 // not quite 100%
	}
	digits, unit := strings.CutSuffix(f.to(x, step), "%")
	if strings.Contains(digits, ".") && !strings.Contains(digits, "e") {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	if unit {
		return digits + "%"
	}
	return digits
}

// labels writes the values of each series in turn, with the digits that tell a series' values apart.
// Where those would not fit the room, it does with fewer.
func (f format) labels(series [][]float64, room vg.Length) []string {
	values, peak := slices.Concat(series...), 0.0
	for _, x := range values {
		peak = max(peak, math.Abs(x))
	}
	apart := 0
	for _, values := range series {
		apart = max(apart, number.Apart(values, func(x float64, more int) string { return f.among(x, peak, more, 2) }))
	}
	labels := make([]string, len(values))
	for _, digits := range []struct{ more, own int }{{apart, 2}, {0, 2}, {0, 1}} {
		for i, x := range values {
			labels[i] = f.among(x, peak, digits.more, digits.own)
		}
		if widest(tiny, labels) <= room {
			break
		}
	}
	return labels
}

// among writes x with three digits of the largest number beside it and so many more, and with at least some of its own.
func (f format) among(x, peak float64, more, own int) string {
	if f.whole || peak < smallest {
		return f.to(x, 1)
	}
	step := math.Pow10(int(math.Floor(math.Log10(peak))) - 2)
	if f.percent {
		step = min(step, 0.001)
	} else {
		step = min(step, 1)
	}
	step *= math.Pow10(-more)
	if size := math.Abs(x); size > max(smallest, 1e-12*peak) {
		step = min(step, math.Pow10(int(math.Floor(math.Log10(size)))+1-own))
	}
	if f.percent && x < 1 && x > 1-step/2 {
		return number.Percent(x) // not quite all
	}
	return f.to(x, step)
}
