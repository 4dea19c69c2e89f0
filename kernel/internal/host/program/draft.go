package program

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
)

// Draft makes a file for an editor from a cell that is still being typed, and gives the cursor's place in it.
// Kept values are plain variables there. The part with the cursor comes last, since it may not parse.
func (s State) Draft(typed *cell.Cell, cursor int) (source string, offset int) {
	code, _ := typed.Parse() // errors are to be expected
	next, added := s.with(code)
	for _, d := range code.Decls {
		for _, name := range d.Names {
			delete(next.variables, name.Name) // the cell's own text declares it
		}
	}
	w := newWriter(nil, false)
	qualifiers := set{}
	qualifiers.add(typed.Qualifiers()...)

	for _, d := range next.allDecls() {
		v, isVariable := next.variables[d.Names[0].Name]
		if isVariable && !v.asWritten(d) || slices.Contains(added, d) || s.aside[d] != "" {
			continue
		}
		for _, part := range d.Parts {
			w.printf("%s%s", part.Before, part.Slice(part.Start, part.End))
			for _, ref := range part.Refs {
				if ref.Selector != "" {
					qualifiers.add(ref.Name)
				}
			}
		}
		w.printf("\n\n")
	}
	for _, name := range slices.Sorted(maps.Keys(next.variables)) {
		if v := next.variables[name]; v.File != "" && !v.asWritten(v.recipe) {
			w.printf("// %s is kept from an earlier cell.\n%s\n", name, w.declaration(name, v.typ))
		}
	}

	qualifiers.add(slices.Collect(maps.Keys(next.imports))...)
	qualifiers.add(wordAt(typed.Text, cursor))
	for _, name := range qualifiers.sorted() {
		imp, found := next.imports[name]
		if known := knownPackages()[name]; !found && len(known) > 0 {
			imp, found = cell.Import{Path: likeliest(known)}, true
		}
		if _, kept := next.variables[name]; found && !kept && next.decls[name] == nil && imp.Path != "C" {
			fmt.Fprintf(&w.head, "import %s %q\n", imp.Alias, imp.Path)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(w.aliases)) {
		fmt.Fprintf(&w.head, "import %s %q\n", w.aliases[path], path)
	}

	source = "package main\n\n" + w.head.String() + "\n" + w.body.String()
	layers := typed.Layers()
	at := layers.At(cursor)
	if at == &layers.Declarations {
		return source + *at + "\n", len(source) + cursor
	}
	source += layers.Declarations + "\nfunc " + BodyFunction + "() {\n"
	if at == &layers.Main {
		source += layers.Statements + "\n"
	}
	return source + *at + "\n}\n", len(source) + cursor
}

// asWritten reports whether a draft declares the variable by a recipe, which has its documentation.
func (v variable) asWritten(recipe *decl) bool {
	return recipe != nil && v.recipe == recipe && (v.File == "" || v.fresh)
}

// likeliest picks among standard packages of one name, where there are no selectors to go by.
func likeliest(paths []string) string {
	for _, usual := range []string{"math/rand", "text/template", "text/scanner", "runtime/pprof"} {
		if slices.Contains(paths, usual) {
			return usual
		}
	}
	return slices.Min(paths)
}

func wordAt(text string, cursor int) string {
	const letters = "abcdefghijklmnopqrstuvwxyz0123456789"
	return text[len(strings.TrimRight(text[:cursor], letters)) : len(text)-len(strings.TrimLeft(text[cursor:], letters))]
}
