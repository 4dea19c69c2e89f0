package report

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/testenv"
)

func counting(title string, n int) Section {
	values := make([]int, n)
	for i := range values {
		values[i] = i
	}
	return Section{Title: title, Findings: []string{"It rises."}, Chart: chart.Lines(chart.Values("", values)), Table: table.Of(values)}
}

func read(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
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

func saved(t *testing.T, r *Report, dir string) map[string]string {
	t.Helper()
	if err := r.Save(dir); err != nil {
		t.Fatal(err)
	}
	return read(t, dir)
}

func put(t *testing.T, dir, name, content string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func TestFilesAreNamedLinkedAndRepeatable(t *testing.T) {
	r := New("Counts", counting("Été / ../up", 500), counting("été up", 2), counting("数", 0))
	r.Formats = []chart.Format{chart.PDF, chart.SVG}
	got := saved(t, r, filepath.Join(t.TempDir(), "new", "folder"))
	want := strings.Fields(`charts/ete-up-2.pdf charts/ete-up-2.svg charts/ete-up.pdf charts/ete-up.svg charts/section.pdf
		charts/section.svg data/ete-up-2.csv data/ete-up.csv data/section.csv index.html report.md`)
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(got))); diff != "" {
		t.Fatal(diff)
	}
	for _, name := range want[:len(want)-2] {
		if !strings.Contains(got[htmlName], `href="`+name+`"`) || !strings.Contains(got[markdownName], "("+name+")") {
			t.Errorf("no link leads to %s", name)
		}
	}
	if rows := strings.Count(got["data/ete-up.csv"], "\n"); rows != 501 {
		t.Errorf("the CSV has %d lines, want 501", rows)
	}
	loads := regexp.MustCompile(`src=|<link|url\(|@import`).FindString(got[htmlName])
	if loads != "" || strings.Count(got[htmlName], "<svg") != 6 {
		t.Errorf("the page loads something with %q, or lacks a chart", loads)
	}
	if !maps.Equal(got, saved(t, r, t.TempDir())) {
		t.Error("the same report gave other bytes")
	}
}

type drawing string

func (d drawing) HTML() string   { return "<pre>drawing</pre>" }
func (d drawing) String() string { return string(d) }

func TestTextStaysText(t *testing.T) {
	const hostile = "<i>x</i>\n# [a](b) %s"
	got := saved(t, &Report{Title: hostile, Intro: hostile, Command: "<b>", Chapters: []Chapter{{
		Title: hostile, Intro: hostile, Settings: []Setting{{hostile, hostile}},
		Sections: []Section{{
			Title: hostile, Findings: []string{hostile}, Picture: drawing("```"),
			Chart: chart.Lines().Titled(hostile, hostile, hostile), Table: table.New(hostile).Add(hostile),
		}},
	}, {}}}, t.TempDir())
	if page := got[htmlName]; strings.Contains(page, "<i>") || strings.Contains(page, "<code><b>") || strings.Contains(page, "%!") {
		t.Errorf("the page holds live text:\n%s", page)
	}
	md := got[markdownName]
	if strings.Contains(md, "<i>") || strings.Contains(md, "[a](b)") || !strings.Contains(md, "````text\n```\n````") {
		t.Errorf("the Markdown holds live text:\n%s", md)
	}
}

func TestSavingReplacesTheEarlierReportAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	first := saved(t, New("First", counting("a", 2), counting("b", 2)), dir)
	own := map[string]string{"notes.txt": "mine", "data/marks.csv": "mine"}
	for name, content := range own {
		put(t, dir, name, content)
	}
	put(t, dir, htmlName, strings.Replace(first[htmlName], manifestTag, manifestTag+"notes.txt data/../notes.txt ", 1))
	second := New("Second", counting("a", 3))
	want := saved(t, second, t.TempDir())
	maps.Copy(want, own)
	if diff := cmp.Diff(want, saved(t, second, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestFailureLeavesTheFolderAsItWas(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	next := New("Second", counting("a", 3), counting("b", 3))
	for want, attempt := range map[string]func(dir string) error{
		"context canceled": func(dir string) error { return publish(cancelled, dir, map[string][]byte{htmlName: nil}) },
		`section "bad": series "" has 1 value for 2 labels`: New("", counting("a", 3),
			Section{Title: "bad", Chart: chart.Bars([]string{"a", "b"}, chart.Values("", []int{1}))}).Save,
		"data/b.csv is not from an earlier report": next.Save,
		"not a directory":                          func(dir string) error { return next.Save(filepath.Join(dir, htmlName)) },
		// The last move fails, as its folder's name is taken by then.
		"z/z: not a directory": func(dir string) error {
			return publish(t.Context(), dir, map[string][]byte{htmlName: nil, "data/new.csv": nil, "z": nil, "z/z": nil})
		},
		"the report is nil": (*Report)(nil).Save,
		"has no name":       func(string) error { return next.Save("") },
	} {
		dir := t.TempDir()
		put(t, dir, "data/b.csv", "mine")
		before := saved(t, New("First", counting("a", 2)), dir)
		if err := attempt(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that holds %q", err, want)
		}
		if diff := cmp.Diff(before, read(t, dir)); diff != "" {
			t.Errorf("after %q: %s", want, diff)
		}
	}
}

func TestAReportOpensWithItsFindingsAndEndsWithItsCommand(t *testing.T) {
	sections := []Section{
		{Title: "A", Findings: []string{"First."}}, {Title: "B", Findings: []string{"Second."}}, {Title: "C"}, {Title: "D"},
	}
	for headline, want := range map[string]string{
		"": `<li><a href="#a">First.</a>`, "Up <5> by 7.5%": `"#b">Up &lt;5&gt; by <b>7.5%</b></a>`,
	} {
		sections[1].Headline = headline
		r, dir := New("Title", sections...), t.TempDir()
		r.Command = "make it"
		testenv.OK(t, r.Save(dir))
		top, rest, _ := strings.Cut(string(testenv.Must(os.ReadFile(filepath.Join(dir, "index.html")))), "<nav")
		if !strings.Contains(top, want) || strings.Contains(top, "First.") != (headline == "") || !strings.Contains(rest, "make it") {
			t.Errorf("with the headline %q, the page opens with %s", headline, top)
		}
		text := string(testenv.Must(os.ReadFile(filepath.Join(dir, "report.md"))))
		if !strings.Contains(text, "](#b)") || !strings.Contains(text, `<a id="b">`) || !strings.HasSuffix(text, "make it\n```\n") {
			t.Errorf("got %s", text)
		}
	}
}
