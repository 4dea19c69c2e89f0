package program

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"puzzlebook/internal/base/cell"
)

// Every name that the kernel makes up starts with _pb, so that no name of a user's can hide it.
const (
	earlierPrefix = "_pbEarlier_"
	latestPrefix  = "_pbLatest_"
	packagePrefix = "_pb_"
	probeShow     = "_pbShow"
	// BodyFunction holds a cell's statements and the lines after %%, or is the cell's own main.
	BodyFunction = "_pbCell"
)

var generatedUse = regexp.MustCompile(`\(\*_pb[A-Za-z]+_([\pL\pN_]+)\.Get\(\)\)|\*_pb[A-Za-z]+_([\pL\pN_]+)\.Get\(\)|\b_pb[A-Za-z]*_`)

// Demangle puts the user's names back in a message about generated code.
func Demangle(message string) string { return generatedUse.ReplaceAllString(message, "$1$2") }

// A writer collects the text of a program, and the imports that its generated parts need.
type writer struct {
	imports []cell.Import
	aliases map[string]string // of the generated imports, by path
	head    strings.Builder   // variables that must be initialised before the user's
	body    strings.Builder
	// used holds the names that are read as kept values.
	used map[binding]map[string]bool
}

func newWriter(imports []cell.Import) *writer {
	return &writer{imports: imports, aliases: map[string]string{}, used: map[binding]map[string]bool{earlier: {}, latest: {}}}
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.body, format, args...) }

// pkg imports a package for generated code, and returns its name there.
func (w *writer) pkg(importPath string) string {
	if w.aliases[importPath] == "" {
		alias := packagePrefix + assumedName(importPath)
		for slices.Contains(slices.Collect(maps.Values(w.aliases)), alias) {
			alias += "_"
		}
		w.aliases[importPath] = alias
	}
	return w.aliases[importPath]
}

func (w *writer) qualify(q qualified) string {
	if q.path == mainPath {
		return q.name
	}
	return w.pkg(q.path) + "." + q.name
}

func (w *writer) paths() []string {
	paths := slices.Collect(maps.Keys(w.aliases))
	for _, imp := range w.imports {
		paths = append(paths, imp.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func lineDirective(c *cell.Cell, offset int) string {
	return "/*line " + c.Position(offset).String() + "*/"
}

// An edit replaces a name in a fragment.
type edit struct {
	cell.Ref
	text string
}

// fragment copies a user's code, with its kept values read through their variables.
func (w *writer) fragment(f cell.Fragment, bind binder, edits ...edit) {
	for _, ref := range f.Refs {
		if to := bind(ref); to >= earlier {
			w.used[to][ref.Name] = true
			edits = append(edits, edit{ref, "(*" + variableName(to, ref.Name) + ".Get())"})
		}
	}
	slices.SortFunc(edits, func(a, b edit) int { return a.Offset - b.Offset })
	from := f.Start
	for _, e := range edits {
		if e.Offset >= f.Start && e.Offset < f.End {
			w.printf("%s%s%s", lineDirective(f.Cell, from), f.Slice(from, e.Offset), e.text)
			from = e.Offset + len(e.Name)
		}
	}
	w.printf("%s%s", lineDirective(f.Cell, from), f.Slice(from, f.End))
}

func variableName(to binding, name string) string {
	if to == latest {
		return latestPrefix + name
	}
	return earlierPrefix + name
}

// ownLines stands where the text is the kernel's again, until source knows the line's number.
const ownLines = "\n//line main.go\x00\n"

func (w *writer) source() string {
	var text strings.Builder
	text.WriteString("package main\n\n")
	for _, imp := range w.imports {
		place, alias := "", imp.Alias+" "
		if imp.Cell != nil {
			place = lineDirective(imp.Cell, imp.Offset)
		}
		if imp.Alias == path.Base(imp.Path) {
			alias = ""
		}
		fmt.Fprintf(&text, "\n%simport %s%s%q", imp.Preamble, place, alias, imp.Path)
	}
	text.WriteString(ownLines)
	for _, importPath := range slices.Sorted(maps.Keys(w.aliases)) {
		fmt.Fprintf(&text, "import %s %q\n", w.aliases[importPath], importPath)
	}
	lines := strings.SplitAfter(text.String()+w.head.String()+w.body.String(), "\n")
	for i, line := range lines {
		if line == ownLines[1:] {
			lines[i] = fmt.Sprintf("//line main.go:%d\n", i+2)
		}
	}
	return strings.Join(lines, "")
}
