// Package timeit runs the benchmark of a %timeit line.
// It is a package of its own so that only such a cell links package testing.
package timeit

import (
	"fmt"
	"testing"

	"puzzlebook/internal/number"
	"puzzlebook/kernel/internal/incell/vars"
)

// B is the benchmark, under a name that no name of a user's can hide.
type B = testing.B

// Run runs a benchmark for about a second, and prints what one turn of its loop costs.
//
//go:noinline
func Run(benchmark func(*B)) {
	returned := false
	result := testing.Benchmark(func(b *B) {
		vars.StopWhileReading(b)
		benchmark(b)
		vars.StopWhileReading(nil)
		returned = true
	})
	if !returned {
		select {} // the statement has panicked, and its goroutine is about to end the program with the cause
	}
	if result.N == 0 {
		panic("%timeit: the statement left its loop, by break or return")
	}
	memory := "no allocations"
	if count := result.AllocsPerOp(); count > 0 {
		memory = number.Of(int(result.AllocedBytesPerOp()), "byte") + " in " + number.Of(int(count), "allocation")
	}
	fmt.Printf("%s a run, %s (mean of %s)\n", number.Seconds(result.T.Seconds()/float64(result.N)), memory, number.Of(result.N, "run"))
}

// Keep does nothing. As an argument of a call in the benchmark's loop, a value must still be computed.
func Keep[T any](T) {}
