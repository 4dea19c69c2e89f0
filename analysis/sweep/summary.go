package sweep

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A Summary describes a sample of numbers. That of no numbers is all zeros.
type Summary struct {
	N        int
	Mean     float64
	StdDev   float64 // of the sample, with N-1 as divisor; 0 for a single number
	Min, Max float64
}

// Summarize describes the values.
func Summarize(values []float64) Summary { return summarize(values, nil, len(values)) }

func summarize(values, weights []float64, n int) Summary {
	if n == 0 {
		return Summary{}
	}
	s := Summary{N: n, Min: slices.Min(values), Max: slices.Max(values)}
	s.Mean, s.StdDev = stat.MeanStdDev(values, weights)
	if n == 1 {
		s.StdDev = 0
	}
	return s
}

// Interval returns Student's 95% interval for the true mean. It is endless for fewer than two numbers.
func (s Summary) Interval() (low, high float64) {
	if s.N < 2 {
		return math.Inf(-1), math.Inf(1)
	}
	// Past a million the quantile is the normal one to six digits, and its search may not converge.
	t := distuv.StudentsT{Sigma: 1, Nu: float64(min(s.N-1, 1e6))}.Quantile(upperTail)
	margin := t * s.StdDev / math.Sqrt(float64(s.N))
	return s.Mean - margin, s.Mean + margin
}

// String reads "mean 27.05 (95% interval 27.01 to 27.09), standard deviation 6.50, from 5 to 60, n = 100000".
func (s Summary) String() string {
	switch {
	case s.N <= 0:
		return "no values"
	case s.N == 1:
		return fmt.Sprintf("one value, %.6g", s.Mean)
	}
	low, high := s.Interval()
	d := decimalsFor(high - low)
	return fmt.Sprintf("mean %.*f (95%% interval %.*f to %.*f), standard deviation %.*f, from %.6g to %.6g, n = %d",
		d, s.Mean, d, low, d, high, d, s.StdDev, s.Min, s.Max, s.N)
}

// moments summarises numbers without keeping them, by Chan's update, which does not cancel.
type moments struct {
	n                       int
	mean, squares, min, max float64
}

func (m *moments) merge(other moments) {
	switch {
	case other.n == 0:
	case m.n == 0:
		*m = other
	default:
		gap, share := other.mean-m.mean, float64(other.n)/float64(m.n+other.n)
		m.squares += other.squares + gap*gap*float64(m.n)*share
		m.mean += gap * share
		m.n += other.n
		m.min, m.max = min(m.min, other.min), max(m.max, other.max)
	}
}

func (m *moments) summary() Summary {
	return Summary{N: m.n, Mean: m.mean, StdDev: math.Sqrt(m.squares / float64(max(m.n-1, 1))), Min: m.min, Max: m.max}
}

// A Distribution says how many items had each whole-number value. A nil one is empty, and ready to use.
type Distribution map[int]int

// Add records one item.
func (d *Distribution) Add(value int) {
	if *d == nil {
		*d = Distribution{}
	}
	(*d)[value]++
}

// Merge adds another distribution's items.
func (d *Distribution) Merge(other Distribution) {
	if *d == nil {
		*d = Distribution{}
	}
	for value, count := range other {
		(*d)[value] += count
	}
}

// Values returns the values that occur, in rising order.
func (d Distribution) Values() []int {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(d)), func(value int) bool { return d[value] <= 0 })
}

// AtLeast returns how many of the items have this value or a higher one.
func (d Distribution) AtLeast(value int) Rate {
	var r Rate
	for v, count := range d {
		r.Trials += count
		if v >= value {
			r.Hits += count
		}
	}
	return r
}

// Summary describes the items.
func (d Distribution) Summary() Summary { return summarize(d.weighted()) }

// Quantile returns the least value that a share p of the items do not exceed:
// with 0.5, the median. It is 0 if there are no items.
func (d Distribution) Quantile(p float64) int {
	values, weights, n := d.weighted()
	if n == 0 || math.IsNaN(p) {
		return 0
	}
	return int(stat.Quantile(min(max(p, 0), 1), stat.Empirical, values, weights))
}

// String describes the items in one line.
func (d Distribution) String() string { return d.Summary().String() }

func (d Distribution) weighted() (values, weights []float64, n int) {
	for _, value := range d.Values() {
		values, weights = append(values, float64(value)), append(weights, float64(d[value]))
		n += d[value]
	}
	return values, weights, n
}
