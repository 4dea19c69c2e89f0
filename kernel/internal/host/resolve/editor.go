package resolve

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/kernel/internal/host/catalog"
	"puzzlebook/kernel/internal/host/state"
	"puzzlebook/kernel/internal/host/typename"
)

// ForEditor makes a Go file of a cell that is still being typed, and gives the cursor's place in it. Such a cell may not parse,
// so it cannot be resolved: kept values are plain variables, and the part with the cursor comes last.
func ForEditor(s state.State, typed *cell.Cell, cursor int) (source string, offset int) {
	code, _ := typed.Parse() // errors are to be expected
	next, added := s.With(code)
	for _, d := range code.Decls {
		for _, name := range d.Names {
			delete(next.Vars, name.Name) // the cell's own text declares it
		}
	}
	qualifiers := slices.AppendSeq(append(typed.Qualifiers(), wordAt(typed.Text, cursor)), maps.Keys(next.Imports))

	var body strings.Builder
	for _, d := range next.AllDecls() {
		v, isVar := next.Vars[d.Names[0].Name]
		if isVar && !asWritten(v, d) || slices.Contains(added, d) || s.Broken[d] != "" {
			continue
		}
		for _, part := range d.Parts {
			body.WriteString(part.Before + part.Text())
			for _, ref := range part.Refs {
				if ref.Selector != "" {
					qualifiers = append(qualifiers, ref.Name)
				}
			}
		}
		body.WriteString("\n\n")
	}
	aliases := Aliases{}
	for _, name := range slices.Sorted(maps.Keys(next.Vars)) {
		if v := next.Vars[name]; v.File != "" && token.IsIdentifier(name) && !asWritten(v, v.Decl) {
			fmt.Fprintf(&body, "// %s is kept from an earlier cell.\n%s\n", name, typename.Declare(name, v.Type, aliases.Name))
		}
	}

	source = "package main\n\n"
	slices.Sort(qualifiers)
	for _, name := range slices.Compact(qualifiers) {
		imp, found := next.Imports[name]
		if known := catalog.Lookup(name); !found && len(known) > 0 {
			imp, found = cell.Import{Path: catalog.Usual(known)}, true
		}
		_, isVar := next.Vars[name]
		if hidden := isVar || next.Decls[name] != nil; found && !hidden && imp.Path != "C" {
			source += fmt.Sprintf("import %s %q\n", imp.Alias, imp.Path)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(aliases)) {
		source += fmt.Sprintf("import %s %q\n", aliases[path], path)
	}
	source += "\n" + body.String()

	layers := typed.Layers()
	at := layers.At(cursor)
	if at == &layers.Declarations {
		return source + *at + "\n", len(source) + cursor
	}
	source += layers.Declarations + "\nfunc " + generated.Body + "() {\n"
	if at == &layers.Main {
		source += layers.Statements + "\n"
	}
	return source + *at + "\n}\n", len(source) + cursor
}

// asWritten reports whether the editor sees a variable's own var, which has its documentation.
func asWritten(v state.Var, d *state.Decl) bool {
	return d != nil && v.Decl == d && (v.File == "" || v.Transient)
}

func wordAt(text string, cursor int) string {
	const letters = "abcdefghijklmnopqrstuvwxyz0123456789"
	return text[len(strings.TrimRight(text[:cursor], letters)) : len(text)-len(strings.TrimLeft(text[cursor:], letters))]
}
