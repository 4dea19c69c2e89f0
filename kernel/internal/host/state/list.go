package state

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/typename"
)

// Names returns the names that a cell can use, in order.
func (s State) Names() []string {
	names := slices.Collect(maps.Keys(s.Imports))
	names = slices.AppendSeq(names, maps.Keys(s.Decls))
	names = slices.AppendSeq(names, maps.Keys(s.Vars))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !token.IsIdentifier(name) })
}

var (
	titles = []string{
		"Imports", "Constants", "Types", "Variables", "Functions", "Kept values", "Changes to packages", "Lost values", "Set aside",
	}
	titlesByKind = map[token.Token]string{token.CONST: "Constants", token.TYPE: "Types", token.VAR: "Variables", token.FUNC: "Functions"}
)

// String lists all that is remembered, for %ls.
func (s State) String() string {
	sections := map[string][]string{}
	add := func(title, line string) { sections[title] = append(sections[title], line) }
	for _, imp := range s.Imports {
		add("Imports", strings.TrimSpace(fmt.Sprintf("%s %q", imp.Alias, imp.Path)))
	}
	for key, d := range s.Decls {
		name := nameInKey(key)
		if reason, broken := s.Broken[d]; broken {
			add("Set aside", name+": "+reason)
		} else {
			add(titlesByKind[d.Kind], name)
		}
	}
	for name, v := range s.Vars {
		subject, isSetting := Subject(name)
		reason, _ := SplitLoss(v.Lost)
		switch {
		case strings.HasPrefix(name, manifest.RemovedPrefix):
		case isSetting && v.File != "":
			add("Changes to packages", typename.Short(subject.String()))
		case isSetting:
			add("Lost values", typename.Short(subject.String())+": "+reason)
		case v.File != "" && v.Transient:
			add("Variables", name+" "+typename.Short(v.Type)+" = "+v.Summary)
		case v.File != "":
			add("Kept values", name+" "+typename.Short(v.Type)+" = "+v.Summary)
		case v.Decl == nil || v.Final && !v.Transient:
			add("Lost values", name+": "+reason)
		case v.Transient || v.Lost == "":
			add("Variables", name)
		default:
			add("Variables", name+", made again where it is used: "+reason)
		}
	}
	var text strings.Builder
	for _, title := range titles {
		if lines := sections[title]; len(lines) > 0 {
			slices.Sort(lines)
			fmt.Fprintf(&text, "%s\n  %s\n", title, strings.Join(slices.Compact(lines), "\n  "))
		}
	}
	return cmp.Or(text.String(), "Nothing is remembered yet.\n")
}
