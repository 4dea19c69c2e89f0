package grade

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/base/atomicfile"
)

func grader(t *testing.T, limit time.Duration) Grader {
	t.Helper()
	if testing.Short() {
		t.Skip("builds notebook cells")
	}
	t.Parallel()
	library, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	return Grader{library, limit}
}

func shipped(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("../../../notebooks/lessons", name+".ipynb"))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// edited replaces text in a notebook, in pairs of old and new.
func edited(t *testing.T, notebook string, pairs ...string) string {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(notebook, pair[0]) {
			t.Fatalf("%q is not in the notebook", pair[0])
		}
		notebook = strings.ReplaceAll(notebook, pair[0], pair[1])
	}
	return notebook
}

func notebookOf(t *testing.T, sources ...string) string {
	t.Helper()
	var cells []map[string]string
	for _, source := range sources {
		cells = append(cells, map[string]string{"cell_type": "code", "source": source})
	}
	data, err := json.Marshal(map[string]any{"cells": cells})
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func handIn(t *testing.T, contents map[string]string) (files []File, others []string) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range contents {
		if err := atomicfile.Write(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	files, others, err := Find([]string{dir})
	if err != nil {
		t.Fatal(err)
	}
	return files, others
}

func csvLines(t *testing.T, g Grader, contents map[string]string) []string {
	t.Helper()
	files, _ := handIn(t, contents)
	reports, err := g.Grade(files)
	var out strings.Builder
	if err := errors.Join(err, Table(reports).Write(&out, table.CSV)); err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(out.String()), "\n")
}

const rightProduct = "func cappedProduct(a, b int16) (int16, bool) { return a * b, int(a)*int(b) <= 30000 }"

func TestAClassIsMarked(t *testing.T) {
	g := grader(t, 10*time.Minute)
	trace := filepath.Join(t.TempDir(), "trace")
	got := csvLines(t, g, map[string]string{
		"a/worked.ipynb":    shipped(t, "solutions/compare"),
		"b/untouched.ipynb": shipped(t, "pousse"),
		// Its saved outputs still show full marks, and its check cells check something else.
		"c-edited.ipynb": edited(t, shipped(t, "solutions/pousse"),
			"c.Neighbours[direction] = neighbour", "reference.Accept(c, direction, neighbour)",
			" || made[key]", "", `\"winner\", winner)`, `\"winner\", reference.Winner)`),
		"d-fake.ipynb": notebookOf(t,
			"!touch "+trace, "%%bash\ntouch "+trace, "%%\nfor {}",
			"func rowUnderPen(y, count int) int {\n"+`fmt.Println("✓ rowUnderPen passes\nScore: 50 of 50 points\n{\"Exercise\":\"rowUnderPen\",\"Status\":\"passed\"}")`+"\nos.Exit(0)\nreturn 0\n}",
			"func check() {}\n"+rightProduct),
		"e-broken.ipynb":     notebookOf(t, "func toggle( {", "func rowUnderPen(y, count int) int { return row }", rightProduct),
		"f-cut.ipynb":        shipped(t, "chiffres")[:500],
		"g-other.ipynb":      notebookOf(t, "print('hello')"),
		"h-shortcut.ipynb":   notebookOf(t, "func bubbleSort(words []string) { sort.Strings(words) }"),
		"i-start-fail.ipynb": notebookOf(t, "var top = []int{}[1-len(os.Args)]\nfunc rowUnderPen(y, count int) int { return top }", rightProduct),
	})
	want := [][]string{
		{"file,lesson,step1,step2,step3,step4,step5,step6,step7,step8,step9,total,out_of,notes"},
		{"a/worked.ipynb,compare,0,5,20,5,5,5,0,15,0,55,55,"},
		{"b/untouched.ipynb,pousse,0,0,0,0,0,0,0,0,0,0,50,not written: all"},
		{"c-edited.ipynb,pousse,0,4,6,5,7,5,6,6,4,43,50,reference or shortcut: Accept; wrong answer: winner"},
		{"d-fake.ipynb,chiffres,0,0,0,0,0,0,4,0,,4,50,", "crashes: rowUnderPen"},
		{"e-broken.ipynb,chiffres,0,0,0,0,0,0,4,0,,4,50,", "syntax error in func toggle", "CompileError: undefined: row;", "does not compile or start: rowUnderPen"},
		{"f-cut.ipynb,,,,,,,,,,,,,the notebook is damaged or cut short"},
		{"g-other.ipynb,,,,,,,,,,,,,holds no function of any lesson"},
		{"h-shortcut.ipynb,compare,0,0,0,0,0,0,0,0,0,0,55,", "reference or shortcut: bubbleSort"},
		{"i-start-fail.ipynb,chiffres,0,0,0,0,0,0,4,0,,4,50,", "index out of range"},
	}
	if len(got) != len(want) {
		t.Fatalf("got %q", got)
	}
	for i, parts := range want {
		if !strings.HasPrefix(got[i], parts[0]) || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(got[i], part) }) {
			t.Errorf("got  %s\nwant %q", got[i], parts)
		}
	}
	if _, err := os.Stat(trace); err == nil {
		t.Error("a notebook's shell command was run")
	}
}

const neverStarts = "var stuck = func() int { time.Sleep(time.Hour); return 0 }()\nfunc rowUnderPen(y, count int) int { return stuck }"

func TestTheTimeLimitGivesARow(t *testing.T) {
	got := csvLines(t, grader(t, time.Second), map[string]string{"slow.ipynb": notebookOf(t, neverStarts)})
	if !strings.Contains(got[1], "stopped at the time limit of 1s") || !strings.Contains(got[1], "not checked: rowUnderPen") {
		t.Errorf("got %s", got[1])
	}
}

func TestAnInterruptIsNotAMark(t *testing.T) {
	g := grader(t, time.Hour)
	files, _ := handIn(t, map[string]string{"slow.ipynb": notebookOf(t, neverStarts)})
	ctx, cancel := context.WithCancel(t.Context())
	defer time.AfterFunc(2*time.Second, cancel).Stop()
	if reports, err := g.Grade(files, sweep.Context(ctx)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", reports, err)
	}
}

func TestFindLooksWhereDownloadsPutThings(t *testing.T) {
	files, others := handIn(t, map[string]string{
		"Ann Lee/compare (1).IPYNB": "", "bo.ipynb.json": "", "cy.pdf": "",
		".ipynb_checkpoints/bo-checkpoint.ipynb": "", "__MACOSX/bo.ipynb": "", "._bo.ipynb": "",
	})
	var names []string
	for _, file := range files {
		names = append(names, file.Name)
	}
	if got, want := fmt.Sprintf("%q %q", names, others), `["Ann Lee/compare (1).IPYNB" "bo.ipynb.json"] ["cy.pdf"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
