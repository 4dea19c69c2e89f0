package wordsearch

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"puzzlebook/internal/testenv"
)

// buildBoth builds a program of testdata against the release, and against this source.
func buildBoth(t testing.TB, name string) (released, current string) {
	t.Helper()
	source := testenv.Must(filepath.Abs(filepath.Join("testdata", name, "main.go")))
	build := func(module string) string {
		program := filepath.Join(t.TempDir(), name)
		cmd := exec.Command("go", "build", "-o", program, source)
		cmd.Dir = module
		if complaint, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, complaint)
		}
		return program
	}
	return build(testenv.Release(t)), build(".")
}

func runOnOneCore(t testing.TB, program string, args ...string) (output string, cpu time.Duration) {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "GOMAXPROCS=1")
	printed, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	return string(printed), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

func TestAListAndASeedMakeTheReleasesBoard(t *testing.T) {
	released, current := buildBoth(t, "make")
	want, _ := runOnOneCore(t, released)
	got, _ := runOnOneCore(t, current)
	if made := strings.Count(want, "<nil> <nil>"); made < 110 {
		t.Fatalf("the release made only %d puzzles:\n%s", made, want)
	}
	gotLines := strings.Split(got, "\n")
	for i, line := range strings.Split(want, "\n") {
		if i >= len(gotLines) || gotLines[i] != line {
			t.Fatalf("the release made\n%s\nand not\n%s", line, gotLines[min(i, len(gotLines)-1)])
		}
	}
}

// BenchmarkSolveAgainstRelease runs one program, built against each, by turns. It reports the medians of
// their CPU times for a board, and of the ratio. The times include starting and reading the Unix list.
func BenchmarkSolveAgainstRelease(b *testing.B) {
	unixDictionary(b)
	released, current := buildBoth(b, "solve")
	for _, side := range []int{10, 32} {
		b.Run(fmt.Sprintf("%dx%d", side, side), func(b *testing.B) {
			boards := 5_000_000 / (side * side)
			args := []string{os.Getenv("PUZZLEBOOK_UNIXDICT"), strconv.Itoa(side), strconv.Itoa(boards)}
			figures := map[string][]float64{}
			for b.Loop() {
				want, before := runOnOneCore(b, released, args...)
				got, now := runOnOneCore(b, current, args...)
				if got != want {
					b.Fatalf("found %s words, and the release %s", got, want)
				}
				figures["release-µs/board"] = append(figures["release-µs/board"], 1e6*before.Seconds()/float64(boards))
				figures["µs/board"] = append(figures["µs/board"], 1e6*now.Seconds()/float64(boards))
				figures["×release"] = append(figures["×release"], before.Seconds()/now.Seconds())
			}
			b.ReportMetric(0, "ns/op")
			for unit, values := range figures {
				slices.Sort(values)
				b.ReportMetric(values[len(values)/2], unit)
			}
		})
	}
}
