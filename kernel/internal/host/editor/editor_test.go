package editor

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/sourcegraph/jsonrpc2"

	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/gotool"
)

// Package kernel tests the editor with the real gopls. Here the test binary plays one that misbehaves.
const envPlayGopls = "EDITOR_TEST_PLAY_GOPLS"

func TestMain(m *testing.M) {
	if os.Getenv(envPlayGopls) != "" {
		playGopls()
		return
	}
	m.Run()
}

// playGopls documents everything with its process ID, unless the draft tells it to die or hang.
func playGopls() {
	var seen bytes.Buffer
	for in := bufio.NewReader(io.TeeReader(os.Stdin, &seen)); ; {
		var m struct{ ID json.RawMessage }
		err := jsonrpc2.VSCodeObjectCodec{}.ReadObject(in, &m)
		if err != nil || strings.Contains(seen.String(), "dieNow") {
			return
		}
		if strings.Contains(seen.String(), "stopReadingNow") {
			time.Sleep(time.Hour)
		}
		if m.ID != nil && !strings.Contains(seen.String(), "hangNow") {
			body, _ := json.Marshal(object{"id": m.ID, "result": object{"contents": object{"value": fmt.Sprint("process ", os.Getpid())}}})
			fmt.Printf("Content-Length: %d\r\n\r\n%s", len(body), body)
		}
	}
}

// A notebook puts a cell after one earlier declaration.
type notebook struct{ dir string }

func (n notebook) Draft(code string, cursor int) (Draft, bool) {
	const before = `package main
import "strings"
type point struct { *point; x, y int; strings.Reader }
var kept point
// earlier was here first.
func earlier() { _pbKeep(strings.Fields) }
func _pbBody() {
`
	isGo := !strings.HasPrefix(code, "!") && !strings.HasPrefix(code, "%")
	return Draft{Dir: n.dir, Path: filepath.Join(n.dir, "main.go"), Source: before + code + "\n}", Offset: len(before) + cursor}, isGo
}

func (notebook) Names() []string { return []string{"earlier", "kept"} }

func (notebook) Packages() []string { return []string{"chart", "chiffres"} }

func (n notebook) WorkDir() string { return n.dir }

// tools are the real ones, but that gopls may be missing.
type tools struct {
	gotool.EditorTools
	installed *bool
}

func (t tools) StartGopls(dir string) (io.ReadWriteCloser, error) {
	if !*t.installed {
		return nil, errors.ErrUnsupported
	}
	return t.EditorTools.StartGopls(dir)
}

func newEditor(t *testing.T, installed *bool) *Editor {
	t.Helper()
	t.Setenv(envPlayGopls, "1")
	bin := t.TempDir()
	testenv.OK(t, os.Symlink(testenv.Must(os.Executable()), filepath.Join(bin, "gopls")))
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	e := New(notebook{t.TempDir()}, []string{"%help", "%rm", "%reset", "%%bash"}, tools{installed: installed})
	t.Cleanup(e.Close)
	return e
}

// at splits code at the ‸ that marks its cursor.
func at(marked string) (code string, cursor int) {
	return strings.Replace(marked, "‸", "", 1), strings.Index(marked, "‸")
}

func completed(code string, found Completion) (results []string) {
	for _, match := range found.Matches {
		results = append(results, code[:found.Start]+match.Text+code[found.End:])
	}
	return results
}

func TestCompletionWithoutGopls(t *testing.T) {
	e := newEditor(t, new(false))
	for marked, want := range map[string][]string{
		"%r‸":                     {"%reset", "%rm"},
		"x := 1\n%%b‸":            {"x := 1\n%%bash"},
		"//gonb:%h‸":              {"//gonb:%help"},
		"5 %ke‸":                  {"5 %kept"},
		`f("é", ear‸)`:            {`f("é", earlier)`},
		"été := 1; ét‸":           {"été := 1; été"},
		"app‸":                    {"append"},
		"ret‸":                    {"return"},
		"strings.Fie‸":            {"strings.Fields", "strings.FieldsFunc", "strings.FieldsFuncSeq", "strings.FieldsSeq"},
		"new(strings.Replacer).‸": {"new(strings.Replacer).Replace", "new(strings.Replacer).WriteString"},
		"kept.Se‸":                {"kept.Seek"},
		"kept.p‸":                 {"kept.point"},
		"lat‸\nlater := 1":        nil,
		"Fie‸":                    nil,
		"_‸":                      nil,
		"%rm x ke‸":               {"%rm x kept"},
		"ch‸":                     {"chan", "chart", "chiffres"},
		"x.ch‸":                   nil,
		"// ke‸":                  nil,
		"/* a */ ke‸":             {"/* a */ kept"},
		`import ("os"; "ke‸")`:    nil,
		"!echo ke‸":               nil,
		"// remark\nrema‸":        nil,
	} {
		code, cursor := at(marked)
		if got := completed(code, e.Complete(t.Context(), code, cursor)); !slices.Equal(got, want) {
			t.Errorf("%q completes to %q, want %q", marked, got, want)
		}
	}
}

func TestFileNamesCompleteInStringsAndCommands(t *testing.T) {
	e := newEditor(t, new(false))
	dir := e.notebook.WorkDir()
	for _, folder := range []string{"données/mots", ".hidden"} {
		if err := os.MkdirAll(filepath.Join(dir, folder), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join(dir, "dict.txt"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for marked, want := range map[string][]string{
		`open("‸")`:              {`open("dict.txt")`, `open("données/")`},
		"open(`données/m‸":       {"open(`données/mots/"},
		"import \"os\"\nf(\"di‸": {"import \"os\"\nf(\"dict.txt"},
		`open("dict.txt"‸`:       nil,
		`open("nowhere/‸")`:      nil,
		"%cd .h‸":                {"%cd .hidden/"},
		"!wc <" + dir + "/di‸":   {"!wc <" + dir + "/dict.txt"},
	} {
		code, cursor := at(marked)
		found := e.Complete(t.Context(), code, cursor)
		found.Matches = slices.DeleteFunc(found.Matches, func(m Match) bool { return m.Kind != "path" })
		if got := completed(code, found); !slices.Equal(got, want) {
			t.Errorf("%q completes to %q, want %q", marked, got, want)
		}
	}
}

func TestAnIdleGoplsIsEndedAndStartedAgain(t *testing.T) {
	e := newEditor(t, new(true))
	e.gopls.idleTime = time.Millisecond
	first := e.Inspect(t.Context(), "x", 0)
	for range 1000 {
		time.Sleep(10 * time.Millisecond)
		if later := e.Inspect(t.Context(), "x", 0); later != first && strings.Contains(later, "process") {
			return
		}
	}
	t.Errorf("%s still answers", first)
}

func TestDocumentationWithoutGopls(t *testing.T) {
	e := newEditor(t, new(false))
	for marked, want := range map[string]string{
		`strings.Rep‸eat`:       "Repeat(s string, count int) string\n\nRepeat returns a new string",
		`strings.Repeat("é", ‸`: "Repeat(s string, count int) string",
		"kept‸":                 "var kept point",
		"kept.Len‸":             "Len returns the number of bytes",
		"earlier(‸)":            "func earlier()\n\nearlier was here first.",
		"%he‸lp":                "%help is a command",
	} {
		code, cursor := at(marked)
		if got := e.Inspect(t.Context(), code, cursor); !strings.Contains(got, want) {
			t.Errorf("%q is documented as %q, want %q in it", marked, got, want)
		}
	}
}

func TestGoplsIsFoundOnceInstalledAndReplacedWhenItFails(t *testing.T) {
	installed := false
	e := newEditor(t, &installed)
	inspect := func(code, want string) string {
		t.Helper()
		got := e.Inspect(t.Context(), code, 0)
		if !strings.Contains(got, want) {
			t.Fatalf("%q is documented as %q, want %q in it", code, got, want)
		}
		return got
	}
	inspect("kept", "var kept point")
	installed = true
	first := inspect("x", "process")
	inspect("y", first)

	inspect("dieNow", "gopls has stopped")
	second := inspect("x", "process")

	e.gopls.answerTime = 50 * time.Millisecond
	for range maxTimeouts {
		inspect("hangNow", "not answered in time")
	}
	e.gopls.answerTime = time.Minute
	if third := inspect("x", "process"); first == second || second == third {
		t.Errorf("a failed gopls was kept: %s, %s, %s", first, second, third)
	}
}

func TestAGoplsThatStopsReadingBlocksNoRequest(t *testing.T) {
	e := newEditor(t, new(true))
	e.Inspect(t.Context(), "x", 0)
	e.gopls.answerTime = 50 * time.Millisecond
	e.Inspect(t.Context(), "stopReadingNow", 0)
	if got := e.Inspect(t.Context(), "x "+strings.Repeat("y ", 1<<18), 0); !strings.Contains(got, "gopls") {
		t.Errorf("a draft too large for the pipe is documented as %q", got)
	}
	e.gopls.answerTime = time.Minute
	if got := e.Inspect(t.Context(), "x", 0); !strings.Contains(got, "process") {
		t.Errorf("after that, x is documented as %q", got)
	}
}

func TestGoplsItemsBecomeOneListForOneRange(t *testing.T) {
	var items []completionItem
	err := json.Unmarshal([]byte(`[
		{"label": "second", "sortText": "2", "kind": 6}, {"label": "first", "sortText": "1", "kind": 3},
		{"label": "second", "sortText": "3"}, {"label": "_pbSave", "sortText": "4"}, {"label": "func(...) {}", "sortText": "5"},
		{"label": "rand", "sortText": "6", "kind": 9,
			"textEdit": {"newText": "math/rand", "range": {"start": {"character": 8}}}}]`), &items)
	const code = `import "math/r`
	got := completionOf(items, code, len(code), positionOf(code, len(code)))
	want := []Match{{Text: "first", Kind: "function"}, {Text: "second", Kind: "variable"}, {Text: "rand", Kind: "module"}}
	if err != nil || got.Start != len(code)-1 || !slices.Equal(got.Matches, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestPositionsCountUTF16Units(t *testing.T) {
	code, cursor := at("a\né😀‸b")
	if got := positionOf(code, cursor); got != (position{Line: 1, Character: 3}) {
		t.Errorf("got %+v", got)
	}
}

func TestCallee(t *testing.T) {
	for marked, want := range map[string]string{
		"f(‸":                  "f",
		"p.f(1, g(2), ‸)":      "f",
		"f(g(‸":                "g",
		"f(1)‸":                "f",
		`f(")", ‸`:             "f",
		"f[int](‸":             "f",
		"f((1 + ‸":             "f",
		"f([]int{1, ‸":         "f",
		"f(func() {\n\tx := ‸": "",
		"f(1)\nx := ‸":         "",
		")‸":                   "",
	} {
		code, cursor := at(marked)
		got := ""
		if offset, ok := callee(code, cursor); ok {
			got, _ = nameAt(code, offset)
		}
		if got != want {
			t.Errorf("%q is in a call of %q, want %q", marked, got, want)
		}
	}
}

func FuzzCursor(f *testing.F) {
	f.Add("%%\nf[é](g(`", ", x.y))")
	f.Fuzz(func(t *testing.T, before, after string) {
		if !utf8.ValidString(before) || !utf8.ValidString(after) {
			t.Skip("Jupyter sends JSON")
		}
		code, cursor := before+after, len(before)
		if offset, ok := callee(code, cursor); ok && offset >= cursor {
			t.Errorf("the callee is at %d, after the cursor", offset)
		}
		e := New(notebook{}, []string{"%help"}, tools{installed: new(false)})
		for _, result := range completed(code, e.Complete(t.Context(), code, cursor)) {
			if !strings.HasPrefix(result, before) || !strings.HasSuffix(result, after) {
				t.Errorf("a completion loses text: %q", result)
			}
		}
	})
}
