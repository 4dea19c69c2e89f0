package chart

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/plot"

	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/testenv"
)

// randomValues returns shares, counts or measurements of any size, often with zeros or all alike.
func randomValues(r *rand.Rand) (values []float64, shares bool) {
	scale, spread, kind := math.Pow10(r.IntN(13)-6), []float64{0, 0.01, 1, 8}[r.IntN(4)], r.IntN(4)
	base := r.Float64()
	values = sequence(1+r.IntN(6), func(int) float64 {
		x := base * math.Exp(-spread*r.Float64())
		switch {
		case r.IntN(8) == 0:
			return 0
		case kind == 0:
			return min(1.2*x, 1)
		case kind == 1:
			return math.Round(x * max(scale, 3))
		case kind == 2:
			return x * scale
		}
		return (x - base/2) * scale
	})
	return values, kind == 0
}

// readLabel returns the number that a person takes a label for.
func readLabel(label string) float64 {
	digits, percent := strings.CutSuffix(strings.NewReplacer(",", "", "−", "-").Replace(label), "%")
	x := testenv.Must(strconv.ParseFloat(digits, 64))
	if percent {
		return x / 100
	}
	return x
}

func TestAxesTellTheTruth(t *testing.T) {
	for seed := range 1200 {
		r := sweep.Rand(16, seed)
		values, shares := randomValues(r)
		s, grid := Values("", values), [][]float64{values}
		kinds := []*Chart{Bars(nil, s), StackedBars(nil, s), Lines(s), Points(s), HeatMap(nil, nil, grid), HistogramOf(values)}
		c := kinds[seed%len(kinds)]
		c.log, c.percent, c.Width = r.IntN(3) == 0, shares || c.binned && r.IntN(2) == 0, []float64{0, 274}[r.IntN(2)]
		f := testenv.Must(c.layOut())
		if f.isEmpty() {
			continue
		}
		if fault := faultOfAxes(f, values); fault != "" {
			t.Fatalf("seed %d, %v of %v (log %v, percent %v): %s", seed, c, values, c.log, c.percent, fault)
		}
	}
}

func faultOfAxes(f *figure, values []float64) string {
	positions, axis := frame{plot: f.plot, sideways: f.sideways}.axes()
	ticks := axis.Tick.Marker.Ticks(axis.Min, axis.Max)
	if f.kind == heat {
		ticks = ticker{axis: f.y, log: f.log, length: f.dataArea().Size().Y}.Ticks(f.y.low, f.y.high)
	}
	least, most := slices.Min(values), slices.Max(values)
	misread := func(tick plot.Tick) bool { return math.Abs(readLabel(tick.Label)-tick.Value) > 1e-6*(f.y.high-f.y.low) }
	outside := func(d datum) bool { return d.y < f.y.low || d.y > f.y.high }
	switch {
	case len(ticks) < 2:
		return fmt.Sprint("the scale has only the labels ", ticks)
	case slices.ContainsFunc(ticks, misread):
		return fmt.Sprint("a label is not its value, among ", ticks)
	case slices.ContainsFunc(f.data[0], outside):
		return fmt.Sprint("a value lies outside ", f.y.span)
	case (least >= 0 || f.binned) && f.y.low < 0:
		return fmt.Sprint("the scale starts at ", f.y.low)
	case f.percent && ticks[len(ticks)-1].Value > 1:
		return "a share is labelled " + ticks[len(ticks)-1].Label
	case f.hasBars() && !f.log && (f.y.low > 0 || f.y.high < 0):
		return "the bars do not start at zero"
	case f.log && !f.binned && (least <= 0) != strings.Contains(strings.Join(f.header.note, " "), "Not on the logarithmic scale"):
		return fmt.Sprint("the note is ", f.header.note)
	}
	for _, tick := range positions.Tick.Marker.Ticks(positions.Min, positions.Max) {
		if f.binned && (tick.Value < least-1.1*f.bins.width || tick.Value > most+1.1*f.bins.width || least >= 0 && tick.Value < 0) {
			return "the histogram is labelled at " + tick.Label
		}
	}
	return ""
}

func TestASmallHistogramKeepsToItsValues(t *testing.T) {
	p := testenv.Must(Histogram(map[int]int{0: 8000, 1: 1500, 2: 500}).Percent().Plot())
	if p.X.Min < -1 || p.X.Max > 3 || p.Y.Max < 0.8 || p.Y.Max > 1 || p.Y.Label.Text != "Share" {
		t.Errorf("x runs from %v to %v, and %s to %v", p.X.Min, p.X.Max, p.Y.Label.Text, p.Y.Max)
	}
	if p := testenv.Must(Histogram(map[int]float64{0: 0.1, 1: 0.2}).Percent().Plot()); p.Y.Max > 0.25 {
		t.Errorf("a share of 20%% is drawn on an axis up to %v", p.Y.Max)
	}
}
