package chart

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"puzzlebook/internal/number"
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
	return histogram(floats(values), weights)
}

// HistogramOf sorts the values into bins, and draws how many each holds.
func HistogramOf[T Number](values []T) *Chart {
	sorted := slices.DeleteFunc(floats(values), func(x float64) bool { return !number.Finite(x) })
	slices.Sort(sorted)
	return histogram(sorted, slices.Repeat([]float64{1}, len(sorted)))
}

func histogram(sorted, weights []float64) *Chart {
	bins := binningOf(sorted)
	c := Columns(bins.sum(sorted, weights)).Titled("", "Value", "Count")
	c.binWidth, c.counts = bins.width, true
	return c
}

// A binning cuts an axis at the multiples of its width. A bar stands toCentre past its cut.
type binning struct{ width, toCentre float64 }

// binningOf gives each bar the same count of whole numbers, so that none is tall by accident.
func binningOf(values []float64) binning {
	all := emptySpan()
	all.include(values...)
	if slices.ContainsFunc(values, func(x float64) bool { return number.Finite(x) && x != math.Trunc(x) }) {
		wanted := math.Ceil(2 * math.Cbrt(float64(len(values)))) // the Rice rule
		width := roundStep((all.high - all.low) / min(wanted, maxBins))
		return binning{width, width / 2}
	}
	width := 1.0
	if all.high-all.low >= maxBins {
		width = roundStep((all.high - all.low) / 60)
	}
	return binning{width, (width - 1) / 2}
}

func (b binning) sum(sorted, weights []float64) Series {
	centres := make([]float64, len(sorted))
	for i, value := range sorted {
		centres[i] = math.Floor(value/b.width+1e-9)*b.width + b.toCentre
	}
	return addedUp(centres, weights)
}

// addedUp returns the total weight at each of the sorted positions.
func addedUp(positions, weights []float64) Series {
	var s Series
	for i, x := range positions {
		if math.IsNaN(weights[i]) {
			continue
		}
		if len(s.X) == 0 || s.X[len(s.X)-1] != x {
			s.X, s.Y = append(s.X, x), append(s.Y, 0)
		}
		s.Y[len(s.Y)-1] += weights[i]
	}
	return s
}

func (c *Chart) isHistogram() bool { return c.binWidth > 0 }

func (c *Chart) overlaid() bool { return c.isHistogram() && len(c.series) > 1 }

// scaleCounts turns a histogram's curves, which give a count for each unit of X, into what a bar holds.
// Under Percent it then turns counts into shares. A curve's are shares of the first series.
func (f *figure) scaleCounts() {
	if !f.counts {
		return
	}
	whole := func(series int, d datum) float64 {
		switch {
		case f.kind == stacked:
			return d.x
		case f.kind == heat || series >= len(f.series):
			return 0
		}
		return float64(series)
	}
	totals, peak := map[float64]float64{}, 0.0
	for i, data := range f.data[:len(f.series)] {
		for _, d := range data {
			totals[whole(i, d)] += math.Abs(d.y) // losses must not cancel gains
			peak = max(peak, math.Abs(d.y))
		}
	}
	shares := f.percent && (peak > 1 || f.whole(func(d datum) float64 { return d.y })) // fractions of 1 are shares already
	for i, data := range f.data {
		for j, d := range data {
			factor := 1.0
			if i >= len(f.series) && f.isHistogram() {
				factor = f.binWidth
			}
			if total := totals[whole(i, d)]; shares && total > 0 {
				factor /= total
			}
			data[j].y, data[j].low, data[j].high = d.y*factor, d.low*factor, d.high*factor
		}
	}
	for _, label := range []*string{&f.YLabel, &f.scaleLabel} {
		switch {
		case f.percent && *label == "Count":
			*label = "Share"
		case shares && *label != "" && *label == f.countLabel:
			*label += " (share)"
		}
	}
}

// drawOverlaid tints each histogram, so that those behind it show through.
func (f *figure) drawOverlaid(fr frame) {
	for i, data := range f.data[:len(f.series)] {
		tint := colour(i)
		tint.A = 0x78
		h := plotter.Histogram{FillColor: tint, LineStyle: draw.LineStyle{Color: colour(i), Width: 0.4}}
		for _, d := range data {
			h.Bins = append(h.Bins, plotter.HistogramBin{Min: d.x - f.binWidth/2, Max: d.x + f.binWidth/2, Weight: d.y})
		}
		h.Plot(fr.Canvas, fr.plot)
	}
}

// binNote says how wide the bars are, where that is not plain to see.
func (c *Chart) binNote() string {
	if c.binWidth == 0 || c.binWidth == 1 {
		return ""
	}
	return fmt.Sprintf(" (bins of %s)", format{percent: c.percentX}.exact(c.binWidth))
}

// binName names the values that a bar holds.
func (c *Chart) binName(centre float64) string {
	write := format{percent: c.percentX}.full
	// Only a bin of whole numbers has its centre short of the middle between two cuts.
	cut := math.Floor(centre/c.binWidth+1e-9) * c.binWidth
	switch {
	case math.Abs(centre-cut-c.binWidth/2) < min(c.binWidth/4, 0.25):
		return write(cut) + " to under " + write(cut+c.binWidth)
	case c.binWidth == 1:
		return write(centre)
	}
	return write(cut) + " to " + write(cut+c.binWidth-1)
}
