package rewrite

import (
	"fmt"
	"go/ast"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"puzzlebook/internal/edit"
	"puzzlebook/kernel/internal/host/resolve"
	"puzzlebook/kernel/internal/host/typename"
)

// savedVariables declares the way to each variable that is read from a file.
func (f file) savedVariables() (head string) {
	for _, v := range f.Draft.Saved {
		vars, constructor := f.aliases.Name(varsPackage), "Earlier"
		if v.Latest {
			constructor = "Latest"
		}
		if model, ok := typename.Like(v.Type); ok {
			head += fmt.Sprintf("var %s = %s.Like(&%s, %q, %t)\n", v.Ident, vars, f.qualify(model), v.Name, v.Latest)
		} else {
			head += fmt.Sprintf("var %s = %s.%s[%s](%q)\n", v.Ident, vars, constructor, f.qualify(v.Type), v.Name)
		}
	}
	return head
}

func (f file) qualify(spelling string) string { return typename.Qualify(spelling, f.aliases.Name) }

// variables reaches saved and captured variables through pointers, and offers those that the steps declare:
//
//	_pbEarlier_x     (*_pbEarlier_x.Get()), which reads the value when it is first needed
//	                 or (*_pbEarlier_x.Blank()), where a lost variable is assigned to
//	_pbCaptured_x    (*_pbCaptured_x)
//	_pbDefine(&x)    vars.Define("x", 1, &x)
func (f file) variables() (edits []edit.Edit) {
	next := 0 // the draft defines the steps' variables in the order of Definitions
	for next < len(f.Definitions) && f.Definitions[next].Unit.Decl != nil {
		next++
	}
	revived := map[*ast.Ident]bool{}
	for _, r := range f.Revivals {
		revived[r.Target] = true
		assigned := fmt.Sprintf("%s.Assigned(%q)", f.aliases.Name(varsPackage), r.Name)
		if r.IsHead {
			edits = append(edits, f.surround(r.Statement, "func() { ", "; "+assigned+" }()")...)
		} else {
			edits = append(edits, f.follow(r.Statement, assigned))
		}
	}
	for c := range f.Draft.Root.Preorder((*ast.Ident)(nil)) {
		name := c.Node().(*ast.Ident)
		kind, _ := c.ParentEdge()
		switch at := f.Draft.File.Offset(name.Pos()); {
		case at < f.Draft.Start || at >= f.Draft.End:
		case revived[name]:
			edits = append(edits, f.replace(name, "(*"+name.Name+".Blank())"))
		case isSaved(name.Name) && f.isMeasured(c):
			edits = append(edits, f.replace(name, "(*"+name.Name+".Nil)"))
		case isSaved(name.Name):
			edits = append(edits, f.replace(name, "(*"+name.Name+".Get())"))
		case strings.HasPrefix(name.Name, resolve.CapturedPrefix) && kind == edge.Field_Names:
			edits = append(edits, f.replace(name, name.Name+" *"))
		case strings.HasPrefix(name.Name, resolve.CapturedPrefix):
			edits = append(edits, f.replace(name, "(*"+name.Name+")"))
		case name.Name == resolve.DefineFunc:
			edits = append(edits, f.replace(c.Parent().Node(), f.define(next, f.Definitions[next].Name)))
			next++
		}
	}
	return edits
}

func isSaved(ident string) bool {
	return strings.HasPrefix(ident, resolve.EarlierPrefix) || strings.HasPrefix(ident, resolve.LatestPrefix)
}

// isMeasured reports whether a name stands in len(array) or the like, where a call of Get would stop the result from being a constant.
func (f file) isMeasured(name inspector.Cursor) bool {
	for call := range name.Enclosing((*ast.CallExpr)(nil)) {
		if f.Draft.Info.Types[call.Node().(ast.Expr)].Value != nil {
			return true
		}
	}
	return false
}

// define writes the call that offers one of Definitions for saving.
func (f file) define(index int, ident string) string {
	d, function, number := f.Definitions[index], "Define", index+1
	switch {
	case d.Guarded:
		function = "Guard"
	case d.Storage == resolve.Watched && d.Var.Decl.SetsUp():
		function, number = "Watch", 0 // a flag is never saved
	case d.Storage == resolve.Watched:
		function = "Watch"
	}
	return fmt.Sprintf("%s.%s(%q, %d, &%s)", f.aliases.Name(varsPackage), function, d.Name, number, ident)
}
