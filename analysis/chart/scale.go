package chart

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"puzzlebook/internal/base/number"
)

// A span is the stretch of an axis that some numbers need.
type span struct{ low, high float64 }

func emptySpan() span { return span{math.Inf(1), math.Inf(-1)} }

func (s span) empty() bool { return s.low > s.high }

func (s *span) include(values ...float64) {
	for _, x := range values {
		if number.Finite(x) {
			s.low, s.high = min(s.low, x), max(s.high, x)
		}
	}
}

// widened returns the span with a share of its length added at each end. It is never a single point.
func (s span) widened(share float64) span {
	if s.empty() {
		return span{0, 1}
	}
	margin := (s.high - s.low) * share
	if s.high-s.low <= max(1e-12*math.Abs(s.high), smallest) {
		margin = math.Abs(s.high) / 10
		if s.high == math.Trunc(s.high) || margin < smallest {
			margin = max(margin, 1)
		}
	}
	return span{s.low - margin, s.high + margin}
}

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
	return strings.Replace(number.Group(strconv.FormatFloat(x, 'f', decimals, 64)), "-", "−", 1) + unit
}

// exact writes a round number.
func (f format) exact(x float64) string {
	return f.to(x, math.Pow10(int(math.Floor(math.Log10(math.Abs(x))+1e-9))))
}

// among writes x with three digits of the largest number beside it.
func (f format) among(x, peak float64) string {
	if f.whole || peak < smallest {
		return f.to(x, 1)
	}
	step := math.Pow10(int(math.Floor(math.Log10(peak))) - 2)
	if f.percent {
		step = min(step, 0.001)
	}
	if f.percent && x < 1 && x > 1-step/2 {
		return number.Percent(x) // not quite all
	}
	if math.Abs(x) > smallest && math.Abs(x) < step/2 {
		return f.exact(x)
	}
	return f.to(x, step)
}

// A ticker labels an axis. It follows the axis's ends, which the user of a plot may move.
type ticker struct {
	format
	log    bool
	fixed  []plot.Tick // for categories
	length vg.Length   // roughly
	across bool        // the labels stand side by side
	page   vg.Point    // the size that the plot was laid out for
}

func (t ticker) Ticks(low, high float64) []plot.Tick {
	switch {
	case t.fixed != nil:
		return t.fixed
	case !number.Finite(high-low) || high <= low:
		return nil
	case t.log && low > 0 && high >= 10*low:
		return t.powers(low, high)
	}
	most := 8
	if t.across {
		most = 11
	}
	step := roundStep((high - low) / float64(most))
	if t.whole {
		step = max(step, 1)
	}
	for ; ; step = roundStep(1.5 * step) {
		var ticks []plot.Tick
		first := math.Ceil(low/step - 1e-9)
		for i := range most + 1 {
			if x := (first + float64(i)) * step; x <= high+1e-9*step {
				ticks = append(ticks, plot.Tick{Value: min(max(x, low), high), Label: t.to(x, step)})
			}
		}
		if t.fit(ticks, step/(high-low)) {
			return ticks
		}
	}
}

func (t ticker) powers(low, high float64) []plot.Tick {
	first, last := int(math.Ceil(math.Log10(low)-1e-9)), int(math.Floor(math.Log10(high)+1e-9))
	for stride := 1; ; stride++ {
		var ticks []plot.Tick
		for power := first; power <= last; power += stride {
			x := math.Pow10(power)
			ticks = append(ticks, plot.Tick{Value: x, Label: t.exact(x)})
		}
		if t.fit(ticks, float64(stride)/(math.Log10(high)-math.Log10(low))) {
			return ticks
		}
	}
}

// fit reports whether labels that are this share of the axis apart leave room between them.
func (t ticker) fit(ticks []plot.Tick, share float64) bool {
	need := 1.5 * lineHeight
	if t.across {
		for _, tick := range ticks {
			need = max(need, small.Width(tick.Label)+2*gap)
		}
	}
	return len(ticks) < 2 || t.length*vg.Length(share) >= need
}

// categoryTicks labels the categories at 0, 1, 2 and so on. If each has less room than it needs, it skips some.
func categoryTicks(labels []string, room, need vg.Length) []plot.Tick {
	ticks := []plot.Tick{}
	stride := max(int(math.Ceil(float64(need/max(room, 1e-6)))), 1)
	if stride > 2 {
		stride = int(roundStep(float64(stride)))
	}
	for i := 0; i < len(labels); i += stride {
		if labels[i] != "" {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: labels[i]})
		}
	}
	return ticks
}
