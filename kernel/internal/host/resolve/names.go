package resolve

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/edit"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/kernel/internal/host/catalog"
)

// What stands before a user's name for a variable in a draft.
const (
	// EarlierPrefix is for a saved variable in a step, which means the one that an earlier cell left.
	EarlierPrefix = generated.Prefix + "Earlier_"
	// LatestPrefix is for one in a function, which means whichever has the name when it runs.
	LatestPrefix = generated.Prefix + "Latest_"
	// CapturedPrefix is for a variable of a saved closure.
	CapturedPrefix = generated.Prefix + "Captured_"

	againPrefix    = generated.Prefix + "Again_"
	assignedPrefix = generated.Prefix + "Assigned_"
)

// The functions that a draft calls, and that rewriting replaces.
const (
	// ShowFunc takes the last expression. Demangle makes it Show.
	ShowFunc = generated.Prefix + "Func_Show"
	// DefineFunc takes the address of each variable that a step declares.
	DefineFunc = generated.Prefix + "Define"
)

// OwnLines is the directive that ends users' code. Rewriting gives it its true file and line.
const OwnLines = "//line " + generated.Prefix + ".go:1\n"

const mangled = `\*` + generated.Prefix + `[A-Za-z]+_([\pL\pN_]+)\.(?:Get\(\)|Blank\(\)|Nil)|\*` + CapturedPrefix + `([\pL\pN_]+)`

var mangledUse = regexp.MustCompile(`\((?:` + mangled + `)\)|` + mangled + `|\b` + generated.Prefix + `[A-Za-z0-9]*_`)

// Demangle puts the user's names back in a message about generated code.
func Demangle(message string) string { return mangledUse.ReplaceAllString(message, "$1$2$3$4") }

// Ident returns the name under which a variable's var declares it. One from among statements may hide a declaration.
func (r *Resolution) Ident(name string) string {
	if r.Next.Vars[name].Decl.InPlace {
		return againPrefix + name
	}
	return r.scope.lesson.own(name)
}

// Aliases holds the names under which generated code imports packages, by path.
type Aliases map[string]string

// Name imports a package, and returns its name.
func (a Aliases) Name(importPath string) string {
	if a[importPath] == "" {
		alias := generated.ImportPrefix + catalog.AssumedName(importPath)
		for slices.Contains(slices.Collect(maps.Values(a)), alias) {
			alias += "_"
		}
		a[importPath] = alias
	}
	return a[importPath]
}

// Header returns the start of a file that has users' imports and the aliases, and the paths of them all.
func (a Aliases) Header(imports []cell.Import) (header string, paths []string) {
	var text strings.Builder
	text.WriteString("package main\n\n")
	for _, imp := range imports {
		place, alias := "", imp.Alias+" "
		if imp.Cell != nil {
			place = edit.Directive(imp.Cell.Position(imp.Offset))
		}
		if imp.Alias == path.Base(imp.Path) {
			alias = ""
		}
		fmt.Fprintf(&text, "%simport %s%s%q\n", imp.Preamble, place, alias, imp.Path)
		paths = append(paths, imp.Path)
	}
	text.WriteString(OwnLines)
	for _, importPath := range slices.Sorted(maps.Keys(a)) {
		fmt.Fprintf(&text, "import %s %q\n", a[importPath], importPath)
		paths = append(paths, importPath)
	}
	slices.Sort(paths)
	return text.String(), slices.Compact(paths)
}
