package kernel_test

import (
	"io"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"puzzlebook/internal/testenv"
	"puzzlebook/kernel"
)

// BenchmarkKeptValues gives the CPU time of the processes of a cell that uses a large kept value.
func BenchmarkKeptValues(b *testing.B) {
	childrensCPU := func() time.Duration {
		var used syscall.Rusage
		testenv.OK(b, syscall.Getrusage(syscall.RUSAGE_CHILDREN, &used))
		return time.Duration(used.Utime.Nano() + used.Stime.Nano())
	}
	session := testenv.Must(kernel.Open(testenv.Must(filepath.Abs("..")), b.TempDir()))
	defer func() { testenv.OK(b, session.Close()) }()
	testenv.OK(b, session.Run(b.Context(), "m := map[int]*int{}\nfor i := range 1_000_000 { m[i] = new(i) }", io.Discard))
	for name, cell := range map[string]string{"ReadAMillionEntries": "fmt.Println(*m[7], len(m))", "ChangeAMillionEntries": "*m[7]++"} {
		b.Run(name, func(b *testing.B) {
			before := childrensCPU()
			for b.Loop() {
				testenv.OK(b, session.Run(b.Context(), cell, io.Discard))
			}
			b.ReportMetric((childrensCPU()-before).Seconds()/float64(b.N), "cpu-s")
		})
	}
}
