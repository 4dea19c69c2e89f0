package chart

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"puzzlebook/internal/base/number"
)

// maxBins is the most bars that can still be told apart.
const maxBins = 250

// Histogram draws how many items had each value, as a [sweep.Distribution] holds
// them. Values that span more than 250 whole numbers share bars of equal width.
func Histogram[T Number](counts map[int]T) *Chart {
	values := slices.Sorted(maps.Keys(counts))
	weights := make([]float64, len(values))
	for i, value := range values {
		weights[i] = float64(counts[value])
	}
	return wholeBins(floats(values), weights)
}

// HistogramOf sorts the values into bins, and draws how many each holds.
func HistogramOf[T Number](values []T) *Chart {
	sorted := slices.DeleteFunc(floats(values), func(x float64) bool { return !number.Finite(x) })
	slices.Sort(sorted)
	weights := slices.Repeat([]float64{1}, len(sorted))
	if !slices.ContainsFunc(sorted, func(x float64) bool { return x != math.Trunc(x) }) {
		return wholeBins(sorted, weights)
	}
	wanted := math.Ceil(2 * math.Cbrt(float64(len(sorted)))) // the Rice rule
	width := roundStep((sorted[len(sorted)-1] - sorted[0]) / min(wanted, maxBins))
	return bins(sorted, weights, width, width/2)
}

// wholeBins gives each bar the same count of whole numbers, so that none is tall by accident.
func wholeBins(sorted, weights []float64) *Chart {
	width := 1.0
	if len(sorted) > 0 && sorted[len(sorted)-1]-sorted[0] >= maxBins {
		width = roundStep((sorted[len(sorted)-1] - sorted[0]) / 60)
	}
	return bins(sorted, weights, width, (width-1)/2)
}

func bins(sorted, weights []float64, width, toCentre float64) *Chart {
	var s Series
	for i, value := range sorted {
		centre := math.Floor(value/width+1e-9)*width + toCentre
		if len(s.X) == 0 || s.X[len(s.X)-1] != centre {
			s.X, s.Y = append(s.X, centre), append(s.Y, 0)
		}
		s.Y[len(s.Y)-1] += weights[i]
	}
	c := Columns(s).Titled("", "Value", "Count")
	c.binWidth = width
	return c
}

// fitCurvesToBins scales curves, which give a count for each unit of X, to what a bar holds.
func (f *figure) fitCurvesToBins() {
	if f.binWidth == 0 {
		return
	}
	for _, curve := range f.data[len(f.series):] {
		for i := range curve {
			d := &curve[i]
			d.y, d.low, d.high = d.y*f.binWidth, d.low*f.binWidth, d.high*f.binWidth
		}
	}
}

// binNote says how wide the bars are, where that is not plain to see.
func (c *Chart) binNote() string {
	if c.binWidth == 0 || c.binWidth == 1 {
		return ""
	}
	return fmt.Sprintf(" (bins of %s)", format{}.exact(c.binWidth))
}
