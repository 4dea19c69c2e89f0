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

// Histogram draws how many items had each value, as a [sweep.Distribution] holds them.
// Values share bars where they are many or thinly spread: see [Chart.BinWidth].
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
	c := Columns(addedUp(sorted, weights)).Titled("", "Value", "Count")
	c.binned, c.counted = true, !slices.ContainsFunc(weights, isFraction)
	return c
}

func isFraction(x float64) bool { return number.Finite(x) && x != math.Trunc(x) }

// A binning cuts an axis at origin plus the multiples of its width.
//
// Values such as whole numbers, halves or multiples of five lie a step apart. Each bar must then hold
// equally many of the possible values, or the histogram is a comb. For any other values the step is 0.
type binning struct{ width, step, origin float64 }

// binningOf fits bins to the series. It chooses the width if that is 0.
func binningOf(series []Series, width float64) binning {
	var values []float64
	items := 0.0
	for _, s := range series {
		values = append(values, s.X...)
		total := 0.0
		for _, weight := range s.Y {
			total += math.Abs(weight)
		}
		if items = max(items, total); slices.ContainsFunc(s.Y, isFraction) {
			items = math.Inf(1) // weights do not tell
		}
	}
	slices.Sort(values)
	if values = slices.Compact(values); len(values) == 0 {
		return binning{width: 1}
	}
	b := binning{width: width, step: stepOf(values, width)}
	if b.step > 0 {
		b.origin = values[0] - b.step*math.Floor(values[0]/b.step+1e-9)
	}
	length := values[len(values)-1] - values[0]
	wanted := min(math.Ceil(2*math.Cbrt(max(items, 1))), 60) // the Rice rule
	switch possible := length / b.step; {
	case width > 0:
	case b.step == 0:
		b.width = roundStep(length / wanted)
	case possible <= 12, possible < maxBins && items >= 8*possible:
		b.width = b.step
	default:
		b.width = b.step * max(roundStep(possible/max(wanted, 12)), 1)
	}
	return b
}

// stepOf returns the greatest step, of at most three decimals, that divides the width and the gaps between the values, or 0.
func stepOf(sorted []float64, width float64) float64 {
	for scale := 1.0; scale <= 1000; scale *= 10 {
		isOff := func(x float64) bool {
			return math.Abs(x*scale) > 1e15 || math.Abs(x*scale-math.Round(x*scale)) > 1e-14*math.Abs(x*scale)
		}
		if isOff(width) || slices.ContainsFunc(sorted, isOff) {
			continue
		}
		if len(sorted) < 4 { // so few share a divisor by chance
			return 1 / scale
		}
		step := math.Round(width * scale)
		for _, x := range sorted {
			for gap := math.Round((x - sorted[0]) * scale); gap > 0; {
				step, gap = gap, math.Mod(step, gap)
			}
		}
		return step / scale
	}
	return 0
}

// start returns the least value of the bin that holds x.
func (b binning) start(x float64) float64 {
	return b.origin + math.Floor((x-b.origin)/b.width+1e-9)*b.width
}

func (b binning) sum(series []Series) []Series {
	summed := make([]Series, len(series))
	for i, s := range series {
		centres := make([]float64, len(s.X))
		for j, x := range s.X {
			centres[j] = b.start(x) + (b.width-b.step)/2
		}
		summed[i] = addedUp(centres, s.Y)
		summed[i].Name = s.Name
	}
	return summed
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

func (c *Chart) overlaid() bool { return c.binned && len(c.series) > 1 }

// scaleValues turns a histogram's curves, which give a count for each unit of X, into what a bar holds.
// Under Shares it then turns values into shares. A curve's are shares of the first series.
func (f *figure) scaleValues() {
	if !f.shares && !f.binned && !f.percent {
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
	totals := map[float64]float64{}
	for i, s := range f.series {
		if f.kind == stacked {
			s.X = nil
		}
		for _, d := range s.data(false) { // also those that the axis leaves out
			totals[whole(i, d)] += math.Abs(d.y) // losses must not cancel gains
		}
	}
	for i, data := range f.data {
		for j, d := range data {
			factor := 1.0
			if i >= len(f.series) && f.binned {
				factor = f.bins.width
			}
			if total := totals[whole(i, d)]; f.shares && total > 0 {
				factor /= total
			}
			data[j].y, data[j].low, data[j].high = d.y*factor, d.low*factor, d.high*factor
		}
	}
	for _, label := range []*string{&f.YLabel, &f.scaleLabel} {
		switch {
		case f.percent && *label == "Count":
			*label = "Share"
		case f.shares && *label != "" && *label == f.ownLabel:
			*label += " (share)"
		}
	}
}

// drawOverlaid tints each histogram, so that those behind it show through.
func (f *figure) drawOverlaid(fr frame) {
	for i, data := range f.data[:len(f.series)] {
		h := plotter.Histogram{FillColor: tint(colour(i), 0x78), LineStyle: draw.LineStyle{Color: colour(i), Width: 0.4}}
		for _, d := range data {
			h.Bins = append(h.Bins, plotter.HistogramBin{Min: d.x - f.bins.width/2, Max: d.x + f.bins.width/2, Weight: d.y})
		}
		h.Plot(fr.Canvas, fr.plot)
	}
}

// binNote says how wide the bars are, where that is not plain to see.
func (c *Chart) binNote() string {
	if !c.binned || c.bins.width == 1 || c.bins.width == c.bins.step {
		return ""
	}
	return fmt.Sprintf(" (bins of %s)", format{percent: c.percentX}.full(c.bins.width))
}

// binName names the values that a bar holds.
func (c *Chart) binName(centre float64) string {
	write, b := format{percent: c.percentX}.full, c.bins
	switch start := b.start(centre); b.step {
	case 0:
		return write(start) + " to under " + write(start+b.width)
	case b.width:
		return write(centre)
	default:
		return write(start) + " to " + write(start+b.width-b.step)
	}
}
