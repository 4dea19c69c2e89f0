package program

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
)

// Every name that the kernel makes up starts with _pb, so that no name of a user's can hide it.
const (
	earlierPrefix  = "_pbEarlier_"
	latestPrefix   = "_pbLatest_"
	anewPrefix     = "_pbAnew_"
	assignedPrefix = "_pbAssigned_"
	capturedPrefix = "_pbCaptured_"
	packagePrefix  = "_pb_"
	probeShow      = "_pbShow"
	// BodyFunction holds a cell's statements and the lines after %%, or is the cell's own main.
	BodyFunction = "_pbCell"
)

const generatedVariable = `\*_pb[A-Za-z]+_([\pL\pN_]+)\.(?:Get\(\)|Nil)|\*` + capturedPrefix + `([\pL\pN_]+)`

var generatedUse = regexp.MustCompile(`\((?:` + generatedVariable + `)\)|` + generatedVariable + `|\b_pb[A-Za-z]*_`)

// Demangle puts the user's names back in a message about generated code.
func Demangle(message string) string { return generatedUse.ReplaceAllString(message, "$1$2$3$4") }

// IsGenerated reports whether a function, by its name in a stack, is or lies in one that the kernel has made up.
func IsGenerated(function string) bool { return strings.Contains("."+function, "._pb") }

// A writer collects the text of a program, and the imports that its generated parts need.
type writer struct {
	imports   []cell.Import
	aliases   map[string]string // of the generated imports, by path
	head      strings.Builder   // variables that must be initialised before the user's
	body      strings.Builder
	saved     map[binding]set // the variables that are read through Get
	hasMakers bool

	// A probe has marks where the real program has line directives.
	probing bool
	marks   []mark
}

func newWriter(imports []cell.Import, probing bool) *writer {
	return &writer{imports: imports, probing: probing, aliases: map[string]string{}, saved: map[binding]set{earlier: {}, latest: {}}}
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

// link imports a package only to have it in the program.
func (w *writer) link(importPath string) {
	if blank := (cell.Import{Alias: "_", Path: importPath}); !slices.Contains(w.imports, blank) {
		w.imports = append(slices.Clip(w.imports), blank)
	}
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

// An edit replaces some bytes of users' code, or none.
type edit struct {
	offset, length int
	text           func(w *writer) string
}

func replace(name cell.Ref, text string) edit {
	return edit{name.Offset, len(name.Name), func(*writer) string { return text }}
}

// copy writes a fragment of a piece, with the edits that fall in it.
func (w *writer) copy(p piece, f cell.Fragment, edits []edit) {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.offset-b.offset, a.length-b.length) })
	from := f.Start
	for _, e := range edits {
		if e.offset < from || e.offset+e.length > f.End {
			continue
		}
		w.verbatim(p, f, from, e.offset)
		w.mark(site{p, e.offset}, false)
		w.body.WriteString(e.text(w))
		from = e.offset + e.length
	}
	w.verbatim(p, f, from, f.End)
	w.mark(site{}, false)
}

func (w *writer) verbatim(p piece, f cell.Fragment, from, to int) {
	if !w.probing {
		if strings.HasSuffix(w.body.String(), "/") {
			w.printf(" ") // or the directive would turn a division into a comment
		}
		w.body.WriteString(lineDirective(f.Cell, from))
	}
	w.mark(site{p, from}, true)
	w.body.WriteString(f.Slice(from, to))
}

func (w *writer) mark(at site, verbatim bool) {
	w.marks = append(w.marks, mark{w.body.Len(), at, verbatim})
}

// ownLinesMark stands where the text is the kernel's again, until source knows the line's number.
const ownLinesMark = "//line main.go\x00\n"

func (w *writer) ownLines() string {
	if w.probing {
		return "\n"
	}
	return "\n" + ownLinesMark
}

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
	text.WriteString(w.ownLines())
	for _, importPath := range slices.Sorted(maps.Keys(w.aliases)) {
		fmt.Fprintf(&text, "import %s %q\n", w.aliases[importPath], importPath)
	}
	lines := strings.SplitAfter(text.String()+w.head.String()+w.body.String(), "\n")
	for i, line := range lines {
		if line == ownLinesMark {
			lines[i] = fmt.Sprintf("//line main.go:%d\n", i+2)
		}
	}
	return strings.Join(lines, "")
}
