package table_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"syscall"
	"testing"
	"time"

	"puzzlebook/analysis/table"
	"puzzlebook/internal/testenv"
)

// inPandas does the benchmark's work. It prints seconds by the clock and of CPU, without the import,
// a sum of the results, and its peak memory.
const inPandas = `
import sys, time, pandas
clock, cpu = time.perf_counter(), time.process_time()
groups = pandas.read_csv(sys.argv[1]).groupby(["size", "player"]).agg(
    n=("game", "size"), mean=("seconds", "mean"), sem=("seconds", "sem"), won=("won", "mean"))
print(time.perf_counter() - clock, time.process_time() - cpu, groups["mean"].sum() + groups["won"].sum())
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
`

func cpuSeconds(tb testing.TB) float64 {
	var usage syscall.Rusage
	testenv.OK(tb, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

// BenchmarkBesidePandas reads and groups a million rows, by turns with the pandas of $PUZZLEBOOK_PYTHON, and compares
// the best times and the peaks of memory. It needs Linux.
func BenchmarkBesidePandas(b *testing.B) {
	python := os.Getenv("PUZZLEBOOK_PYTHON")
	if python == "" {
		b.Skip("set PUZZLEBOOK_PYTHON to a Python that has pandas")
	}
	path := writeGames(b)
	var theirPeak float64
	var clock, cpu, theirClock, theirCPU []float64
	for b.Loop() {
		debug.FreeOSMemory() // pandas starts with no memory either
		start, startCPU := time.Now(), cpuSeconds(b)
		groups := table.Load(path).GroupBy("size", "player").Summarize(table.Mean("seconds"), table.Rate("won"))
		clock, cpu = append(clock, time.Since(start).Seconds()), append(cpu, cpuSeconds(b)-startCPU)

		var seconds, ofCPU, want, got float64
		output := testenv.Must(exec.Command(python, "-c", inPandas, path).Output())
		testenv.Must(fmt.Sscan(string(output), &seconds, &ofCPU, &want, &theirPeak))
		theirClock, theirCPU = append(theirClock, seconds), append(theirCPU, ofCPU)
		for _, column := range []string{"mean_seconds", "won_rate"} {
			for _, x := range testenv.Must(table.Column[float64](groups, column)) {
				got += x
			}
		}
		if math.Abs(got-want) > 1e-6 {
			b.Fatalf("the results add up to %v, and those of pandas to %v", got, want)
		}
	}
	var usage syscall.Rusage
	testenv.OK(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	b.ReportMetric(float64(usage.Maxrss)/1024, "peak-MiB")
	b.ReportMetric(float64(usage.Maxrss)/theirPeak, "peak/pandas")
	b.ReportMetric(slices.Min(cpu), "cpu-s")
	b.ReportMetric(slices.Min(cpu)/slices.Min(theirCPU), "cpu/pandas")
	b.ReportMetric(slices.Min(clock), "clock-s")
	b.ReportMetric(slices.Min(clock)/slices.Min(theirClock), "clock/pandas")
}

// writeGames saves a million games, each with a number, a size, a player, a time and a result.
func writeGames(tb testing.TB) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "games.csv")
	file := testenv.Must(os.Create(path))
	rows, random := table.NewWriter(file, table.CSV, "game", "size", "player", "seconds", "won"), rand.New(rand.NewPCG(1, 2))
	for game := range 1_000_000 {
		player, seconds := fmt.Sprint("player ", random.IntN(50)), float64(random.IntN(100_000))/1000
		_ = rows.Add(game, 3+random.IntN(18), player, seconds, random.IntN(3) == 0) // Close returns any error
	}
	testenv.OK(tb, rows.Close())
	testenv.OK(tb, file.Close())
	return path
}
