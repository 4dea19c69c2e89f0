package rewrite

// These passes have the program see how its cell ends: by the cell's own defers, or by os.Exit.

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"puzzlebook/internal/edit"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/resolve"
)

// defers lets package vars, which shows the rewriting, see what the cell's own defers close.
func (f file) defers() (edits []edit.Edit) {
	own := map[ast.Node]string{} // their calls, and places
	for _, u := range f.Units {
		for c := range u.Nodes((*ast.DeferStmt)(nil)) {
			if isBody := u.Step > 0 || u.Decl != nil && u.Decl.Name() == "main"; isBody && !inLiteral(c) {
				own[c.Node().(*ast.DeferStmt).Call] = f.Code.Cell.Place(f.Draft.Offset(c.Node().Pos()))
			}
		}
	}
	if len(own) == 0 {
		return nil
	}
	vars := f.aliases.Name(varsPackage)
	for _, u := range f.Units {
		for c := range u.Nodes((*ast.CallExpr)(nil)) {
			place, isOwn := own[c.Node()]
			operand, before, after := f.closedBy(c)
			function, value := "Closing", "nil"
			if isOwn {
				function = "Defer"
			}
			if operand != nil {
				value = vars + ".Deferred()"
				edits = append(edits, f.surround(operand, fmt.Sprintf(before, vars+"."+function), after)...)
			}
			if isOwn {
				edits = append(edits, f.follow(c.Node(), fmt.Sprintf("defer %s.Unwind(%q, %s)", vars, place, value)))
			}
		}
	}
	return edits
}

// closedBy returns what a call closes, cancels or removes, or nil, and the text around it that passes it through the function %s.
func (f file) closedBy(c inspector.Cursor) (operand ast.Expr, before, after string) {
	info, call := f.Draft.Info, c.Node().(*ast.CallExpr)
	if t := info.TypeOf(call.Fun); t != nil && info.Types[call.Fun].IsValue() && mayClose(t) {
		_, isLiteral := ast.Unparen(call.Fun).(*ast.FuncLit)
		if _, isNamed := typeutil.Callee(info, call).(*types.Func); !isNamed && !isLiteral {
			return call.Fun, "%s(", ")"
		}
	}
	selector, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	switch callee := typeutil.Callee(info, call).(type) {
	case *types.Builtin:
		if callee.Name() == "close" && len(call.Args) == 1 {
			return call.Args[0], "%s(", ")"
		}
	case *types.Func:
		if slices.Contains([]string{"os.Remove", "os.RemoveAll"}, callee.FullName()) && len(call.Args) == 1 {
			return call.Args[0], "string(%s(" + f.aliases.Name(varsPackage) + ".Path(", ")))"
		}
		selection := info.Selections[selector]
		if !manifest.Closes(callee.Name()) || selection == nil || selection.Kind() != types.MethodVal {
			break
		}
		receiver := info.Types[selector.X]
		_, isPointer := receiver.Type.Underlying().(*types.Pointer)
		if receiver.Addressable() && !isPointer && !types.IsInterface(receiver.Type) {
			return selector.X, "%s(&", ")"
		}
		return selector.X, "%s(", ")"
	}
	return nil, "", ""
}

// mayClose holds for the type of a cancel function, a Close or a Shutdown, and spares most other function values a check.
func mayClose(t types.Type) bool {
	f, ok := t.Underlying().(*types.Signature)
	if !ok || f.Params().Len() > 1 || f.Params().Len() == 1 && !types.IsInterface(f.Params().At(0).Type()) {
		return false
	}
	return f.Results().Len() == 0 || f.Results().Len() == 1 && types.Identical(f.Results().At(0).Type(), errorType)
}

// exits has os.Exit end the cell as its last line would.
func (f file) exits() (edits []edit.Edit) {
	for u, use := range resolve.UsesIn(f.Units) {
		if use.Path != "os" || use.Selector != "Exit" {
			continue
		}
		for c := range u.Nodes((*ast.Ident)(nil)) {
			if kind, _ := c.ParentEdge(); kind == edge.SelectorExpr_X && f.Draft.Offset(c.Node().Pos()) == use.Offset {
				edits = append(edits, f.surround(c.Parent().Node(), f.aliases.Name(hooksPackage)+".Exiting(", ", "+endFunc+")")...)
			}
		}
	}
	return edits
}
