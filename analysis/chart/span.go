package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"puzzlebook/internal/number"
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

func (s span) isPoint() bool { return s.high-s.low <= max(1e-12*math.Abs(s.high), smallest) }

// widened returns the span with a share of its length added at each end. It is never a single point.
func (s span) widened(share float64, f format) span {
	if s.empty() {
		return span{0, 1}
	}
	margin := (s.high - s.low) * share
	if s.isPoint() {
		margin = math.Abs(s.high) / 10
		if s.high == math.Trunc(s.high) && !f.percent || margin < smallest {
			margin = max(margin, 1)
		}
	}
	return span{s.low - margin, s.high + margin}
}

// possible returns where numbers like these can lie: on their side of zero, and for shares not past the whole.
func (s span) possible(f format) span {
	all := span{math.Inf(-1), math.Inf(1)}
	if s.low >= 0 {
		all.low = 0
	}
	if s.low < 0 && s.high <= 0 {
		all.high = 0
	} else if f.percent && s.high <= 1+1e-9 {
		all.high = 1
	}
	return all
}

func (s span) within(bounds span) span { return span{max(s.low, bounds.low), min(s.high, bounds.high)} }

// An axis is a span, and how its numbers are written.
type axis struct {
	span
	format
	labelled span // the span leaves room round the marks, where a label such as 102% would mislead
}

func (a *axis) join(other axis) {
	a.include(other.low, other.high)
	a.labelled = span{min(a.labelled.low, other.labelled.low), max(a.labelled.high, other.labelled.high)}
	a.whole, a.years = a.whole && other.whole, a.years && other.years
}

// whole reports whether a coordinate is a whole number throughout the series.
func (f *figure) whole(coordinate func(datum) float64) bool {
	for _, data := range f.data[:len(f.series)] {
		if slices.ContainsFunc(data, func(d datum) bool { return coordinate(d) != math.Trunc(coordinate(d)) }) {
			return false
		}
	}
	return len(f.series) > 0
}

func (f *figure) positionAxis() axis {
	a := axis{format: format{percent: f.percentX, whole: !f.percentX && f.whole(func(d datum) float64 { return d.x })}}
	if f.named() {
		a.span = span{-0.55, float64(len(f.categories())) - 0.45}
		return a
	}
	s := emptySpan()
	for _, data := range f.data {
		for _, d := range data {
			s.include(d.x)
		}
	}
	for _, m := range f.xMarks {
		s.include(m.at)
	}
	a.labelled, a.years = s.possible(a.format), a.whole && s.low >= 1500 && s.high <= 2200
	if f.datesX {
		a.dates, a.whole, a.labelled = true, f.whole(func(d datum) float64 { return d.x / day }), span{math.Inf(-1), math.Inf(1)}
		if s.isPoint() {
			s = span{s.low - day, s.high + day}
		}
	}
	if f.hasBars() {
		slot := f.slot()
		a.labelled = span{s.low - 0.55*slot, s.high + 0.55*slot}.within(a.labelled)
		room := max(0.6*slot, (3*slot-(s.high-s.low))/2) // a lone bar would fill the chart
		s = span{s.low - room, s.high + room}
	} else if len(f.series) > 1 && f.kind == points && f.firstWithInterval() >= 0 {
		s = span{s.low - 0.3*f.slot(), s.high + 0.3*f.slot()} // for dodge
	}
	a.span = s.widened(0.02, a.format)
	return a
}

func (f *figure) valueAxis() axis {
	a := axis{format: format{percent: f.percent, whole: !f.percent && f.whole(func(d datum) float64 { return d.y })}}
	if f.limits != nil {
		a.span, a.labelled = *f.limits, *f.limits
		a.whole = a.whole && a.high-a.low >= 2
		return a
	}
	s := f.values()
	a.labelled = s.possible(a.format)
	switch {
	case f.log && (f.kind != heat || s.isPoint()):
		a.span = span{s.low / 2, s.high * 2}
		a.whole = a.whole && s.high >= 2
	case f.kind == heat:
		a.span = s.widened(0, a.format)
	default:
		a.span = s.widened(0.07, a.format)
	}
	if a.labelled.low == 0 {
		a.low = max(a.low, 0)
	}
	// Other charts keep room above 100%, for a dot or for a bar's label.
	allZero := s.isPoint() && s.high == 0
	if f.kind == heat || f.kind == stacked || allZero {
		a.span = a.within(a.labelled)
	}
	return a
}

// values returns the span of all that is drawn.
func (f *figure) values() span {
	s := emptySpan()
	include := func(values ...float64) {
		s.include(slices.DeleteFunc(values, func(y float64) bool { return f.log && y < smallest })...)
	}
	for _, data := range f.data {
		for _, d := range data {
			include(d.low, d.y, d.high)
		}
	}
	for _, b := range f.bars() {
		include(b.from, b.to)
	}
	for _, m := range f.yMarks {
		if f.kind != heat {
			include(m.at)
		}
	}
	return s
}

// unshown counts the values that the axis has no place for.
type unshown struct{ zeros, negatives, beyond int }

func (u *unshown) add(other unshown) {
	*u = unshown{u.zeros + other.zeros, u.negatives + other.negatives, u.beyond + other.beyond}
}

func (f *figure) countUnshown() (u unshown) {
	for _, s := range f.series {
		for _, y := range s.Y {
			switch {
			case !f.log || !number.Finite(y):
			case y < 0:
				u.negatives++
			case y < smallest:
				u.zeros++
			}
		}
	}
	for _, data := range f.data[:len(f.series)] {
		for _, d := range data {
			if f.limits != nil && (d.y < f.limits.low || d.y > f.limits.high) {
				u.beyond++
			}
		}
	}
	return u
}

func (u unshown) String() string {
	var dropped, notes []string
	if u.zeros > 0 {
		dropped = append(dropped, number.Of(u.zeros, "zero"))
	}
	if u.negatives > 0 {
		dropped = append(dropped, number.Of(u.negatives, "negative value"))
	}
	if dropped != nil {
		notes = append(notes, "Not on the logarithmic scale: "+number.List(dropped))
	}
	if u.beyond > 0 {
		notes = append(notes, fmt.Sprint("Beyond the scale: ", number.Of(u.beyond, "value")))
	}
	return strings.Join(notes, ". ")
}
