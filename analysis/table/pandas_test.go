package table_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"puzzlebook/analysis/table"
	"puzzlebook/internal/base/testenv"
)

// inPandas does the benchmark's work, and prints its seconds and a sum of the results. The import is not timed.
const inPandas = `
import sys, time, pandas
start = time.perf_counter()
games = pandas.read_csv(sys.argv[1])
read = time.perf_counter()
groups = games.groupby(["size", "player"]).agg(n=("game", "size"), mean=("seconds", "mean"), sem=("seconds", "sem"), won=("won", "mean"))
print(read - start, time.perf_counter() - read, groups["mean"].sum() + groups["won"].sum())
`

// BenchmarkBesidePandas reads and groups a million rows, by turns with the pandas of $PUZZLEBOOK_PYTHON, and compares the best times.
func BenchmarkBesidePandas(b *testing.B) {
	python := os.Getenv("PUZZLEBOOK_PYTHON")
	if python == "" {
		b.Skip("set PUZZLEBOOK_PYTHON to a Python that has pandas")
	}
	path := writeGames(b)
	best := map[string]float64{}
	note := func(name string, seconds float64) {
		if known, found := best[name]; !found || seconds < known {
			best[name] = seconds
		}
	}
	for b.Loop() {
		runtime.GC()
		start := time.Now()
		games := table.Load(path)
		note("read-s", time.Since(start).Seconds())
		start = time.Now()
		groups := games.GroupBy("size", "player").Summarize(table.Mean("seconds"), table.Rate("won"))
		note("group-s", time.Since(start).Seconds())

		var read, group, want float64
		output := testenv.Must(exec.Command(python, "-c", inPandas, path).Output())
		testenv.Must(fmt.Sscan(string(output), &read, &group, &want))
		note("pandas-read-s", read)
		note("pandas-group-s", group)
		sums := groups.GroupBy().Summarize(table.Sum("mean_seconds"), table.Sum("won_rate"))
		got := testenv.Must(table.Column[float64](sums, "sum_mean_seconds"))[0] + testenv.Must(table.Column[float64](sums, "sum_won_rate"))[0]
		if math.Abs(got-want) > 1e-6 {
			b.Fatalf("the results add up to %v, and those of pandas to %v", got, want)
		}
	}
	for name, seconds := range best {
		b.ReportMetric(seconds, name)
	}
	b.ReportMetric((best["read-s"]+best["group-s"])/(best["pandas-read-s"]+best["pandas-group-s"]), "ratio")
}
