package grade

import (
	"fmt"
	"runtime"
	"sync"
	"syscall"
	"testing"
	"time"

	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/testenv"
)

// processorTime is that of this process and of its children that have ended.
func processorTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage) // cannot fail with these arguments
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

// BenchmarkClass marks Compare notebooks that all differ, a quarter of them with a mistake, and writes their feedback.
func BenchmarkClass(b *testing.B) {
	for _, size := range []int{20, 200} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			class := map[string]any{}
			for i := range size {
				d := shipped(b, "solutions/compare").edit("low, high := 0,", fmt.Sprintf("low, high := 0*%d,", i))
				if i%4 == 0 {
					d.edit("end > 0; end--", "end > 0; end = 0")
				}
				class[fmt.Sprint(i, ".ipynb")] = d
			}
			_, files := handIn(b, class)
			clear(class)

			g, write := newGrader(b), Feedback(b.TempDir(), files, false)
			var mu sync.Mutex
			var peak uint64
			g.Each = func(i int, r Report) error {
				mu.Lock()
				defer mu.Unlock()
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				peak = max(peak, memory.HeapAlloc)
				return write(i, r)
			}
			start := processorTime()
			for b.Loop() {
				for _, r := range testenv.Must(g.Grade(files, sweep.Quiet())) {
					if total, _ := r.Sheet.Score(); total < 50 {
						b.Fatalf("%s has %g points: %s", r.File, total, r.notes())
					}
				}
			}
			var children syscall.Rusage
			testenv.OK(b, syscall.Getrusage(syscall.RUSAGE_CHILDREN, &children))
			b.ReportMetric((processorTime()-start).Seconds()/float64(b.N*size), "CPU-s/notebook")
			b.ReportMetric(float64(peak)/1e6, "MB-grader")
			b.ReportMetric(float64(children.Maxrss)/1e3, "MB-largest-child") // which Linux counts in kilobytes
		})
	}
}
