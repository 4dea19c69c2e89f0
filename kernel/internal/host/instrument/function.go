package instrument

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/generated"
)

// copiedItems is the most items that a variable may have to be copied at every step.
const copiedItems = 4096

// A function is one that is being instrumented.
type function struct {
	*instrumenter
	*Function
	mentioned []*types.Var // its own variables, and those outside that it uses
}

// functionsIn instruments the outermost functions in a node. A literal shares the pointers of the function round it.
func (in *instrumenter) functionsIn(node ast.Node, outer *Function) {
	names := map[ast.Expr]string{}
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if generated.IsName(n.Name.Name) && n.Name.Name != generated.Body {
				return true // it may hold the literals of kept closures
			}
			if n.Body != nil && (in.isOwn(n.Body) || n.Name.Name == generated.Body) {
				f := &Function{Name: n.Name.Name, Pointers: in.pointers(n)}
				f.IsMethod = n.Recv != nil && len(n.Recv.List[0].Names) > 0 && n.Recv.List[0].Names[0].Name != "_"
				if n.Recv != nil && !f.IsMethod {
					f.Name = strings.TrimPrefix(types.ExprString(n.Recv.List[0].Type), "*") + "." + f.Name
				}
				in.function(f, n, n.Type, n.Body)
			}
			return false
		case *ast.FuncLit:
			if !in.isOwn(n.Body) || !in.isOwn(n.Type) {
				return in.isOwn(n.Body)
			}
			f := &Function{Name: cmp.Or(names[n], "func"), Pointers: in.pointers(n)}
			if outer != nil {
				f.Pointers = outer.Pointers
			}
			in.function(f, n, n.Type, n.Body)
			return false
		case *ast.AssignStmt:
			for i, value := range n.Rhs {
				names[value] = in.name(n.Lhs[i])
			}
		case *ast.ValueSpec:
			for i, value := range n.Values {
				names[value] = n.Names[i].Name
			}
		}
		return true
	})
}

func (in *instrumenter) function(described *Function, whole ast.Node, signature *ast.FuncType, body *ast.BlockStmt) {
	f := &function{instrumenter: in, Function: described, mentioned: in.variablesIn(whole)}
	isCell := f.Name == generated.Body
	if isCell {
		f.Name = ""
	}
	// The kernel's own first statements stay first.
	start := body.Rbrace
	if i := slices.IndexFunc(body.List, func(s ast.Stmt) bool { return in.isOwn(s) }); i >= 0 {
		start = body.List[i].Pos()
	}
	enter := fmt.Sprintf("%s = %s.Enter(%s); ", call, recorder, f.site(body.Lbrace, f.parameters(signature, body)))
	if isCell {
		enter += "defer " + recorder + ".Stop(); " // what runs later, such as the saving of values, is not the cell's doing
	} else {
		f.plainFunction(start, signature, body)
	}
	enter += "defer " + call + ".Leave(); "
	for _, result := range f.nameResults(signature) {
		enter += fmt.Sprintf("defer %s.Result(%s, &%s); ", recorder, call, result)
	}
	in.insert(start, ";var %s *%s.Call; if %s { %s}; ", call, recorder, recording, enter)

	if last := f.lastOwn(body); last != nil && signature.Results.NumFields() == 0 {
		in.insert(last.End(), "; if %s { %s.End(%s) }", recording, call, f.site(body.Rbrace, f.visibleAt(last.End())))
	}
	f.statements(body)
	f.expressions(body)
	in.functionsIn(body, described)
}

// lastOwn returns the user's last statement, which in a cell may lie in blocks that the kernel has opened.
func (f *function) lastOwn(body *ast.BlockStmt) ast.Stmt {
	for _, s := range slices.Backward(body.List) {
		if !f.isOwn(s) {
			continue
		}
		if block, ok := s.(*ast.BlockStmt); ok && f.firstOwn(block) != block.Lbrace {
			return f.lastOwn(block)
		}
		return s
	}
	return nil
}

// nameResults gives a name to each result that has none, and returns all the names.
func (f *function) nameResults(signature *ast.FuncType) (names []string) {
	if signature.Results == nil {
		return nil
	}
	made := func() string { return fmt.Sprint(generated.Prefix, "Result", len(names)) }
	if !signature.Results.Opening.IsValid() {
		f.wrap(signature.Results.List[0], "(", ")")
	}
	for _, field := range signature.Results.List {
		if len(field.Names) == 0 {
			f.insert(field.Pos(), "%s ", made())
			names = append(names, made())
		}
		for _, name := range field.Names {
			if name.Name == "_" {
				f.insert(name.End(), "%s", made()[1:])
				names = append(names, made())
			} else {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

// parameters returns the receiver and the parameters that have names.
func (f *function) parameters(signature *ast.FuncType, body *ast.BlockStmt) []*types.Var {
	return slices.DeleteFunc(f.visibleAt(body.Lbrace), func(v *types.Var) bool {
		return v.Parent() != f.scope.Innermost(body.Lbrace) || v.Pos() >= signature.Params.End()
	})
}

// variablesIn returns the user's variables that a function declares, in order, and then the others that it uses.
// To show one that it does not use would change what a literal captures, or the order of initialisation.
func (in *instrumenter) variablesIn(function ast.Node) []*types.Var {
	var inner, outer []*types.Var
	ast.Inspect(function, func(n ast.Node) bool {
		object := in.info.Implicits[n]
		if name, ok := n.(*ast.Ident); ok {
			object = in.info.ObjectOf(name)
		}
		v, ok := object.(*types.Var)
		if !ok || v.IsField() || v.Name() == "" || v.Name() == "_" || generated.IsName(v.Name()) {
			return true
		}
		list := &outer
		if v.Pkg() != nil && v.Pkg().Scope() == in.scope && function.Pos() <= v.Pos() && v.Pos() < function.End() {
			list = &inner
		}
		if !slices.Contains(*list, v) {
			*list = append(*list, v)
		}
		return true
	})
	return append(inner, outer...)
}

func (f *function) visibleAt(at token.Pos) []*types.Var {
	scope := f.scope.Innermost(at)
	return slices.DeleteFunc(slices.Clone(f.mentioned), func(v *types.Var) bool {
		_, found := scope.LookupParent(v.Name(), at)
		return found != v
	})
}

// site adds a site on the line of a token, and returns the arguments with which to record it.
func (f *function) site(at token.Pos, variables []*types.Var) string {
	site := Site{Function: f.Function}
	if from, position := f.place(at); from != nil {
		site.Cell, site.Line = from, position.Line
	}
	arguments := fmt.Sprint(len(f.Sites))
	for _, v := range variables {
		site.Variables, site.Declared = append(site.Variables, v.Name()), append(site.Declared, v.Pos())
		if items(v.Type()) > copiedItems {
			arguments += fmt.Sprintf(", %s.Large{Pointer: &%s}", recorder, v.Name())
		} else {
			arguments += ", " + v.Name()
		}
	}
	f.Sites = append(f.Sites, site)
	return arguments
}

// items counts the values that lie in a variable itself.
func items(t types.Type) (count int64) {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return t.Len() * items(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			count += items(field.Type())
		}
		return count
	}
	return 1
}
