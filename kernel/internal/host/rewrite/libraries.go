package rewrite

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"puzzlebook/internal/edit"
	"puzzlebook/kernel/internal/host/resolve"
)

// libraries is what the program watches of packages' own state. A variable there can be changed through a method,
// a pointer or another function, which the code does not show, so the program compares it before and after.
type libraries struct {
	variables []string    // that the code mentions
	edits     []edit.Edit // for the calls, such as log.Default(), that return what a variable holds
}

// getterSuffix marks the name of what such a call returns.
const getterSuffix = "()"

func (l libraries) any() bool { return len(l.variables)+len(l.edits) > 0 }

func (f file) libraries() (l libraries) {
	declaresInit := slices.ContainsFunc(f.Inits, func(i resolve.Init) bool { return i.Own })
	if f.Test || f.Kind == resolve.Main && !declaresInit {
		return l
	}
	for _, u := range f.Units {
		if !f.Reached.Units[u] {
			continue
		}
		for c := range u.Nodes((*ast.Ident)(nil), (*ast.CallExpr)(nil)) {
			switch node := c.Node().(type) {
			case *ast.Ident:
				if v := f.Draft.LibraryVar(node); v != nil && mayChange(v) {
					l.variables = append(l.variables, v.Pkg().Path()+"."+v.Name())
				}
			case *ast.CallExpr:
				if getter := f.getterOf(node); getter != nil && !isDelayed(c) {
					l.edits = append(l.edits, f.wrap(node, varsPackage, fmt.Sprintf("WatchResult(%q, ", getter.FullName()+getterSuffix))...)
				}
			}
		}
	}
	return l
}

// mayChange passes over errors, empty structs, the standard streams, and time zones, which fill themselves in.
func mayChange(v *types.Var) bool {
	fields, isStruct := v.Type().Underlying().(*types.Struct)
	isEmpty := isStruct && fields.NumFields() == 0
	isError := types.Implements(v.Type(), errorType.Underlying().(*types.Interface))
	isStream := v.Pkg().Path() == "os" && strings.HasPrefix(v.Name(), "Std")
	return !isEmpty && !isError && !isStream && v.Pkg().Path() != "time"
}

// getterOf passes over a package that the program sets, whose getter may then return a value of the notebook's own.
func (f file) getterOf(call *ast.CallExpr) *types.Func {
	callee := typeutil.StaticCallee(f.Draft.Info, call)
	if callee == nil || callee.Pkg() == f.Draft.Pkg || len(call.Args) > 0 {
		return nil
	}
	effect := f.Packages.Globals().Effect(callee)
	if !effect.Gets {
		return nil
	}
	for name := range f.Settings {
		if strings.HasPrefix(name, callee.Pkg().Name()+".") && !effect.Fixed {
			return nil
		}
	}
	return callee
}
