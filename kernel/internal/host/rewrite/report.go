package rewrite

// These passes have the program report to the user: its last value, the errors that it drops, and the timers that it leaves.

import (
	"go/ast"
	"go/types"
	"regexp"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"puzzlebook/internal/edit"
	"puzzlebook/kernel/internal/host/resolve"
)

// shown shows the last expression, unless it has no value.
func (f file) shown() []edit.Edit {
	if f.Draft.Shown == nil {
		return nil
	}
	c, _ := f.Draft.Root.FindNode(f.Draft.Shown)
	call, value := c.Parent().Node().(*ast.CallExpr), f.Draft.Info.Types[f.Draft.Shown]
	if value.IsVoid() {
		offset := f.Draft.File.Offset
		return []edit.Edit{edit.Replace(offset(call.Pos()), resolve.ShowFunc+"(", ""), edit.Replace(offset(call.Rparen), ")", "")}
	}
	// Most values can only be text, and their cells need not link the pictures of all three puzzles.
	pkg := resultPackage
	if value.Type != nil && onlyText(value.Type, map[types.Type]bool{}) {
		pkg = plainPackage
	}
	return []edit.Edit{f.replace(call.Fun, f.aliases.Name(pkg)+".Show")}
}

// onlyText is true if neither a value nor what it lists or points to has a method or a type of ours.
// A picture inside a struct or a map is shown as text anyway.
func onlyText(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return true
	}
	seen[t] = true
	if named, ok := types.Unalias(t).(*types.Named); ok {
		if pkg := named.Obj().Pkg(); pkg == nil || isOurs(pkg.Path()) {
			return false
		}
	}
	if types.NewMethodSet(types.NewPointer(t)).Len() > 0 {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() != types.UntypedNil
	case *types.Struct, *types.Map:
		return true
	case interface{ Elem() types.Type }:
		return onlyText(t.Elem(), seen)
	}
	return false
}

func isOurs(path string) bool { return strings.HasPrefix(path, "puzzlebook/") }

var (
	errorType  = types.Universe.Lookup("error").Type()
	neverFails = regexp.MustCompile(`^(fmt\.Print|\(\*strings\.Builder\)|\(\*bytes\.Buffer\)\.Write(String|Byte|Rune)?$)`)
)

// droppedErrors checks the results of each statement that ignores an error. To assign them to _ is not to ignore them.
func (f file) droppedErrors() (edits []edit.Edit) {
	info := f.Draft.Info
	for _, u := range f.Steps {
		if u.Statement == nil {
			continue
		}
		for c := range u.Nodes((*ast.ExprStmt)(nil)) {
			call, isCall := c.Node().(*ast.ExprStmt).X.(*ast.CallExpr)
			if !isCall || !info.Types[call].IsValue() || info.Types[call.Fun].IsType() || inLiteral(c) {
				continue
			}
			count, last := 1, info.TypeOf(call)
			if results, ok := last.(*types.Tuple); ok && results.Len() > 0 {
				count, last = results.Len(), results.At(results.Len()-1).Type()
			}
			callee, _ := typeutil.Callee(info, call).(*types.Func)
			if harmless := callee != nil && neverFails.MatchString(callee.FullName()); types.Identical(last, errorType) && !harmless {
				check := []string{"CheckError1(", "CheckError2(", "CheckErrorN("}[min(count, 3)-1]
				edits = append(edits, f.wrap(call, hooksPackage, check)...)
			}
		}
	}
	return edits
}

func inLiteral(c inspector.Cursor) bool {
	for range c.Enclosing((*ast.FuncLit)(nil)) {
		return true
	}
	return false
}

// timers tracks each time.AfterFunc, so that the cell can tell of one that has yet to fire.
func (f file) timers() (edits []edit.Edit) {
	for _, u := range f.Units {
		for c := range u.Nodes((*ast.CallExpr)(nil)) {
			call := c.Node().(*ast.CallExpr)
			callee := typeutil.StaticCallee(f.Draft.Info, call)
			if callee != nil && callee.FullName() == "time.AfterFunc" && !isDelayed(c) {
				edits = append(edits, f.wrap(call, hooksPackage, "TrackTimer(")...)
			}
		}
	}
	return edits
}

// isDelayed reports whether a call is that of a go or a defer, which would run at once as another's argument.
func isDelayed(call inspector.Cursor) bool {
	kind, _ := call.ParentEdge()
	return kind == edge.GoStmt_Call || kind == edge.DeferStmt_Call
}
