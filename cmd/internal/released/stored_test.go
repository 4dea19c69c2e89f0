package released

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/analysis/table"
	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/pousse"
	"puzzlebook/puzzles/wordsearch"
)

// runAgainst runs files of testdata as a program of a module, and returns what it prints.
func runAgainst(t *testing.T, module, argument string, files ...string) string {
	t.Helper()
	args := []string{"run"}
	for _, file := range files {
		args = append(args, testenv.Must(filepath.Abs(filepath.Join("testdata", file))))
	}
	var complaint strings.Builder
	command := exec.CommandContext(t.Context(), "go", append(args, argument)...)
	command.Dir, command.Stderr = module, &complaint
	printed, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &complaint)
	}
	return string(printed)
}

func TestTextFormsAndTablesOpenWhole(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	stored := runAgainst(t, testenv.Release(t, testenv.Version1), dir, "store/main.go") +
		runAgainst(t, testenv.Release(t, testenv.Version2), dir, "store/main.go", "store/version2.go")
	for line := range strings.Lines(stored) {
		kind, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
		var value interface{ Text() string }
		var err error
		switch kind {
		case "wordsearch board":
			value, err = wordsearch.ParseBoard(text)
		case "wordsearch game":
			value, err = wordsearch.ParseGame(text, wordsearch.English())
		case "wordsearch puzzle":
			value, err = wordsearch.ParsePuzzle(text)
		case "chiffres puzzle":
			value, err = chiffres.ParsePuzzle(text)
		case "chiffres game":
			value, err = chiffres.ParseGame(text)
		case "pousse game":
			value, err = pousse.ParseGame(text)
		}
		if err != nil {
			t.Errorf("the %s %s does not open: %v", kind, text, err)
		} else if value.Text() != text {
			t.Errorf("the %s %s opens as %s", kind, text, value.Text())
		}
	}

	// JSON shows each value with its type, so a table that opens whole gives the release's JSON again.
	want := string(testenv.Must(os.ReadFile(filepath.Join(dir, "saved.json"))))
	for _, name := range []string{"saved.csv", "saved.json"} {
		var got strings.Builder
		testenv.OK(t, table.Load(filepath.Join(dir, name)).Write(&got, table.JSON))
		if diff := cmp.Diff(want, got.String()); diff != "" {
			t.Errorf("%s opens changed:\n%s", name, diff)
		}
	}
}

func TestBoardFilesOpenWhole(t *testing.T) {
	t.Parallel()
	for _, release := range releases {
		dir := t.TempDir()
		runRelease(t, release, "wordsearch", "make", "heron", "otter", "été", "--size", "28x12", "--title", "The river", "--out", dir)
		sameColumns(t, release, "wordsearch", "words", "--board", filepath.Join(dir, "board.txt"))
	}
}

func TestAListAndASeedMakeTheSamePuzzle(t *testing.T) {
	t.Parallel()
	got := runAgainst(t, checkout, "-", "make/main.go")
	if made := strings.Count(got, "<nil>"); made < 110 {
		t.Fatalf("only %d puzzles were made:\n%s", made, got)
	}
	for _, release := range releases {
		if diff := cmp.Diff(runAgainst(t, testenv.Release(t, release), "-", "make/main.go"), got); diff != "" {
			t.Errorf("%s made other puzzles:\n%s", release, diff)
		}
	}
}

func TestAListIsReadAsItWasForItsSeed(t *testing.T) {
	t.Parallel()
	list := filepath.Join(t.TempDir(), "list.txt")
	testenv.OK(t, os.WriteFile(list, []byte("Week 3:\n# revise\n1. Mercury\n2) Venus\n• Earth\n- Mars\n\"Jupiter\";Saturn\tUranus"), 0o600))
	for _, release := range releases {
		then, now := t.TempDir(), t.TempDir()
		runRelease(t, release, "wordsearch", "make", "--words", list, "--out", then)
		run(t, "wordsearch", "make", "--words", list, "--out", now)
		letters := func(dir string) string {
			return testenv.Must(wordsearch.LoadBoard(filepath.Join(dir, "board.txt"))).Text()
		}
		if letters(then) != letters(now) {
			t.Errorf("%s made %s, and now it is %s", release, letters(then), letters(now))
		}
	}
}
