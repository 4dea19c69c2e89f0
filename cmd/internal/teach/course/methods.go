package course

// A given type is shared with the student, who may edit its methods. So the cases get a copy of each method that they call,
// under another name: stock[0].Cost() becomes stock[0].teachers_Cost(). A method that is the student's to write stays theirs.

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/edit"
)

// A methodCall is a place that names a method, by its offset in its cell.
type methodCall struct {
	method Decl
	offset int
}

// findCalls returns the calls of one another's methods that each declaration makes. No package is imported,
// so it misses a receiver that a package returns, as it does one behind an interface.
func (all declarations) findCalls() map[*cell.Decl][]methodCall {
	type span struct {
		Decl
		start, inCell int
	}
	var spans []span
	source := "package p\n"
	for _, d := range all {
		for _, part := range d.Parts {
			source += part.Before
			spans = append(spans, span{d, len(source), part.Start})
			source += part.Text()
		}
		source += "\n"
	}
	files := token.NewFileSet()
	file, _ := parser.ParseFile(files, "", source, parser.SkipObjectResolution) // a run tells of syntax errors
	place := func(pos token.Pos) (in Decl, offset int) {
		for _, s := range spans {
			if at := int(pos - file.FileStart); at >= s.start {
				in, offset = s.Decl, at-s.start+s.inCell
			}
		}
		return in, offset
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	_, _ = (&types.Config{Error: func(error) {}}).Check("p", files, []*ast.File{file}, info) // each package's name is an error

	calls := map[*cell.Decl][]methodCall{}
	for node := range ast.Preorder(file) {
		name, _ := node.(*ast.Ident)
		f, ok := info.Uses[name].(*types.Func)
		if !ok || f.Pkg() == nil {
			continue
		}
		if method, at := place(f.Pos()); method.Receiver != "" && at == method.Names[0].Offset { // and not an interface inside it
			caller, offset := place(name.Pos())
			calls[caller.Decl] = append(calls[caller.Decl], methodCall{method, offset})
		}
	}
	return calls
}

// methodsToCopy returns the shared methods that some declarations call, and those that they call in turn.
func (def definition) methodsToCopy(callers declarations, isShared func(Decl) bool) (methods declarations) {
	for queue := slices.Clone(callers); len(queue) > 0; queue = queue[1:] {
		d := queue[0]
		for _, call := range def.calls[d.Decl] {
			isGiven := def.has(call.method) && isShared(call.method)
			if isGiven && !def.isCut(d, call.offset) && !slices.ContainsFunc(methods, call.method.overlaps) {
				methods, queue = append(methods, call.method), append(queue, call.method)
			}
		}
	}
	return methods
}

// renameMethods returns the edits that put a prefix before some methods' names, in one declaration.
func (def definition) renameMethods(d Decl, prefix string, methods declarations) (edits []edit.Edit) {
	for _, call := range append(slices.Clip(def.calls[d.Decl]), methodCall{d, d.Names[0].Offset}) {
		if name := ownName(call.method); slices.ContainsFunc(methods, call.method.overlaps) {
			edits = append(edits, edit.Replace(call.offset, name, prefix+name))
		}
	}
	return edits
}
