package editor

// This file is the help that there is without gopls. It comes from go/types.

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/go/types/typeutil"

	"puzzlebook/internal/protocol/generated"
)

// A checked is a draft with as much of its types as can be made out.
type checked struct {
	file *ast.File
	pkg  *types.Package
	info *types.Info
	at   token.Pos
	path []ast.Node // from the node at the cursor outwards
}

func (e *Editor) check(ctx context.Context, draft Draft) checked {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	positions := token.NewFileSet()
	c := checked{info: &types.Info{
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{},
	}}
	c.file, _ = parser.ParseFile(positions, "", draft.Source, parser.AllErrors|parser.ParseComments|parser.SkipObjectResolution)
	config := types.Config{Importer: e.tools.Importer(ctx, draft.Dir), Error: func(error) {}}
	c.pkg, _ = config.Check("main", positions, []*ast.File{c.file}, c.info)
	c.at = c.file.FileStart + token.Pos(draft.Offset)
	c.path, _ = astutil.PathEnclosingInterval(c.file, c.at, c.at+1)
	return c
}

// namesAt returns what could stand at the cursor.
func (e *Editor) namesAt(ctx context.Context, draft Draft) (matches []Match) {
	// With a name there, "strings." is an expression.
	draft.Source = draft.Source[:draft.Offset] + generated.Prefix + draft.Source[draft.Offset:]
	c := e.check(ctx, draft)
	var objects []types.Object
	if selector, ok := c.selector(); ok {
		objects = c.members(selector.X)
	} else if !strings.HasSuffix(draft.Source[:nameStart(draft.Source, draft.Offset)], ".") {
		objects = c.inScope()
		for keyword := token.BREAK; keyword.IsKeyword(); keyword++ {
			matches = append(matches, Match{Text: keyword.String(), Kind: "keyword"})
		}
	}
	for _, object := range objects {
		if object.Exported() || object.Pkg() == nil || object.Pkg() == c.pkg {
			matches = append(matches, c.match(object))
		}
	}
	return matches
}

func (c checked) selector() (*ast.SelectorExpr, bool) {
	if len(c.path) < 2 {
		return nil, false
	}
	selector, ok := c.path[1].(*ast.SelectorExpr)
	return selector, ok && selector.Sel == c.path[0]
}

func (c checked) inScope() (objects []types.Object) {
	innermost := c.pkg.Scope().Innermost(c.at)
	if innermost == nil {
		innermost = c.pkg.Scope()
	}
	for scope := innermost; scope != nil; scope = scope.Parent() {
		for _, name := range scope.Names() {
			if _, object := innermost.LookupParent(name, c.at); object != nil {
				objects = append(objects, object)
			}
		}
	}
	return objects
}

func (c checked) members(of ast.Expr) (objects []types.Object) {
	name, _ := of.(*ast.Ident)
	if imported, ok := c.info.Uses[name].(*types.PkgName); ok {
		for _, member := range imported.Imported().Scope().Names() {
			objects = append(objects, imported.Imported().Scope().Lookup(member))
		}
		return objects
	}
	t := c.info.TypeOf(of)
	if t == nil {
		return nil
	}
	for _, method := range typeutil.IntuitiveMethodSet(t, nil) {
		objects = append(objects, method.Obj())
	}
	for queue := []types.Type{t}; len(queue) > 0; queue = queue[1:] {
		switch t := queue[0].Underlying().(type) {
		case *types.Pointer:
			if _, isStruct := t.Elem().Underlying().(*types.Struct); isStruct {
				queue = append(queue, t.Elem())
			}
		case *types.Struct:
			for field := range t.Fields() {
				if field.Embedded() && !slices.Contains(objects, types.Object(field)) {
					queue = append(queue, field.Type())
				}
				objects = append(objects, field)
			}
		}
	}
	return objects
}

func (c checked) qualifier(pkg *types.Package) string {
	if pkg == c.pkg {
		return ""
	}
	return pkg.Name()
}

func (c checked) match(object types.Object) Match {
	detail := types.TypeString(object.Type(), c.qualifier)
	switch object := object.(type) {
	case *types.Func:
		return Match{object.Name(), "function", detail}
	case *types.Var:
		return Match{object.Name(), "variable", detail}
	case *types.Const:
		return Match{object.Name(), "constant", detail}
	case *types.TypeName:
		return Match{Text: object.Name(), Kind: "type"}
	case *types.PkgName:
		return Match{Text: object.Name(), Kind: "module"}
	}
	return Match{Text: object.Name(), Kind: "function"}
}

// describe returns the declaration of the name that starts at the cursor, and its comment.
func (e *Editor) describe(ctx context.Context, draft Draft) string {
	c := e.check(ctx, draft)
	name, _ := c.path[0].(*ast.Ident)
	object := c.info.ObjectOf(name)
	if object == nil {
		return ""
	}
	comment, symbol := "", object.Name()
	if function, ok := object.(*types.Func); ok && function.Signature().Recv() != nil {
		receiver, _, _ := strings.Cut(types.TypeString(function.Signature().Recv().Type(), types.RelativeTo(object.Pkg())), "[")
		symbol = strings.TrimPrefix(receiver, "*") + "." + symbol
	}
	field, _ := object.(*types.Var)
	switch {
	case object.Pkg() == c.pkg:
		for _, d := range c.file.Decls {
			if declared, ok := d.(*ast.FuncDecl); ok && declared.Name.Pos() == object.Pos() {
				comment = declared.Doc.Text()
			}
		}
	case object.Pkg() != nil && (field == nil || !field.IsField()):
		comment = e.tools.Doc(ctx, draft.Dir, object.Pkg().Path(), symbol)
	}
	return types.ObjectString(object, c.qualifier) + "\n\n" + comment
}
