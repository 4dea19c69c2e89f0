package session

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/pipe"
)

func (n *notebook) matches(code, pattern string) {
	n.t.Helper()
	pattern = strings.ReplaceAll(pattern, "TIME", `[\d.,]+ [nµm]?s`)
	if got := n.run(code).String(); !regexp.MustCompile("^" + pattern + "$").MatchString(got) {
		n.t.Errorf("cell %d:\n%s\n--- put out:\n%s\n--- want:\n%s", n.count, code, got, pattern)
	}
}

func TestTime(t *testing.T) {
	n := newNotebook(t)
	n.matches("%time\nx := 6\nx * 7", "42\nRan in TIME, with TIME of CPU, after TIME to build.\n")
	n.matches("%%time\n!sleep 0.01", `Ran in [\d.,]+ m?s, with TIME of CPU.\n`)
	n.prints("x", "6")
	n.fails("%time f()", "line 1", "use %timeit")
}

func TestTimeit(t *testing.T) {
	n := newNotebook(t)
	n.run("size, runs := 1000, 0\nvar sink []byte\nfunc grow(n int) { sink = make([]byte, n) }")
	n.matches("%timeit runs++; \\\n  grow(size) // a comment\nruns > 1",
		`TIME a run, 1,024 bytes in 1 allocation \(mean of [\d,]+ runs\)\ntrue\n`)
	n.matches("%%\ntesting := 3\n%timeit testing * size", `TIME a run, no allocations \(mean of [\d,]+ runs\)\n`)
	traceback := n.fails("\n%timeit size + absent", "line 2: undefined: absent")
	if want := []string{"    %timeit size + absent", "                   ^"}; !slices.Equal(traceback[1:3], want) {
		t.Errorf("the error quotes %q", traceback[1:])
	}
	n.fails("%timeit grow(-size)", "line 3", "len out of range")
	n.fails("%timeit for {\n}", "line 1", "a whole Go statement")
	n.fails("%timeit", "usage: %timeit STATEMENT")
	n.prints("fmt.Print(`\n%timeit 1`)", "%timeit 1")
}

func TestTimeitLeavesOutTheReadingOfKeptValues(t *testing.T) {
	n := newNotebook(t)
	n.run("large := make([]byte, 1<<20)")
	// So few runs would not hide the megabyte in their mean.
	n.matches("%timeit time.Sleep(time.Second / 4); large[0]++", `TIME a run, no allocations \(mean of \d runs?\)\n`)
}

func TestATimedStatementIsNeverUnused(t *testing.T) {
	for line, want := range map[string]string{
		"f(x)": "f(x)", "len(s)": "keep(len(s))", "[]byte(s)": "keep([]byte(s))", "<-c": "keep(<-c)", "x = 1 // one": "x = 1",
		"a, _, b := f()": "a, _, b := f(); keep(a); keep(b)", "clear(m)": "clear(m)",
	} {
		if body, err := cell.ParseTimeit(line, "keep"); err != nil || body.Before+body.Statement+body.After != want {
			t.Errorf("%s became %q, %v", line, body, err)
		}
	}
}

// A barWatcher calls seen when a progress bar is drawn.
type barWatcher struct {
	*recorder
	seen func()
}

func (w barWatcher) Display(d pipe.Display) {
	w.recorder.Display(d)
	if d.Metadata != nil {
		w.add("metadata for the kernel went on to the browser")
	}
	w.seen()
}

func TestAnInterruptedBarSaysWhereItStopped(t *testing.T) {
	n := newNotebook(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	out := barWatcher{&recorder{}, interrupt}
	const cell = `for range nb.Progress("Solving", 1_000_000) { time.Sleep(50 * time.Millisecond) }`
	n.failed(n.Execute(ctx, 1, cell, out), "Interrupted")
	if got := out.String(); !strings.HasSuffix(got, " left\nSolving: stopped at 0%\n") {
		t.Errorf("the bar was drawn as:\n%s", got)
	}
}

func TestALastExpressionLinksPicturesOnlyIfItMayHaveOne(t *testing.T) {
	n := newNotebook(t)
	n.run("type point struct{ X, Y int }\ntype tree []tree\ntype bold string\nfunc (b bold) HTML() string { return `<b>` + string(b) }")
	for code, light := range map[string]bool{
		"1 + 2": true, "[]*point{{1, 2}}": true, "tree{}": true, "[]bold{`a`}": false, "any(bold(`a`))": false, "nb.HTML(`a`)": false,
	} {
		results := n.run(code).results
		source := n.run("!*cat main.go").String()
		if len(results) != 1 || (results[0].Data["text/html"] == nil) != light || strings.Contains(source, "result/plain") != light {
			t.Errorf("%s shows %v, through:\n%s", code, results, source)
		}
	}
}
