package grade

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/cmd/internal/teach/course"
	"puzzlebook/cmd/internal/teach/handin"
	"puzzlebook/internal/atomicfile"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel"
)

var (
	checkout     = testenv.Must(filepath.Abs("../../../.."))
	sharedGrader = sync.OnceValues(func() (*Grader, error) { return New(context.Background(), checkout, 10*time.Minute) })
)

// newGrader returns a Grader of the test's own, in an environment that all tests share.
func newGrader(t testing.TB) *Grader {
	t.Helper()
	if testing.Short() {
		t.Skip("builds notebook cells")
	}
	shared, err := sharedGrader()
	testenv.OK(t, err)
	g := *shared
	g.courses = slices.Clone(g.courses)
	return &g
}

// A draft is a notebook that a test is changing.
type draft struct {
	t testing.TB
	*notebook.Notebook
}

func lessonPath(root, name string) string {
	return filepath.Join(root, "notebooks/lessons", name+".ipynb")
}

func open(t testing.TB, path string) draft {
	t.Helper()
	n, err := notebook.Read(path)
	testenv.OK(t, err)
	return draft{t, n}
}

func shipped(t testing.TB, name string) draft { return open(t, lessonPath(checkout, name)) }

func codeCell(source string) notebook.Cell {
	return notebook.Cell{Type: "code", Source: notebook.Text(source)}
}

// written returns a notebook of code cells. One that starts with "teacher:" is tagged so.
func written(t testing.TB, sources ...string) draft {
	d := draft{t, &notebook.Notebook{Cells: []notebook.Cell{}}}
	for _, source := range sources {
		source, teachers := strings.CutPrefix(source, "teacher:")
		c := codeCell(source)
		if teachers {
			c.Metadata = []byte(`{"tags": ["teacher"]}`)
		}
		d.Cells = append(d.Cells, c)
	}
	return d
}

// last returns the index of the last cell that holds a text.
func (d draft) last(text string) int {
	d.t.Helper()
	for i, c := range slices.Backward(d.Cells) {
		if strings.Contains(string(c.Source), text) {
			return i
		}
	}
	d.t.Fatalf("%q is not in the notebook", text)
	return 0
}

// edit replaces text in the last cell that holds it, in pairs of old and new.
func (d draft) edit(pairs ...string) draft {
	d.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		c := &d.Cells[d.last(pair[0])]
		c.Source = notebook.Text(strings.Replace(string(c.Source), pair[0], pair[1], 1))
	}
	return d
}

// above adds cells above the last one that holds a text.
func (d draft) above(text string, sources ...string) draft {
	d.t.Helper()
	d.Cells = slices.Insert(d.Cells, d.last(text), written(d.t, sources...).Cells...)
	return d
}

func (d draft) atTheEnd(sources ...string) draft {
	d.Cells = append(d.Cells, written(d.t, sources...).Cells...)
	return d
}

func (d draft) without(text string) draft {
	d.t.Helper()
	at := d.last(text)
	d.Cells = slices.Delete(d.Cells, at, at+1)
	return d
}

func (d draft) String() string { return string(testenv.Must(d.Bytes())) }

func (d draft) save() string {
	path := filepath.Join(d.t.TempDir(), "lesson.ipynb")
	testenv.OK(d.t, atomicfile.Write(path, []byte(d.String()), 0o600))
	return path
}

// seen returns the score that Restart and Run All gives on an ordinary kernel. It leaves out the cells that only show or play.
func (d draft) seen() float64 {
	d.t.Helper()
	return testenv.Must(strconv.ParseFloat(regexp.MustCompile(`Score: (\S+) of`).FindStringSubmatch(d.scoreShown())[1], 64))
}

func (d draft) scoreShown() string {
	d.t.Helper()
	session := testenv.Must(kernel.Open(checkout, d.t.TempDir()))
	defer func() { testenv.OK(d.t, session.Close()) }()
	var out strings.Builder
	for _, c := range course.ReadCode(d.Notebook) {
		if original := d.Cells[c.Number-1]; c.Scores {
			testenv.OK(d.t, session.Run(d.t.Context(), c.Text, &out))
		} else if !original.Tagged("picture") && !original.Tagged("skip-execution") {
			_ = session.Run(d.t.Context(), c.Text, io.Discard) // a student goes on past a pink error
		}
	}
	return out.String()
}

// handIn saves drafts and texts in a folder.
func handIn(t testing.TB, contents map[string]any) (dir string, files []handin.File) {
	t.Helper()
	dir = t.TempDir()
	for name, content := range contents {
		testenv.OK(t, atomicfile.Write(filepath.Join(dir, name), fmt.Append(nil, content), 0o600))
	}
	return dir, testenv.Must(handin.Find([]string{dir}, t.TempDir())).Notebooks
}

func mark(t testing.TB, g *Grader, contents map[string]any) []Report {
	t.Helper()
	_, files := handIn(t, contents)
	reports, err := g.Grade(files, sweep.Quiet())
	testenv.OK(t, err)
	return reports
}

func csvLines(t testing.TB, marks *table.Table) []string {
	t.Helper()
	var out strings.Builder
	testenv.OK(t, marks.Write(&out, table.BareCSV))
	return strings.Split(strings.TrimSpace(out.String()), "\n")
}

// wantRows checks that each row starts with the first of its parts, and holds the others.
func wantRows(t testing.TB, got []string, want ...[]string) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %q", got)
	}
	for i, parts := range want {
		lacks := func(part string) bool { return !strings.Contains(got[i], part) }
		if !strings.HasPrefix(got[i], parts[0]) || slices.ContainsFunc(parts, lacks) {
			t.Errorf("got  %s\nwant %q", got[i], parts)
		}
	}
}

func wantAll(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in\n%.6000s", part, text)
		}
	}
}

func wantNone(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in\n%.6000s", part, text)
		}
	}
}
