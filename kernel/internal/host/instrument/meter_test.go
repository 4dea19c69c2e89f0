package instrument

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

func withBody(body string) string {
	return "package main\n\nfunc kernels() { for {} }\n/*line cell_00000001.go:1:1*/func f() {" + body + "}\n"
}

func TestWhatIsCountedAndMuted(t *testing.T) {
	for body, want := range map[string]string{
		"for {}":                               "for {S}",
		"for range x { go func() {}() }":       "for range x {S go func() {S}() }",
		"again: x++; if a { goto again }":      "again: x++; if a { Sgoto again }",
		"println(math.Sqrt(float32(x)))":       "Pprintln(math.Sqrt(float32(x)))}",
		"println(len(x), x[i])":                "Pprintln(len(x), x[i])}",
		"switch { case a: log.Printf(b) }":     "switch { case a: Llog.Printf(b)} }",
		"fmt.Fprintln(os.Stderr, string(c))":   "Efmt.Fprintln(os.Stderr, string(c))}",
		"nb.Show(board.Tiles(x))":              "Pnb.Show(board.Tiles(x))}",
		"fmt.Fprintln(&text, x)":               "fmt.Fprintln(&text, x)",
		"fmt.Println(next()); fmt.Print(<-ch)": "fmt.Println(next()); fmt.Print(<-ch)",
		"if fmt.Println(); x {}":               "if fmt.Println(); x {}",
	} {
		got := regexp.MustCompile(`/\*line .*?\*/`).ReplaceAllString(Meter(withBody(body)), "")
		got = strings.NewReplacer("_pbwork.Step();", "S", "if _pbwork.Printing(_pbwork.Stdout) {", "P",
			"if _pbwork.Printing(_pbwork.Stderr) {", "E", "if _pbwork.Printing(_pbwork.Log) {", "L").Replace(got)
		if !strings.Contains(got, "func kernels() { for {} }\nfunc f() {S"+want+"}\n") {
			t.Errorf("%s became\n%s", body, got)
		}
	}
}

func TestNamesKeepTheirPlaces(t *testing.T) {
	places := func(source string) (all []string) {
		files := token.NewFileSet()
		for node := range ast.Preorder(testenv.Must(parser.ParseFile(files, "main.go", source, 0))) {
			if name, ok := node.(*ast.Ident); ok && len(name.Name) == 1 && name.Name != "_" {
				all = append(all, fmt.Sprint(name.Name, files.Position(name.Pos())))
			}
		}
		return all
	}
	source := withBody("for i := range x {println(i); y++\n\tfor a {print(b)}; c() }")
	if got, want := places(Meter(source)), places(source); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
