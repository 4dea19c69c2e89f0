package sweep_test

import (
	"fmt"
	"math"
	"testing"

	"puzzlebook/analysis/sweep"
)

func TestRatesRead(t *testing.T) {
	for rate, want := range map[sweep.Rate]string{
		{}:                                 "no trials",
		{Hits: 81, Trials: 263}:            "30.8% (95% interval 25.5–36.6%)",
		{Hits: 0, Trials: 20}:              "0.0% (95% interval 0.0–16.1%)",
		{Hits: 20, Trials: 20}:             "100.0% (95% interval 83.9–100.0%)",
		{Hits: 999_990, Trials: 1_000_000}: "99.9990% (95% interval 99.9982–99.9995%)",
	} {
		if got := rate.String(); got != want {
			t.Errorf("%d of %d reads %q, want %q", rate.Hits, rate.Trials, got, want)
		}
	}
}

func TestIntervalsHoldTheTruth95TimesIn100(t *testing.T) {
	covers := func(sample interface{ Interval() (low, high float64) }, truth float64) bool {
		low, high := sample.Interval()
		return low <= truth && truth <= high
	}
	for name, covered := range map[string]func(int) bool{
		"rate": func(item int) bool {
			var rate sweep.Rate
			for r := sweep.Rand(1, item); rate.Trials < 200; {
				rate.Add(r.Float64() < 0.3)
			}
			return covers(rate, 0.3)
		},
		"mean": func(item int) bool {
			r := sweep.Rand(2, item)
			return covers(sweep.Summarize([]float64{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}), 0)
		},
	} {
		if share, err := sweep.Share(5000, covered); err != nil || math.Abs(share.Value()-0.95) > 0.012 {
			t.Errorf("the interval of a %s holds the truth in %v of samples, with error %v", name, share, err)
		}
	}
}

func TestRunningSummariesAgreeWithThePlainOne(t *testing.T) {
	value := func(item int) int { return 1e9 + sweep.Seed(3, item)%50 } // large enough for a naive variance to fail
	for _, n := range []int{0, 1, 2, 5000} {
		values := make([]float64, n)
		for i := range values {
			values[i] = float64(value(i))
		}
		want := sweep.Summarize(values)
		measured, errMeasure := sweep.Measure(n, func(item int) float64 { return values[item] })
		counts, errTally := sweep.Tally(n, value)
		if errMeasure != nil || errTally != nil {
			t.Fatal(errMeasure, errTally)
		}
		for _, got := range []sweep.Summary{measured, counts.Summary()} {
			near := math.Abs(got.Mean-want.Mean)+math.Abs(got.StdDev-want.StdDev) < 1e-4
			if !near || got.N != n || got.Min != want.Min || got.Max != want.Max {
				t.Errorf("got %#v, want %#v", got, want)
			}
		}
	}
}

func TestDistribution(t *testing.T) {
	d := sweep.Distribution{1: 1, 2: 1, 3: 1, 9: 0}
	got := fmt.Sprint(d.Values(), d.Quantile(0), d.Quantile(0.5), d.Quantile(7), d.AtLeast(2).Hits, sweep.Distribution(nil).Quantile(0.5))
	if want := "[1 2 3] 1 2 3 2 0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzParseRange(f *testing.F) {
	for _, text := range []string{"0..999", "7", " -3 .. 4 ", "5..1", "1..", "a..b", "1...3", "-9223372036854775808..9223372036854775807"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := sweep.ParseRange(text)
		if err != nil {
			return
		}
		if again, err := sweep.ParseRange(r.String()); err != nil || again != r || r.Len() < 1 || !r.Contains(r.Last) {
			t.Errorf("%q gave %v of length %d, which reads back as %v, %v", text, r, r.Len(), again, err)
		}
	})
}
