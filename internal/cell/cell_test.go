package cell

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestCommands(t *testing.T) {
	for text, want := range map[string]string{
		"%ls\r\n!* go vet\n!a \\\nb":                "1 %ls |2 !* go vet|3 ! a  b",
		"//gonb:%% -x\n// %ls\n\t!flag":             "1 %% -x",
		"x := `\n%a\n` + \"`\"\n%b":                 "4 %b ",
		"/* '\n!a\n*/ x := '\"' // `\n!b":           "4 ! b",
		"%%writefile f\n%ls":                        "1 %%writefile f",
		`x := "\"` + "`" + `"` + "\n%after a\\\\\n": "2 %after a\\\\",
	} {
		var got []string
		for _, command := range New(1, text).Commands {
			got = append(got, fmt.Sprint(command.Line, " ", command.Name, " ", command.Text))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q has the commands %q, want %q", text, got, want)
		}
	}
}

func TestWords(t *testing.T) {
	got, err := Command{Text: `a  "b c"d "" "\"\n" e\f`}.Words()
	if want := []string{"a", "b cd", "", "\"\n", `e\f`}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestComplete(t *testing.T) {
	for text, want := range map[string]bool{
		"": true, "x := 1": true, "x++": true, "%ls": true, "f()}": true, "%%\nf()\n": true,
		"func f() {": false, "x := 1 +": false, "x := `a": false, "/*": false, "%%\nf()": false, "%%bash\nls": false, `!a \`: false,
	} {
		if got := New(1, text).Complete(); got != want {
			t.Errorf("Complete(%q) = %v", text, got)
		}
	}
}

func TestDeclarationsAndStatementsMayBeMixed(t *testing.T) {
	code, err := New(1, `import "fmt"; x := f(y)
func f(a int) int { b := T{key: a}; return b.key + x }
func() {}()
for i := 0; i < x; i++ { z = i }
func (t *T[E]) M() {}
var p, q = 1, 2
x`).Parse()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	describe := func(title string, f Fragment) {
		for _, ref := range f.Refs {
			title += " " + ref.Name
		}
		got = append(got, title)
	}
	for _, d := range code.Decls {
		describe(d.Names[0].Name+":", d.Parts[0].Fragment)
	}
	for _, s := range code.Statements {
		describe(fmt.Sprint(len(s.Defines), s.Shown), s.Fragment)
	}
	want := []string{"f: int int T key x", "T.M: T", "p:", "q:", "1 false f y", "0 false", "0 false x z", "2 false", "0 true x"}
	if len(code.Imports) != 1 || !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"import \"fmt\"\nvar a, b = f()\nconst (c = iota; d)\ntype T struct{}\nfunc (T) M() {}\nx := T{a: 1}\nx\n%%\nfmt.Println(x)",
		"%%writefile f\n`", "!a \\\n", "func (", "package p; }", "%%\n}\nfunc f() {", "\ufeffx := 1\r\n", "//line f.go:9\nx := )",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c := New(1, text)
		c.Complete()
		c.Qualifiers()
		code, err := c.Parse()
		if err != nil && !strings.HasPrefix(err.Error(), c.File+":") {
			t.Fatalf("the error names no place: %v", err)
		}
		var fragments []Fragment
		for _, d := range code.Decls {
			for _, part := range d.Parts {
				fragments = append(fragments, part.Fragment)
			}
		}
		for _, s := range code.Statements {
			fragments = append(fragments, s.Fragment)
		}
		for _, fragment := range fragments {
			fragment.Text()
			for _, ref := range fragment.Refs {
				if err == nil && !strings.HasPrefix(text[ref.Offset:], ref.Name) {
					t.Fatalf("%s is not at offset %d", ref.Name, ref.Offset)
				}
			}
		}
	})
}
