package sweep_test

import (
	"maps"
	"math"
	"strings"
	"testing"

	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/testenv"
)

func TestTallyByCountsAnyKeyWithNoMemoryForAnItem(t *testing.T) {
	type key struct {
		Even bool
		Rest int
	}
	classify := func(item int) key { return key{item%2 == 0, item % 3} }
	want := map[key]int{}
	for item := range 100_001 {
		want[classify(item)]++
	}
	var got map[key]int
	allocations := testing.AllocsPerRun(1, func() { got = testenv.Must(sweep.TallyBy(100_001, classify, sweep.Workers(3))) })
	if !maps.Equal(got, want) || allocations > 5000 {
		t.Errorf("got %v with %v allocations, want %v", got, allocations, want)
	}
	if _, err := sweep.TallyBy(5, func(int) float64 { return math.NaN() }); err == nil || !strings.Contains(err.Error(), "holds NaN") {
		t.Errorf("NaN as a key gives %v", err)
	}
}
