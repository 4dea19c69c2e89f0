package cmd

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// reportFiles returns what each file in a folder holds.
func reportFiles(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func runReport(t *testing.T, dir string, args ...string) map[string]string {
	t.Helper()
	got := run("", append([]string{"report", "--out", dir}, args...)...)
	if want := (outcome{stdout: filepath.Join(dir, "index.html") + "\n"}); got != want {
		t.Fatalf("got %+v, want %+v", got, want)
	}
	return reportFiles(t, dir)
}

func TestReportRecordsItsOptionsAndRepeats(t *testing.T) {
	words := filepath.Join(t.TempDir(), "my words.txt")
	if err := os.WriteFile(words, []byte("den\nmead\nxylophone\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	small := strings.Fields("--seeds 50..99 --tiles 4 --targets 20..60 --sizes 3..4 --games 300 --game-seed 7")
	small = append(small, "--dict", words, "--title", "Year 9's <report>")
	got := runReport(t, t.TempDir(), append(small, "--workers", "1")...)
	if diff := cmp.Diff(got, runReport(t, t.TempDir(), append(small, "--workers", "5")...)); diff != "" {
		t.Errorf("the report depends on the workers or the folder: %s", diff)
	}
	for name, wanted := range map[string][]string{
		"index.html": {"<h1>Year 9&#39;s &lt;report&gt;</h1>", "<h2>Word search</h2>", "<dd>50..99</dd>", "<h2>Chiffres</h2>",
			"<h2>Pousse</h2>", "<dd>20..60</dd>", "<svg"},
		"report.md": {`puzzlebook report --out DIR --title 'Year 9'\''s <report>'`, "--games 300 --game-seed 7\n", "--dict 'my words.txt'",
			"- Dictionary: my words.txt", "- Game seed: 7"},
		"data/word-search-the-board-of-seed-63.csv": {"den,D,3,SW\nmead,D,1,SE\n"},
		"data/chiffres-targets.csv":                 {"\n20,", "\n60,"},
	} {
		for _, want := range wanted {
			if !strings.Contains(got[name], want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
	}
}

func TestInterruptedReportLeavesTheEarlierOne(t *testing.T) {
	dir := t.TempDir()
	before := runReport(t, dir, "--studies", "chiffres", "--tiles", "2")
	if strings.Contains(before["report.md"], "Pousse") {
		t.Error("the report holds a study that was not chosen")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	cmd := reportCommands()[0]
	cmd.SetArgs([]string{"--out", dir})
	cmd.SetOut(io.Discard)
	cmd.SetErr(io.Discard)
	if err := cmd.ExecuteContext(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the interruption", err)
	}
	if diff := cmp.Diff(before, reportFiles(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestReportRefusesBadOptionsBeforeItWrites(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "report")
	wantRefusal(t, "say where to write", "report")
	wantRefusal(t, "is a file, not a folder", "report", "--out", "report.go")
	for args, cause := range map[string]string{
		"--studies sudoku":             `unknown study "sudoku"`,
		"--studies chiffres --games 5": "--games is for the pousse study",
		"--charts gif":                 `unknown chart format "gif"`,
		"--sizes 3..21":                "20",
		"--sizes 8..3":                 "runs backwards",
		"--games 0":                    "at least 1",
		"--workers -1":                 "whole number of workers",
		"--dict missing.txt":           "missing.txt",
		"--pool x":                     "--pool",
	} {
		wantRefusal(t, cause, append([]string{"report", "--out", dir}, strings.Fields(args)...)...)
	}
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a refused report made its folder: %v", err)
	}
}
