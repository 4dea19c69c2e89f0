package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"puzzlebook/internal/number"
)

// A ticker labels an axis. It follows the axis's ends, which the user of a plot may move.
type ticker struct {
	axis
	log    bool
	fixed  []plot.Tick // for categories
	length vg.Length   // roughly
	across bool        // the labels stand side by side
	page   vg.Point    // the size that the plot was laid out for
}

func (t ticker) Ticks(low, high float64) []plot.Tick {
	if t.fixed != nil {
		return t.fixed
	}
	if !number.Finite(high-low) || high <= low {
		return nil
	}
	shown := span{low, high}
	part := shown
	if shown == t.span {
		part = shown.within(t.labelled)
	}
	if t.dates {
		return t.calendar(part, shown)
	}
	if t.log && low > 0 {
		if ticks := t.logarithmic(part, shown); len(ticks) >= 3 || len(ticks) == 2 && high >= 30*low {
			return ticks
		}
	}
	return t.linear(part, shown)
}

// linear labels a part of what is shown, at the finest round step that leaves room.
func (t ticker) linear(part, shown span) []plot.Tick {
	most := 8
	if t.across {
		most = 11
	}
	step := roundStep((part.high - part.low) / float64(most))
	if t.whole {
		step = max(step, 1)
	}
	var finer []plot.Tick
	for ; ; step = roundStep(1.5 * step) {
		var ticks []plot.Tick
		first := math.Ceil(part.low/step - 1e-9)
		for i := range most + 1 {
			if x := (first + float64(i)) * step; x <= part.high+1e-9*step && (x > 0 || !t.log) {
				ticks = append(ticks, plot.Tick{Value: min(max(x, part.low), part.high), Label: t.to(x, step)})
			}
		}
		if len(ticks) < 2 && len(finer) >= 2 { // one label gives no scale
			if ends := []plot.Tick{finer[0], finer[len(finer)-1]}; t.fit(ends, shown) {
				return ends
			}
		}
		if t.fit(ticks, shown) {
			return ticks
		}
		finer = ticks
	}
}

// logarithmic labels the powers of ten. Where those are under three, it labels their doubles and halves too.
func (t ticker) logarithmic(part, shown span) []plot.Tick {
	at := func(stride int, factors ...float64) (ticks []plot.Tick) {
		first, last := int(math.Floor(math.Log10(part.low))), int(math.Floor(math.Log10(part.high)+1e-9))
		for power := first; power <= last; power++ {
			for _, factor := range factors {
				x := factor * math.Pow10(power)
				inside, possible := x >= part.low*(1-1e-9) && x <= part.high*(1+1e-9), x >= 1 || !t.whole
				if power%stride == 0 && inside && possible {
					ticks = append(ticks, plot.Tick{Value: min(max(x, part.low), part.high), Label: t.exact(x)})
				}
			}
		}
		return ticks
	}
	if len(at(1, 1)) < 3 {
		for _, ticks := range [][]plot.Tick{at(1, 1, 2, 5), at(1, 1, 3)} {
			if t.fit(ticks, shown) {
				return ticks
			}
		}
	}
	for stride := 1; ; stride++ {
		if ticks := at(stride, 1); t.fit(ticks, shown) {
			if all := at(1, 1); len(ticks) < 2 && len(all) >= 2 {
				return slices.Delete(all, 1, len(all)-1)
			}
			return ticks
		}
	}
}

// fit reports whether the labels leave room between them.
func (t ticker) fit(ticks []plot.Tick, shown span) bool {
	need := 1.5 * lineHeight
	if t.across {
		need = max(need, widestTick(ticks)+2*gap)
	}
	for i := 1; i < len(ticks); i++ {
		if apart := shown.share(ticks[i].Value, t.log) - shown.share(ticks[i-1].Value, t.log); t.length*vg.Length(apart) < need {
			return false
		}
	}
	return true
}

// share returns how far along the span x lies, from 0 to 1.
func (s span) share(x float64, log bool) float64 {
	if log {
		return math.Log(x/s.low) / math.Log(s.high/s.low)
	}
	return (x - s.low) / (s.high - s.low)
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
