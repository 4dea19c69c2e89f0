package program

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/manifest"
)

// maySaveFunctions reports whether any variable that the program saves or watches has room for a function.
// If none has, as in most cells, users' literals are compiled just as they are written.
func (c *composer) maySaveFunctions(p *probe) bool {
	var variables []types.Object
	for name := range c.reached.variables {
		if !c.anew[name] {
			variables = append(variables, p.pkg.Scope().Lookup(earlierPrefix+name), p.pkg.Scope().Lookup(latestPrefix+name))
		} else if c.isOffered(name) || c.isWatched(name) {
			variables = append(variables, p.pkg.Scope().Lookup(c.anewName(name)))
		}
		if len(c.next.variables[name].Functions) > 0 && !c.anew[name] {
			return true // what its closures have captured may have room too
		}
	}
	for _, in := range c.body() {
		for _, name := range c.declaredBy(in.statement) {
			variables = append(variables, p.objectAt(site{in, name.Offset}))
		}
	}
	// Nearly every notebook keeps an error, and one holds a function only if the notebook's own type of error does.
	seen := map[types.Type]bool{errorType: true}
	for _, d := range c.next.decls {
		if d.Names[0].Name == d.Receiver+".Error" {
			delete(seen, errorType)
		}
	}
	return slices.ContainsFunc(variables, func(v types.Object) bool { return v != nil && hasRoomForFunction(v.Type(), seen) })
}

func hasRoomForFunction(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t := t.Underlying().(type) {
	case *types.Signature, *types.Interface:
		return true
	case *types.Map:
		return hasRoomForFunction(t.Key(), seen) || hasRoomForFunction(t.Elem(), seen)
	case interface{ Elem() types.Type }:
		return hasRoomForFunction(t.Elem(), seen)
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return hasRoomForFunction(f.Type(), seen) })
	case *types.Basic:
		return t.Kind() == types.UnsafePointer // as in atomic.Pointer
	}
	return false
}

// annotateFunctions prepares every function value in users' code for being saved.
func (c *composer) annotateFunctions(p *probe) {
	u := findUsage(p)
	ast.PreorderStack(p.file, nil, func(node ast.Node, stack []ast.Node) bool {
		at := p.site(node.Pos())
		if at.piece == (piece{}) {
			return true
		}
		switch node := node.(type) {
		case *ast.FuncLit:
			// A closure that a maker makes is known without asking.
			isMade := at.maker != "" && (c.literalOf(at.piece) == nil || at.offset <= c.literalOf(at.piece).Start)
			if !isMade && !u.isPassing(p, node, stack[len(stack)-1]) {
				c.lift(p, node, u.changing)
			}
		case *ast.SelectorExpr:
			if selection := p.info.Selections[node]; selection != nil && !u.called[node.Sel] {
				c.addMethod(selection)
			}
		case *ast.Ident:
			if f, ok := p.info.Uses[node].(*types.Func); ok && !u.called[node] && f.Signature().Recv() == nil {
				c.addInstance(f, p.info.Instances[node])
			}
		}
		return true
	})
}

func (c *composer) addMethod(selection *types.Selection) {
	method, ok := selection.Obj().(*types.Func)
	if !ok || !isTopLevel(method) || method.Signature().TypeParams() != nil {
		return
	}
	if selection.Kind() == types.MethodExpr {
		if isNameable(selection.Recv()) {
			c.makers.add("(" + spell(selection.Recv()) + ")." + method.Name())
		}
		return
	}
	receivers := []types.Type{method.Signature().Recv().Type()} // which for a promoted method is the embedded field
	if types.IsInterface(selection.Recv()) {
		receivers = append(receivers, types.Unalias(selection.Recv()))
	}
	for _, receiver := range receivers {
		if isNameable(receiver) {
			c.makers.add(manifest.MethodPrefix + spell(receiver) + "." + method.Name())
		}
	}
}

func (c *composer) addInstance(f *types.Func, instance types.Instance) {
	var arguments []string
	for argument := range instance.TypeArgs.Types() {
		if !isNameable(argument) {
			return
		}
		arguments = append(arguments, spell(argument))
	}
	if len(arguments) > 0 {
		c.makers.add(f.FullName() + "[" + strings.Join(arguments, ", ") + "]")
	}
}

// writeMakers writes the function that lists the makers: of the functions that saved values hold, and of those that they may come to.
func (c *composer) writeMakers(w *writer) {
	names := set{}
	names.add(c.makers.sorted()...)
	for _, p := range c.pieces {
		if p.maker != "" && c.canMake(p) {
			names.add(p.maker)
		}
	}
	if len(names) == 0 {
		return
	}
	w.hasMakers = true
	w.printf("\nfunc _pbMakers() map[string]any {\nreturn map[string]any{\n")
	for _, name := range names.sorted() {
		p := piece{maker: name}
		w.printf("%q: ", name)
		w.mark(site{piece: p}, false)
		if l := c.literalOf(p); l != nil {
			c.writeLiteral(w, p, l)
		} else if method, bound := strings.CutPrefix(name, manifest.MethodPrefix); bound {
			dot := strings.LastIndexByte(method, '.')
			w.printf("func(receiver %s) any { return receiver%s }", respell(method[:dot], w.qualify), method[dot:])
		} else {
			w.printf("func() any { return %s }", respell(name, w.qualify))
		}
		w.mark(site{}, false)
		w.printf(",%s", w.ownLines())
	}
	w.printf("}\n}\n")
}

// canMake is false of a function that no cell can name. Package keep looks for such a one in the program's code.
func (c *composer) canMake(p piece) bool {
	if strings.HasPrefix(p.maker, manifest.LiteralPrefix) {
		_, typeArgs := splitLiteralName(p.maker)
		return c.literalOf(p) != nil && !slices.ContainsFunc(typeArgs, func(argument string) bool { return !c.canName(argument) })
	}
	_, runtimes := packageOfCode(p.maker)
	return !runtimes
}

// packageOfCode reports whether a function goes by a name that only the runtime has for it, and returns its package.
func packageOfCode(function string) (path string, runtimes bool) {
	if strings.ContainsAny(function, " [") || strings.HasPrefix(function, "(") {
		return "", false
	}
	folder := strings.LastIndexByte(function, '/') + 1
	last, name, _ := strings.Cut(function[folder:], ".")
	q := qualifiedNames(function[:folder] + last + ".X")[0] // which undoes the linker's escapes
	q.name = name
	return q.path, !token.IsIdentifier(name) || !q.visible()
}
