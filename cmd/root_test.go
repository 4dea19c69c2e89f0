package cmd

import (
	"os"
	"strings"
	"testing"
)

type outcome struct {
	stdout, stderr string
	code           int
}

// run carries out a command line with the given standard input.
func run(stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	code := Run(os.DirFS(".."), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{stdout.String(), stderr.String(), code}
}

// wantRefusal checks that a command fails with one line that names the cause.
func wantRefusal(t *testing.T, cause string, args ...string) {
	t.Helper()
	got := run("", args...)
	if got.code != 1 || got.stdout != "" || strings.Count(got.stderr, "\n") != 1 || !strings.Contains(got.stderr, cause) {
		t.Errorf("%q gave %+v, want exit code 1 and one line that holds %q", args, got, cause)
	}
}

func TestUnknownCommandOrFlagIsRefused(t *testing.T) {
	wantRefusal(t, `unknown command "sudoku"`, "sudoku")
	wantRefusal(t, "unknown flag: --colour", "--colour")
}

func TestVersion(t *testing.T) {
	if got := run("", "--version"); got.code != 0 || !strings.HasPrefix(got.stdout, "puzzlebook version ") {
		t.Errorf("--version gave %+v", got)
	}
}
