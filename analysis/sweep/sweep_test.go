package sweep_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"puzzlebook/analysis/sweep"
)

func noise(item int) float64 {
	r := sweep.Rand(1, item)
	return r.NormFloat64() * math.Pow10(r.IntN(12))
}

func TestResultIsTheSameForAnyWorkers(t *testing.T) {
	for _, n := range []int{0, 1, 2, 255, 257, 1000, 20011} {
		var want string
		for _, workers := range []int{1, 2, 3, 64, 1 << 40} {
			sum, err := sweep.Fold(n, func() func(*float64, int) error {
				return func(part *float64, item int) error { *part += noise(item); return nil }
			}, func(total *float64, part float64) { *total += part }, sweep.Workers(workers))
			summary, errMeasure := sweep.Measure(n, noise, sweep.Workers(workers))
			if err = errors.Join(err, errMeasure); err != nil {
				t.Fatal(err)
			}
			got := fmt.Sprintf("%x %#v", sum, summary)
			if workers == 1 {
				want = got
			}
			if got != want {
				t.Errorf("%d items on %d workers gave %s, and on one %s", n, workers, got, want)
			}
		}
	}
}

func TestEveryItemComesOnceAndInOrder(t *testing.T) {
	for _, n := range []int{0, 1, 513, 300_001} {
		var workers atomic.Int32
		next := 0
		err := sweep.Stream(n, func() func(int) (int, error) {
			workers.Add(1)
			var scratch int // the race detector objects if two workers share it
			return func(item int) (int, error) { scratch = 3 * item; return scratch, nil }
		}, func(item, result int) error {
			if item != next || result != 3*next {
				return fmt.Errorf("got %d for item %d, want item %d", result, item, next)
			}
			next++
			return nil
		}, sweep.Workers(3))
		if err != nil || next != n || workers.Load() > 3 {
			t.Errorf("%d items: %d came from %d workers, with error %v", n, next, workers.Load(), err)
		}
		squares, err := sweep.Map(n, func(item int) (int, error) { return item * item, nil })
		if err != nil || len(squares) != n || n > 0 && squares[n-1] != (n-1)*(n-1) {
			t.Errorf("Map of %d items gave %d results and %v", n, len(squares), err)
		}
	}
}

func TestFirstFailureIsReportedAfterTheItemsBeforeIt(t *testing.T) {
	odd := errors.New("odd")
	emitted := 0
	err := sweep.Stream(100_000, func() func(int) (int, error) {
		return func(item int) (int, error) {
			if item == 777 {
				time.Sleep(10 * time.Millisecond) // later items fail sooner
			}
			if item >= 777 {
				return 0, odd
			}
			return item, nil
		}
	}, func(int, int) error { emitted++; return nil }, sweep.Workers(8))
	failed, ok := errors.AsType[*sweep.ItemError](err)
	if !ok || failed.Item != 777 || !errors.Is(err, odd) || emitted != 777 {
		t.Errorf("got %v after %d results, want item 777 to fail after 777", err, emitted)
	}
}

func TestMisuseIsAnError(t *testing.T) {
	var none []int
	yes := func(int) bool { return true }
	identity := func() func(int) (int, error) { return func(item int) (int, error) { return item, nil } }
	second := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"item 41: panic at sweep_test.go": second(sweep.Share(99, func(item int) bool { return item >= 41 && none[item] > 0 })),
		"item 0: the function ended":      second(sweep.Share(9, func(int) bool { runtime.Goexit(); return true })),
		"no scratch": sweep.Stream(9, func() func(int) (int, error) { panic("no scratch") },
			func(int, int) error { return nil }),
		"no room":                 sweep.Stream(9, identity, func(int, int) error { panic("no room") }),
		"disk full":               sweep.Stream(1<<50, identity, func(int, int) error { return errors.New("disk full") }),
		"the function is nil":     second(sweep.Tally(9, nil)),
		"number of items is -1":   second(sweep.Share(-1, yes)),
		"number of workers is -2": second(sweep.Share(1, yes, nil, sweep.Workers(-2))),
		"use Stream or Fold":      second(sweep.Map(1<<40, identity())),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that holds %q", err, want)
		}
	}
}

func TestCancellingStopsWithinABlock(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var calls atomic.Int64
	_, err := sweep.Share(math.MaxInt, func(int) bool {
		if calls.Add(1) == 5 {
			cancel()
		}
		time.Sleep(time.Millisecond)
		return true
	}, sweep.Context(ctx), sweep.Workers(2))
	if !errors.Is(err, context.Canceled) || calls.Load() > 2000 {
		t.Errorf("got %v after %d items", err, calls.Load())
	}
}

func TestTotalsNeedNoMemoryForEachItem(t *testing.T) {
	allocated := func(n int) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if _, err := sweep.Share(n, func(item int) bool { return item%3 == 0 }); err != nil {
			t.Fatal(err)
		}
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if few, many := allocated(20_000), allocated(2_000_000); many > 2*few {
		t.Errorf("a hundred times the items took %d bytes in place of %d", many, few)
	}
}

func TestSeedsArePinned(t *testing.T) {
	got := fmt.Sprint(sweep.Seed(0, 0), sweep.Seed(1, 0), sweep.Seed(0, 1), sweep.Rand(7, 3).Uint64())
	if want := "6017775124710473527 3395948882924712079 1534736266818221247 7244245275303289947"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// BenchmarkOverhead gives the runner's cost for an item that does nothing.
func BenchmarkOverhead(b *testing.B) {
	b.Run("Share", func(b *testing.B) {
		if _, err := sweep.Share(b.N, func(item int) bool { return item&1 == 0 }, sweep.Workers(1)); err != nil {
			b.Fatal(err)
		}
	})
	b.Run("Stream", func(b *testing.B) {
		identity := func() func(int) (int, error) { return func(item int) (int, error) { return item, nil } }
		if err := sweep.Stream(b.N, identity, func(int, int) error { return nil }, sweep.Workers(1)); err != nil {
			b.Fatal(err)
		}
	})
}
