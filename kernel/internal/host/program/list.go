package program

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// Names returns the names that a cell can use, in order.
func (s State) Names() []string {
	names := slices.Collect(maps.Keys(s.imports))
	names = slices.AppendSeq(names, maps.Keys(s.decls))
	names = slices.AppendSeq(names, maps.Keys(s.variables))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !token.IsIdentifier(name) })
}

var (
	titles       = []string{"Imports", "Constants", "Types", "Variables", "Functions", "Kept values", "Lost values", "Set aside"}
	titlesByKind = map[token.Token]string{token.CONST: "Constants", token.TYPE: "Types", token.VAR: "Variables", token.FUNC: "Functions"}
)

// String lists all that is remembered, for %ls.
func (s State) String() string {
	sections := map[string][]string{}
	add := func(title, line string) { sections[title] = append(sections[title], line) }
	for _, imp := range s.imports {
		add("Imports", strings.TrimSpace(fmt.Sprintf("%s %q", imp.Alias, imp.Path)))
	}
	for key, d := range s.decls {
		name, _, _ := strings.Cut(key, " ")
		if reason, aside := s.aside[d]; aside {
			add("Set aside", name+": "+reason)
		} else {
			add(titlesByKind[d.Kind], name)
		}
	}
	for name, v := range s.variables {
		switch {
		case v.File != "" && v.fresh:
			add("Variables", name+" "+shortSpelling(v.typ)+" = "+v.Summary)
		case v.File != "":
			add("Kept values", name+" "+shortSpelling(v.typ)+" = "+v.Summary)
		case v.recipe == nil:
			add("Lost values", name+": "+v.Lost)
		case v.fresh || v.Lost == "":
			add("Variables", name)
		default:
			add("Variables", name+", made again where it is used: "+v.Lost)
		}
	}
	var text strings.Builder
	for _, title := range titles {
		if lines := sections[title]; len(lines) > 0 {
			slices.Sort(lines)
			fmt.Fprintf(&text, "%s\n  %s\n", title, strings.Join(lines, "\n  "))
		}
	}
	return cmp.Or(text.String(), "Nothing is remembered yet.\n")
}
