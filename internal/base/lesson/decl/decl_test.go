package decl

import (
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"
)

func TestNeeded(t *testing.T) {
	for name, c := range map[string]struct {
		cells []string
		want  string // the names that f needs
	}{
		"helpers, and not what is unused": {[]string{"func g() {}\nfunc h() {}", "func f() { g() }"}, "g f"},
		"the last definition":             {[]string{"func f() { g() }\nfunc g() {}", "func f() {}"}, "f"},
		"a local name hides a global":     {[]string{"var board = 1\nfunc f(board int) int { return board }"}, "f"},
		"nothing after %%":                {[]string{"func f() { g() }\n%%\nfunc g() {}"}, "f"},
		"nothing in a shell cell":         {[]string{"%%bash\nfunc f() {}"}, ""},
		"commands are passed over":        {[]string{"!rm -r \\\nfunc g() {}\n%env A B\n//gonb:%ls\nfunc f() { g() }"}, "f"},
		"%% in a raw string":              {[]string{"const s = `\n%%\n`\nfunc f() string { return s }"}, "s f"},
		"a kept value":                    {[]string{"size := 10\nfmt.Println(size)", "func f() int { return size }"}, "size f"},
		"only the methods called":         {[]string{"type T int\nfunc (T) A() {}\nfunc (*T) B() {}\nfunc f(t T) { t.A() }"}, "T T.A f"},
		"methods of an interface":         {[]string{"type I interface{ A() }\ntype T int\nfunc (T) A() {}\nfunc f() I { return T(0) }"}, "I T T.A f"},
		"an init that fills a table":      {[]string{"var t [2]int\nfunc init_t() { t[0] = 1 }\nfunc init_x() {}\nfunc f() int { return t[0] }"}, "t init_t f"},
		"constants that count":            {[]string{"const (\na = iota\nb\n)\nfunc f() int { return b }"}, "a b f"},
		"imports":                         {[]string{"import (\n\"os\"\ns \"sort\"\n)\nfunc f() { s.Ints(nil) }"}, "s f"},
		"a variable as a map's key":       {[]string{"const k = 1\nfunc f() any { return map[int]int{k: 2} }"}, "k f"},
		"Windows line ends":               {[]string{"func g() {}\r\nfunc f() {\r\n\tg()\r\n}\r\n%%\r\nx()"}, "g f"},
	} {
		var p Program
		for _, cell := range c.cells {
			if err := p.Add(cell); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		var got []string
		for _, d := range p.Needed([]string{"f"}, nil) {
			got = append(got, d.Names...)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}

func TestASyntaxErrorLosesOnlyItsDeclaration(t *testing.T) {
	var p Program
	err := p.Add("func f() {}\nfunc g() { return + }\nfunc h() {}")
	if err == nil || !p.Declares("f") || p.Declares("g") || !p.Declares("h") {
		t.Errorf("got %v, with f %v, g %v, h %v", err, p.Declares("f"), p.Declares("g"), p.Declares("h"))
	}
}

func TestUsesSeesThroughRenamedImports(t *testing.T) {
	for _, cell := range []string{"import s \"slices\"\nfunc f() { s.Sort(nil) }", "import . \"slices\"\nfunc f() { Sort(nil) }", "func f() { slices.Sort(nil) }"} {
		var p Program
		if err := p.Add(cell); err != nil {
			t.Fatal(err)
		}
		if uses := Uses(p.Needed([]string{"f"}, nil)); !slices.Contains(uses, "slices.Sort") {
			t.Errorf("%q: got %v", cell, uses)
		}
	}
}

func FuzzAdd(f *testing.F) {
	f.Add("!ls\nimport \"os\"\nx, y := 1, 2\nconst (\nf = iota\ng\n)\nfunc (t *T[A]) M() {}\n%%\nf()")
	f.Fuzz(func(t *testing.T, cell string) {
		var p Program
		_ = p.Add(cell)
		for _, d := range p.Needed([]string{"f", "x", "T", ".M", "os"}, nil) {
			if _, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+d.Source, 0); err != nil {
				t.Errorf("%q does not parse: %v", d.Source, err)
			}
		}
	})
}
