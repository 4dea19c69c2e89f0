package program

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/manifest"
)

// A literal is a function literal, with all that it takes to write it apart from the code around it.
// Package keep says how a closure is saved. In a later program the literal stands in a maker,
// with a pointer for each variable that it captured: the technique is lambda lifting.
type literal struct {
	cell.Fragment
	meanings   map[int]meaning
	captures   []capture
	typeParams []string // those of the function around it that it uses
	preamble   []string // declares the constants and types around it that it uses
}

type capture struct {
	name, typ string
	uses      []int // offsets
}

// splitLiteralName parts the name under which a closure is saved into its literal's name and its type arguments.
func splitLiteralName(function string) (name string, typeArgs []string) {
	parts := strings.Split(function, "\n")
	if len(parts) < 2 {
		return "", nil
	}
	return parts[0] + "\n" + parts[1], parts[2:]
}

func (c *composer) literalOf(p piece) *literal {
	name, _ := splitLiteralName(p.maker)
	return c.next.literals[name]
}

// A lifting works out one literal from a probe.
type lifting struct {
	literal
	c         *composer
	p         *probe
	node      *ast.FuncLit
	in        piece
	variables []*types.Var // one for each capture
	seen      map[types.Object]bool
	failed    bool
}

// lift makes a literal answer when it is asked, unless it uses a type that a later program could not write.
func (c *composer) lift(p *probe, node *ast.FuncLit, changing map[types.Object]bool) {
	start := p.site(node.Pos())
	l := &lifting{c: c, p: p, node: node, in: start.piece, seen: map[types.Object]bool{}}
	whole := c.fragments(l.in)[0]
	l.Fragment = cell.Fragment{Cell: whole.Cell, Start: start.offset, End: p.end(node)}
	l.Refs = slices.DeleteFunc(c.refs(l.in), func(ref cell.Ref) bool { return ref.Offset < l.Start || ref.Offset >= l.End })
	l.meanings = c.meanings(l.in)
	if outer := c.literalOf(l.in); outer != nil {
		l.preamble = outer.declarations(l.in.maker)
	}
	for inner := range ast.Preorder(node) {
		if name, ok := inner.(*ast.Ident); ok && p.info.Uses[name] != nil {
			l.use(p.info.Uses[name], p.site(name.Pos()).offset)
		}
	}
	if l.failed {
		return
	}
	hash := sha256.Sum256(fmt.Append(nil, l.captures, l.typeParams, l.preamble))
	name := fmt.Sprintf("%s%s\n%x", manifest.LiteralPrefix, l.Cell.Position(l.Start), hash[:4])
	c.literals[name] = &l.literal
	marked := "/*line " + manifest.LiteralFolder + "/" + l.Cell.Position(l.Start).String() + "*/func"
	c.edits[l.in] = append(c.edits[l.in], replace(cell.Ref{Name: "func", Offset: l.Start}, marked))
	c.insert(site{l.in, p.site(node.Body.Lbrace).offset + 1}, func(w *writer) string { return l.prologue(w, name, changing) })
}

// use takes in one use of a name inside the literal.
func (l *lifting) use(object types.Object, offset int) {
	inside := l.node.Pos() <= object.Pos() && object.Pos() < l.node.End()
	if object.Pkg() != l.p.pkg || inside {
		return
	}
	topLevel := l.p.pkg.Scope().Lookup(object.Name()) == object
	switch object := object.(type) {
	case *types.Var:
		// A statement's literal holds on to the very variable, though its name be declared again.
		if !object.IsField() && (!topLevel || strings.HasPrefix(object.Name(), earlierPrefix)) {
			l.capture(object, offset)
		}
	case *types.Const:
		if !topLevel && !l.seen[object] && l.isUsers(object) {
			l.seen[object] = true
			eachName(object.Type(), l.useType)
			l.preamble = append(l.preamble, "const "+object.Name()+" = "+constantText(object))
		}
	case *types.TypeName:
		l.useType(object)
	}
}

// isUsers is false of what a maker's preamble declares, which a literal inside it inherits whole.
func (l *lifting) isUsers(object types.Object) bool { return l.p.site(object.Pos()).offset > 0 }

func (l *lifting) useType(object types.Object) {
	_, isParameter := object.Type().(*types.TypeParam)
	switch {
	case l.seen[object] || isTopLevel(object):
	case isParameter:
		l.typeParams = append(l.typeParams, object.Name())
	case object.Pkg() != l.p.pkg || l.isUsers(object):
		l.failed = true
	}
	l.seen[object] = true
}

func (l *lifting) capture(v *types.Var, offset int) {
	i := slices.Index(l.variables, v)
	if i < 0 {
		i = len(l.variables)
		l.variables = append(l.variables, v)
		l.captures = append(l.captures, capture{name: Demangle(v.Name()), typ: spell(v.Type())})
		l.failed = l.failed || !isValid(v)
		eachName(v.Type(), l.useType)
	}
	l.captures[i].uses = append(l.captures[i].uses, offset)
	l.meanings[offset] = meansCaptured
}

// constantText writes a constant's exact value, with its type or its untyped kind.
func constantText(k *types.Const) string {
	text := k.Val().ExactString()
	basic, _ := k.Type().Underlying().(*types.Basic)
	switch {
	case basic == nil:
	case basic.Info()&types.IsFloat != 0:
		text = "1. * " + constant.ToFloat(k.Val()).ExactString() // which may be a fraction
	case basic.Kind() == types.UntypedRune:
		text = `'\x00' + ` + text
	}
	if basic != nil && basic.Info()&types.IsUntyped != 0 {
		return text
	}
	return spell(k.Type()) + "(" + text + ")"
}

// prologue answers with a copy of a variable that never changes. To take its address would slow the code around the literal.
func (l *lifting) prologue(w *writer, name string, changing map[types.Object]bool) string {
	var copies, roles, pointers string
	for i, v := range l.variables {
		role, pointer := "v", "&"+v.Name()
		switch {
		case strings.HasPrefix(v.Name(), earlierPrefix):
			pointer = v.Name() + ".Get()"
		case strings.HasPrefix(v.Name(), capturedPrefix):
			pointer = v.Name()
		case !changing[v]:
			copies += fmt.Sprintf("_pbCopy%d := %s; ", i, v.Name())
			role, pointer = "c", fmt.Sprint("&_pbCopy", i)
		}
		roles += role
		pointers += ", " + pointer
	}
	for _, parameter := range l.typeParams {
		roles += "t"
		pointers += ", (*" + parameter + ")(nil)"
	}
	return fmt.Sprintf(" if %[1]s.Inspecting() { %s%[1]s.ReportCaptures(%[3]q, %q%s) }; ", w.pkg(persistPackage), copies, name, roles, pointers)
}

// declarations returns what must stand around the literal, for the type arguments in a saved closure's name.
// Those are named first, as a type parameter may hide one of them.
func (l *literal) declarations(function string) (declarations []string) {
	_, typeArgs := splitLiteralName(function)
	for i, argument := range typeArgs {
		declarations = append(declarations, fmt.Sprintf("type _pbArgument%d = %s", i, argument))
	}
	for i, parameter := range l.typeParams {
		declarations = append(declarations, fmt.Sprintf("type %s = _pbArgument%d", parameter, i))
	}
	return append(declarations, l.preamble...)
}

// writeLiteral writes the maker of a closure. A probe takes the captured variables as plain parameters.
func (c *composer) writeLiteral(w *writer, p piece, l *literal) {
	declarations := l.declarations(p.maker)
	w.printf("func() any { ")
	for _, declaration := range declarations {
		w.printf("{ %s; ", respell(declaration, w.qualify))
	}
	edits := c.editsOf(p)
	var parameters []string
	for _, v := range l.captures {
		star, use := "*", "(*"+capturedPrefix+v.name+")"
		if w.probing {
			star, use = "", capturedPrefix+v.name
		}
		parameters = append(parameters, capturedPrefix+v.name+" "+star+respell(v.typ, w.qualify))
		for _, offset := range v.uses {
			edits = append(edits, replace(cell.Ref{Name: v.name, Offset: offset}, use))
		}
	}
	w.printf("return func(%s) any { return ", strings.Join(parameters, ", "))
	w.copy(p, l.Fragment, edits)
	w.printf(" }%s }()", strings.Repeat(" }", len(declarations)))
}
