package vars

import (
	"testing"
	"time"
)

var (
	keptData  = Latest[[]int]("data")
	keptTotal = Latest[int]("total")
)

// BenchmarkTightLoop compares a sum over kept variables with the same sum over package-level ones.
func BenchmarkTightLoop(b *testing.B) {
	Define("data", 1, &data)
	Define("total", 2, &total)
	var plain, throughGet time.Duration
	for b.Loop() {
		started := time.Now()
		sumPlainly()
		half := time.Now()
		sumThroughGet()
		plain, throughGet = plain+half.Sub(started), throughGet+time.Since(half)
	}
	b.ReportMetric(float64(throughGet)/float64(plain), "times-as-long")
}

var data, total = make([]int, 10_000), 0

func sumPlainly() {
	for i := range data {
		total += data[i] + i
	}
}

func sumThroughGet() {
	for i := range *keptData.Get() {
		*keptTotal.Get() += (*keptData.Get())[i] + i
	}
}
