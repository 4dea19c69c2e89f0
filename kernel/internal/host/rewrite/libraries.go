package rewrite

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"puzzlebook/internal/edit"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/resolve"
)

// libraries is how the program finds its settings: it records the calls of Go's setters, and compares variables before and after.
type libraries struct {
	variables []*types.Var
	unkept    []string
	edits     []edit.Edit // for setters, and for the calls, such as log.Default(), that return what a variable holds
}

// getterSuffix marks the name of what such a call returns.
const getterSuffix = "()"

func (l libraries) any() bool { return len(l.variables)+len(l.unkept)+len(l.edits) > 0 }

func (f file) libraries() (l libraries) {
	for _, s := range f.Settings {
		switch key := s.Name(); {
		case s.Variable != nil:
			l.variables = append(l.variables, s.Variable)
		case s.Setter == nil:
			l.unkept = append(l.unkept, strconv.Quote(key))
		default:
			if key != s.Key {
				key += " "
			}
			l.edits = append(l.edits, f.wrap(s.Setter, varsPackage, fmt.Sprintf("Setter(%q, ", key))...)
		}
	}
	for _, u := range f.Units {
		if !f.Reached.Units[u] || f.IsGoNBs() {
			continue
		}
		for c := range u.Nodes((*ast.CallExpr)(nil)) {
			if getter := f.getterOf(c.Node().(*ast.CallExpr)); getter != nil && !isDelayed(c) {
				l.edits = append(l.edits, f.wrap(c.Node(), varsPackage, fmt.Sprintf("WatchResult(%q, ", getter.FullName()+getterSuffix))...)
			}
		}
	}
	return l
}

// getterOf passes over a getter that may have come to return a value of the notebook's own.
func (f file) getterOf(call *ast.CallExpr) *types.Func {
	callee := typeutil.StaticCallee(f.Draft.Info, call)
	if callee == nil || callee.Pkg() == f.Draft.Pkg || len(call.Args) > 0 {
		return nil
	}
	effect := f.Packages.Globals().Effect(callee)
	isReplaced := slices.ContainsFunc(f.Settings, func(s resolve.Setting) bool { return s.Key == effect.ReplacedBy }) ||
		slices.Contains(f.Replays, manifest.SettingPrefix+effect.ReplacedBy)
	if !effect.Gets || isReplaced {
		return nil
	}
	return callee
}

// replay runs before users' initialisers: first the init functions that set a package up, and then the settings.
func (f file) replay() (head string, edits []edit.Edit) {
	for i, u := range f.SetUp {
		name := fmt.Sprint(generated.Prefix, i, "SetUp_init")
		edits = append(edits, f.replace(u.Syntax[0].Node().(*ast.FuncDecl).Name, name))
		head += name + "(); "
	}
	var names []string
	for _, name := range f.Replays {
		names = append(names, strconv.Quote(name))
	}
	head += fmt.Sprintf("return %s.Replay(%s)", f.aliases.Name(varsPackage), strings.Join(names, ", "))
	return "var _ = func() bool { " + head + " }()\n", edits
}
