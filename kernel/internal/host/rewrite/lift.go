package rewrite

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/edit"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/resolve"
	"puzzlebook/kernel/internal/host/state"
	"puzzlebook/kernel/internal/host/typename"
)

// A lifted is a function literal of the draft, as a later program can write it.
type lifted struct {
	state.Literal
	node      *ast.FuncLit
	variables []*types.Var // one for each capture
}

// lift finds all that a literal uses of the code around it. It fails if that takes a type which a later program could not write.
func lift(d *resolve.Draft, u *resolve.Unit, node *ast.FuncLit) (l *lifted, ok bool) {
	l, ok = &lifted{node: node}, true
	l.Fragment = cell.Fragment{Cell: u.Fragments[0].Cell, Start: d.Offset(node.Pos()), End: d.Offset(node.Body.Rbrace) + 1}
	for _, use := range u.Uses {
		if l.Start <= use.Offset && use.Offset < l.End {
			l.Refs = append(l.Refs, use.Ref)
		}
	}
	l.Meanings = u.Meanings()
	if u.Literal != nil {
		l.Preamble = u.Literal.Declarations(u.Func)
	}
	// A literal inside a maker inherits the maker's preamble whole.
	inPreamble := func(object types.Object) bool { return object.Pkg() == d.Pkg && d.Offset(object.Pos()) == 0 }
	seen := map[types.Object]bool{}
	useTypes := func(objects ...types.Object) {
		for _, object := range objects {
			_, isParameter := object.Type().(*types.TypeParam)
			switch {
			case seen[object] || typename.TopLevel(object):
			case isParameter:
				l.TypeParams = append(l.TypeParams, object.Name())
			case !inPreamble(object):
				ok = false
			}
			seen[object] = true
		}
	}
	for inner := range ast.Preorder(node) {
		name, _ := inner.(*ast.Ident)
		object := d.Info.Uses[name]
		if object == nil || object.Pkg() != d.Pkg || node.Pos() <= object.Pos() && object.Pos() < node.End() {
			continue
		}
		topLevel := d.Pkg.Scope().Lookup(object.Name()) == object
		switch object := object.(type) {
		case *types.Var:
			// A step's literal holds on to the very variable, though its name be declared again.
			if !object.IsField() && (!topLevel || strings.HasPrefix(object.Name(), resolve.EarlierPrefix)) {
				l.capture(object, d.Offset(name.Pos()))
				useTypes(typename.Objects(object.Type())...)
				ok = ok && typename.Valid(object.Type())
			}
		case *types.Const:
			if !topLevel && !seen[object] && !inPreamble(object) {
				seen[object] = true
				useTypes(typename.Objects(object.Type())...)
				l.Preamble = append(l.Preamble, "const "+object.Name()+" = "+constantText(object))
			}
		case *types.TypeName:
			useTypes(object)
		}
	}
	return l, ok
}

func (l *lifted) capture(v *types.Var, offset int) {
	i := slices.Index(l.variables, v)
	if i < 0 {
		i = len(l.variables)
		l.variables = append(l.variables, v)
		l.Captures = append(l.Captures, state.Capture{Name: resolve.Demangle(v.Name()), Type: typename.Of(v.Type())})
	}
	l.Captures[i].Uses = append(l.Captures[i].Uses, offset)
	l.Meanings[offset] = state.MeansCaptured
}

// name tells apart the literals at one place that capture differently.
func (l *lifted) name() string {
	hash := sha256.Sum256(fmt.Append(nil, l.Captures, l.TypeParams, l.Preamble))
	return fmt.Sprintf("%s%s\n%x", manifest.LiteralPrefix, l.Cell.Position(l.Start), hash[:4])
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
	return typename.Of(k.Type()) + "(" + text + ")"
}

// answerable has a literal report what it has captured, when package persist calls it to ask. A folder in its line directive
// says that it may be asked. It answers with a copy of a variable that never changes: to take the address would slow the code around it.
func (f file) answerable(l *lifted, changing map[types.Object]bool) []edit.Edit {
	var copies, roles, pointers string
	for i, v := range l.variables {
		role, pointer := "v", "&"+v.Name()
		switch {
		case strings.HasPrefix(v.Name(), resolve.EarlierPrefix):
			pointer = v.Name() + ".Get()"
		case strings.HasPrefix(v.Name(), resolve.CapturedPrefix):
			pointer = v.Name()
		case !changing[v]:
			copied := fmt.Sprint(generated.Prefix, "Copy", i)
			copies += copied + " := " + v.Name() + "; "
			role, pointer = "c", "&"+copied
		}
		roles += role
		pointers += ", " + pointer
	}
	for _, parameter := range l.TypeParams {
		roles += "t"
		pointers += ", (*" + parameter + ")(nil)"
	}
	position := l.Cell.Position(l.Start)
	position.Filename = manifest.LiteralFolder + "/" + position.Filename
	const prologue = " if %[1]s.Inspecting() { %s%[1]s.ReportCaptures(%[3]q, %q%s) }; "
	return []edit.Edit{
		edit.Replace(f.Draft.File.Offset(l.node.Pos()), "func", " "+edit.Directive(position)+"func"),
		edit.Insert(f.Draft.File.Offset(l.node.Body.Lbrace)+1,
			fmt.Sprintf(prologue, f.aliases.Name(persistPackage), copies, l.name(), roles, pointers)),
	}
}
