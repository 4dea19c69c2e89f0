// Package sweep asks one question of many items, on every core.
//
// Items are numbered from 0 to n-1. A result does not depend on the number of
// workers, floating-point sums included, as long as each item's answer depends
// only on its number: take any randomness from [Seed] or [Rand]. The function
// is called from several goroutines at once.
//
// An error or a panic ends the sweep with an [ItemError] for the first item
// that fails. Long work shows a progress bar in a notebook or on a terminal.
package sweep

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"puzzlebook/internal/splitmix"
)

// maxKept bounds Map, which would otherwise run out of memory with no message.
const maxKept = 1 << 28

var errNilFunction = errors.New("sweep: the function is nil")

// Map returns f(0), …, f(n-1).
func Map[T any](n int, f func(item int) (T, error), options ...Option) ([]T, error) {
	if f == nil {
		return nil, errNilFunction
	}
	if n > maxKept {
		return nil, fmt.Errorf("sweep: Map keeps at most %d results, not %d: use Stream or Fold", maxKept, n)
	}
	results := make([]T, max(n, 0))
	step := func(_ *struct{}, item int) (err error) {
		results[item], err = f(item)
		return err
	}
	if _, err := Fold(n, shared(step), func(*struct{}, struct{}) {}, options...); err != nil {
		return nil, err
	}
	return results, nil
}

// Stream hands each item's result to emit, in order and on the calling
// goroutine. It holds only a few thousand results for each worker.
//
// Each worker calls newWorker once, and then the returned function for each of
// its items, so that function may keep scratch space in its closure.
func Stream[T any](n int, newWorker func() func(item int) (T, error), emit func(item int, result T) error, options ...Option) error {
	if newWorker == nil || emit == nil {
		return errNilFunction
	}
	size := blockSize(n, 1024)
	newCollector := func() func(*[]T, int) error {
		f := newWorker()
		return func(results *[]T, item int) error {
			result, err := f(item)
			if err != nil {
				return err
			}
			if *results == nil {
				*results = make([]T, 0, size)
			}
			*results = append(*results, result)
			return nil
		}
	}
	return run(n, size, newCollector, func(first int, results []T) error {
		for i, result := range results {
			if err := emit(first+i, result); err != nil {
				return err
			}
		}
		return nil
	}, options)
}

// Fold adds up the items, with no memory for each.
//
// The items are cut into runs whose bounds depend only on n. A worker's
// function adds each item of a run to a part, and merge adds the parts to the
// total, in order. Parts and the total start as the zero A. As in [Stream],
// newWorker is called once for each worker.
func Fold[A any](n int, newWorker func() func(part *A, item int) error, merge func(total *A, part A), options ...Option) (A, error) {
	var total, zero A
	if newWorker == nil || merge == nil {
		return zero, errNilFunction
	}
	err := run(n, blockSize(n, 1<<16), newWorker, func(_ int, part A) error {
		merge(&total, part)
		return nil
	}, options)
	if err != nil {
		return zero, err
	}
	return total, nil
}

// Share returns how often f is true.
func Share(n int, f func(item int) bool, options ...Option) (Rate, error) {
	if f == nil {
		return Rate{}, errNilFunction
	}
	return Fold(n, shared(func(r *Rate, item int) error {
		r.Add(f(item))
		return nil
	}), (*Rate).Merge, options...)
}

// Tally returns how often f gives each value.
func Tally(n int, f func(item int) int, options ...Option) (Distribution, error) {
	if f == nil {
		return nil, errNilFunction
	}
	return Fold(n, shared(func(d *Distribution, item int) error {
		d.Add(f(item))
		return nil
	}), (*Distribution).Merge, options...)
}

// TallyBy returns how often f gives each key, which may be a struct of several
// answers. Its memory grows with the number of keys, and not with that of the items.
func TallyBy[K comparable](n int, f func(item int) K, options ...Option) (map[K]int, error) {
	if f == nil {
		return nil, errNilFunction
	}
	add := func(counts *map[K]int, key K, count int) {
		if *counts == nil {
			*counts = map[K]int{}
		}
		(*counts)[key] += count
	}
	step := func(counts *map[K]int, item int) error {
		key := f(item)
		add(counts, key, 1)
		if (*counts)[key] == 0 {
			return fmt.Errorf("the key %v holds NaN, which equals nothing", key)
		}
		return nil
	}
	return Fold(n, shared(step), func(total *map[K]int, part map[K]int) {
		for key, count := range part {
			add(total, key, count)
		}
	}, options...)
}

// Measure returns the mean and spread of f.
func Measure(n int, f func(item int) float64, options ...Option) (Summary, error) {
	if f == nil {
		return Summary{}, errNilFunction
	}
	total, err := Fold(n, shared(func(m *moments, item int) error {
		x := f(item)
		m.merge(moments{n: 1, mean: x, min: x, max: x})
		return nil
	}), (*moments).merge, options...)
	return total.summary(), err
}

// shared gives every worker the same function.
func shared[F any](f F) func() F { return func() F { return f } }

// Seed gives each item of a seeded sweep a seed of its own, which is never
// negative. Neighbouring seeds and items give unrelated values, on any machine.
func Seed(seed, item int) int {
	return int(scramble(scramble(uint64(seed))+uint64(item)) >> 1)
}

// Rand returns a random generator for one item of a seeded sweep.
func Rand(seed, item int) *rand.Rand {
	own := uint64(Seed(seed, item))
	return rand.New(rand.NewPCG(own, scramble(own)))
}

func scramble(x uint64) uint64 { return splitmix.Mix(x + splitmix.Step) }
