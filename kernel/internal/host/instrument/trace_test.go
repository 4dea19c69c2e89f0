package instrument

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/edit"
	"puzzlebook/internal/testenv"
)

// traced instruments a cell of declarations, and checks that the result parses with its functions on their lines.
func traced(t *testing.T, text string) (source string, m *Map) {
	t.Helper()
	c := cell.New(1, text)
	plain := "package main\nfunc kernels() { for range 2 {} }\n" + edit.Directive(c.Position(0)) + text + "\n"
	source, m, err := Trace(plain, map[string]*cell.Cell{c.File: c}, nil, types.Importer(nil))
	testenv.OK(t, err)
	lines := func(source string) (ends []int) {
		files := token.NewFileSet()
		for _, d := range testenv.Must(parser.ParseFile(files, "main.go", source, 0)).Decls {
			if _, isFunction := d.(*ast.FuncDecl); isFunction {
				ends = append(ends, files.Position(d.Pos()).Line, files.Position(d.End()).Line)
			}
		}
		return ends
	}
	got, want := lines(source), lines(plain)
	if !slices.Equal(got, want) || !strings.Contains(source, "func kernels() { for range 2 {} }") {
		t.Errorf("the functions span the lines %v, want %v, with the kernel's own untouched:\n%s", got, want, source)
	}
	return source, m
}

func TestEachSiteHasItsLineAndTheVariablesInScope(t *testing.T) {
	_, m := traced(t, `func sum(list []int) (total int) {
	for _, n := range list {
		type unused int
		total += n
	}
	return total
}`)
	var got []string
	for _, s := range m.Sites {
		got = append(got, fmt.Sprint(s.Function.Name, s.Line, s.Variables, s.Begins != nil, s.Turns != nil))
	}
	want := []string{
		"sum1 [list] false false", "sum2 [list total] true false", "sum6 [list total] false false",
		"sum2 [list total n] false true", "sum4 [list total n] false false",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhichVariablesHoldPlaces(t *testing.T) {
	for body, want := range map[string]string{
		"_ = list[i+1]":                     "[{i list 0}]",
		"_ = grid[i][j]":                    "[{j grid 1} {i grid 0}]",
		"i = len(list) - 1; j = i + 1":      "[{i list 0} {j list 0}]",
		"_ = j < len(grid[0])":              "[{j grid 1}]",
		"_ = map[int]int{}[i]; _ = i*j > 0": "[]",
	} {
		_, m := traced(t, "func f(list []int, grid [][]int, i, j int) { "+body+" }")
		if got := fmt.Sprint(m.Sites[0].Function.Pointers); got != want {
			t.Errorf("%s has %s, want %s", body, got, want)
		}
	}
}

func TestAnIndexIsRecordedOnlyWhereThatChangesNothing(t *testing.T) {
	for body, want := range map[string]string{
		"list[i] = next()":             "list[-1]true",
		"list[shared] = next()":        "", // Go may read shared after the call
		"_ = list[shared]":             "list[-1]false",
		"_ = &i; list[i] = next()":     "",
		"grid[i][2]++":                 "grid[-1 2]true",
		"_ = len(grid[i])":             "",
		"for range grid[i] {}":         "",
		"_ = list[shared] > 0 && ok()": "list[-1]false",
	} {
		_, m := traced(t, "var shared int\nfunc next() int\nfunc ok() bool\nfunc f(list []int, grid [][3]int, i int) { "+body+" }")
		got := ""
		for _, index := range m.Indexes {
			got += fmt.Sprint(index.Access.Variable, index.Access.Fixed, index.Access.Writes)
		}
		if got = strings.Replace(got, "] ", "]", 1); got != want {
			t.Errorf("%s records %q, want %q", body, got, want)
		}
	}
}

func TestABodyHasAPlainCopyUnlessTwoCouldBeToldApart(t *testing.T) {
	for body, want := range map[string]int{
		"mark()":                      2,
		"again: mark(); goto again":   2,
		"mark(); _ = func() {}":       1,
		"mark(); type T int":          1,
		"mark(); n, m := 1, 2; _ = m": 1, // in a block, the := would declare another n
	} {
		source, _ := traced(t, "func f(n int) {\n"+body+"\n}")
		if got := strings.Count(source, "mark()"); got != want || strings.Count(source, "again:") > 1 {
			t.Errorf("%s stands %d times, want %d, each with its own labels:\n%s", body, got, want, source)
		}
	}
}
