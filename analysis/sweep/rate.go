package sweep

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// upperTail is the quantile at the top of a two-sided 95% interval.
const upperTail = 0.975

// A Rate is how often something happened in a sample.
type Rate struct{ Hits, Trials int }

// Add records one trial.
func (r *Rate) Add(hit bool) {
	r.Trials++
	if hit {
		r.Hits++
	}
}

// Merge adds another sample's trials.
func (r *Rate) Merge(other Rate) {
	r.Hits += other.Hits
	r.Trials += other.Trials
}

// Value returns the share of hits as a fraction of 1, or 0 if there were no trials.
func (r Rate) Value() float64 {
	if r.Trials <= 0 {
		return 0
	}
	return float64(r.Hits) / float64(r.Trials)
}

// Interval returns Wilson's 95% interval for the true rate, which stays sound near 0 and 1.
func (r Rate) Interval() (low, high float64) {
	if r.Trials <= 0 {
		return 0, 1
	}
	z := distuv.UnitNormal.Quantile(upperTail)
	n, p := float64(r.Trials), r.Value()
	centre := p + z*z/(2*n)
	spread := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	scale := 1 + z*z/n
	// Rounding must not put the value outside its own interval.
	return min(max((centre-spread)/scale, 0), p), max(min((centre+spread)/scale, 1), p)
}

// String reads "51.2% (95% interval 50.9–51.5%)", with the decimals that the interval deserves.
func (r Rate) String() string {
	if r.Trials <= 0 {
		return "no trials"
	}
	low, high := r.Interval()
	d := decimalsFor(100 * (high - low))
	return fmt.Sprintf("%.*f%% (95%% interval %.*f–%.*f%%)", d, 100*r.Value(), d, 100*low, d, 100*high)
}

// decimalsFor returns how many decimals tell the ends of an interval apart.
func decimalsFor(width float64) int {
	if !(width > 0) || math.IsInf(width, 0) {
		return 1
	}
	return min(max(int(math.Ceil(-math.Log10(width/3))), 1), 12)
}
