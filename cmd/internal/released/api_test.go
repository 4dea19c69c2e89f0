package released

import (
	"fmt"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"

	"puzzlebook/internal/testenv"
)

func TestShownNamesStayCompatible(t *testing.T) {
	t.Parallel()
	code := shownCode(t)
	for _, change := range breaks(t, testenv.Release(t, testenv.Version2), checkout) {
		if name := nameOf(change); breaksShownName(code, change) && !inChangelog(name) {
			t.Errorf("%s: restore it, or give the upgrade step for `%s` in CHANGELOG.md", change, name)
		}
	}
}

// nameOf turns apidiff's "./analysis/table.(*Table).Save: removed" into "table.Table.Save".
func nameOf(change string) string {
	name, _, _ := strings.Cut(change, ": ")
	name, _, _ = strings.Cut(name, ", ")
	return regexp.MustCompile(`\[.*\]|[(*)]`).ReplaceAllString(path.Base(name), "")
}

func breaksShownName(code, change string) bool {
	addsToInterface := strings.Contains(change, ": added")
	return addsToInterface || showsName(code, nameOf(change))
}

func TestTheGuardSeesEachKindOfBreak(t *testing.T) {
	t.Parallel()
	module := func(public, hidden string) string {
		dir := t.TempDir()
		for name, text := range map[string]string{
			"go.mod":          "module puzzlebook\ngo 1.26\n",
			"p/p.go":          "package p\nimport \"puzzlebook/internal/h\"\ntype Mark = h.Mark\n" + public,
			"internal/h/h.go": "package h\ntype Mark struct{}\n" + hidden,
		} {
			file := filepath.Join(dir, name)
			testenv.OK(t, os.MkdirAll(filepath.Dir(file), 0o700))
			testenv.OK(t, os.WriteFile(file, []byte(text), 0o600))
		}
		return dir
	}
	before := module("func Gone() {}; func Changed(int) {}; type Player interface{ A() }", "func (Mark) Lent() {}; func Inner() {}")
	after := module("func Added() {}; func Changed(uint) {}; type Player interface{ A(); B() }", "")
	got := breaks(t, before, after)
	for _, name := range []string{"Gone", "Changed", "Player.B", "Lent"} {
		if !slices.ContainsFunc(got, func(change string) bool { return strings.Contains(change, name) }) {
			t.Errorf("the change to %s went unseen in %q", name, got)
		}
	}
	if len(got) != 4 {
		t.Errorf("want four breaks, got %q", got)
	}
	const code = "p.Changed(1); other.Gone(); mark.Lent()"
	for _, change := range got {
		if want := !strings.Contains(change, "Gone"); breaksShownName(code, change) != want {
			t.Errorf("%s: breaks what %q shows: want %v", change, code, want)
		}
	}
}

// breaks lists the changes between two source trees that could stop a user's program from compiling.
func breaks(t *testing.T, before, after string) (found []string) {
	t.Helper()
	old, current := publicAPI(t, before), publicAPI(t, after)
	for _, change := range apidiff.ModuleChanges(old, current).Changes {
		if !change.Compatible {
			found = append(found, change.Message)
		}
	}
	kept := aliasMembers(current)
	for _, member := range aliasMembers(old) {
		if !slices.Contains(kept, member) {
			found = append(found, member+" is removed or changed")
		}
	}
	return found
}

// aliasMembers lists the fields and methods that an alias lends from an internal package, where apidiff does not look.
func aliasMembers(module *apidiff.Module) (members []string) {
	for _, p := range module.Packages {
		for _, name := range p.Scope().Names() {
			alias, ok := p.Scope().Lookup(name).Type().(*types.Alias)
			if !ok || !alias.Obj().Exported() {
				continue
			}
			for _, member := range membersOf(alias) {
				if member.Exported() {
					typ := types.TypeString(member.Type(), (*types.Package).Name)
					members = append(members, fmt.Sprintf("%s.%s.%s: %s", p.Name(), name, member.Name(), typ))
				}
			}
		}
	}
	return members
}

func membersOf(typ types.Type) (members []types.Object) {
	for _, method := range typeutil.IntuitiveMethodSet(typ, nil) {
		members = append(members, method.Obj())
	}
	if fields, ok := typ.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			members = append(members, field)
		}
	}
	return members
}

func publicAPI(t *testing.T, dir string) *apidiff.Module {
	t.Helper()
	paths := testenv.Must(packages.Load(&packages.Config{Dir: dir, Mode: packages.NeedName}, "./..."))
	var public []string
	for _, p := range paths {
		if p.Name != "main" && !strings.Contains(p.PkgPath+"/", "/internal/") {
			public = append(public, p.PkgPath)
		}
	}
	var api []*types.Package
	for _, p := range testenv.Must(packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadTypes}, public...)) {
		api = append(api, p.Types)
	}
	if len(api) == 0 {
		t.Fatalf("found no public package in %s", dir)
	}
	return &apidiff.Module{Path: "puzzlebook", Packages: api}
}
