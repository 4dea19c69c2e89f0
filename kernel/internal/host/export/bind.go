package export

// This file learns what each name means, by type-checking a probe made of the pieces' own syntax trees.
// In its main, each declaring statement opens a block, so that it may declare a name again:
//
//	a := 1          { a := 1
//	a, b := 2, 3        { a := a; a, b := 2, 3      the copy of a lets Go's own rule assign to it
//	a := "text"             { a := "text" } } }
//
// The probe starts with no imports. Each name that turns out to be a package is respelled, and the
// probe is checked again, until nothing more is learnt. A function cannot see main's variables,
// so its uses of them stay undefined, and are bound by name at the end.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"
)

// A variable is declared by a cell, outside any function.
type variable struct {
	declared string // the name in the notebook
	by       *piece
	typ      types.Type

	// The plan.
	name    string
	global  bool      // it is declared outside main
	same    *variable // an earlier one that it is merged with, or nil
	read    bool
	written bool // after its declaration
}

// binding is what the probe has shown.
type binding struct {
	declaredIn map[string][]*piece // every declaration of a key
	variables  []*variable
	meaning    map[*ast.Ident]*variable
	packages   map[*ast.Ident]packageName
	pathOf     map[string]string // the package that each name last meant
	retired    map[string]bool   // the names that a variable has had to give up
	info       *types.Info
	complaints map[token.Pos]string
}

func (b *book) steps(yield func(*piece) bool) {
	for _, u := range b.cells {
		for _, p := range u.steps {
			if !yield(p) {
				return
			}
		}
	}
}

// pieces returns the declarations and the steps, cell by cell.
func (b *book) pieces() []*piece {
	all := slices.AppendSeq(slices.Clone(b.decls), b.steps)
	slices.SortStableFunc(all, func(x, y *piece) int { return x.number - y.number })
	return all
}

// spelled returns a name as the user wrote it. The probe may have respelled it.
func (p *piece) spelled(name *ast.Ident) string {
	spelling, _, _ := strings.Cut(name.Name, "#")
	if spelling == "_" { // perhaps a constant that was declared again
		rest := p.text[p.offset(name.Pos()):]
		return rest[:len(rest)-len(strings.TrimLeftFunc(rest, isNameRune))]
	}
	return spelling
}

func isNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func (b *book) bind() error {
	b.packages, b.pathOf, b.retired = map[*ast.Ident]packageName{}, map[string]string{}, map[string]bool{}
	for {
		if err := b.probe(); err != nil {
			return err
		}
		// Each lesson changes types further down, so the later kinds wait for the earlier.
		learnt := b.findPackages(b.isUndefined) || b.findPackages(b.lacksMember) || b.uncover() || b.findRefusedDefinition()
		if !learnt {
			b.bindFunctions()
			return nil
		}
	}
}

func (b *book) probe() error {
	b.variables, b.meaning, b.complaints = nil, map[*ast.Ident]*variable{}, map[token.Pos]string{}
	b.info = &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}}
	imports, paths := b.probeImports()
	file := &ast.File{Name: ast.NewIdent("main"), Decls: []ast.Decl{imports}}
	for _, p := range b.decls {
		if spec, ok := p.node.(*ast.TypeSpec); ok {
			file.Decls = append(file.Decls, &ast.GenDecl{Tok: token.TYPE, Specs: []ast.Spec{spec}})
		} else {
			file.Decls = append(file.Decls, p.node.(ast.Decl))
		}
	}
	file.Decls = append(file.Decls, &ast.FuncDecl{Name: ast.NewIdent("main"), Type: noResults(), Body: b.probeMain()})
	failures, err := b.check(b.files, []*ast.File{file}, paths, b.info)
	for _, failure := range failures {
		b.complaints[failure.Pos] += failure.Msg
	}
	objects := map[types.Object]*variable{}
	for name, v := range b.meaning {
		if object := b.info.Defs[name]; object != nil {
			objects[object], v.typ = v, object.Type()
		}
	}
	for name, object := range b.info.Uses {
		if v := objects[object]; v != nil {
			b.meaning[name] = v
		}
	}
	return err
}

func noResults() *ast.FuncType { return &ast.FuncType{Params: &ast.FieldList{}} }

// probeMain also makes the variables.
func (b *book) probeMain() *ast.BlockStmt {
	main := &ast.BlockStmt{}
	block := main
	for p := range b.steps {
		if len(p.names) > 0 {
			inner := &ast.BlockStmt{List: b.declare(p)}
			block.List, block = append(block.List, inner), inner
		}
		statement, _ := p.node.(ast.Stmt)
		switch node := p.node.(type) {
		case *ast.ValueSpec:
			statement = &ast.DeclStmt{Decl: &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{node}}}
		case *ast.BlockStmt:
			statement = &ast.ExprStmt{X: &ast.CallExpr{Fun: &ast.FuncLit{Type: noResults(), Body: node}}}
		}
		block.List = append(block.List, statement)
	}
	return main
}

// declare binds the names that a step declares, and returns the copies of those that it only assigns to.
func (b *book) declare(p *piece) (copies []ast.Stmt) {
	_, assigns := p.node.(*ast.AssignStmt)
	existing := func(name *ast.Ident) *variable {
		v := b.live(p.spelled(name), p.number)
		if v != nil && v.by.source() == p.source() { // a line that is run again declares what it did before
			return nil
		}
		return v
	}
	isNew := func(name *ast.Ident) bool { return name.Name != "_" && existing(name) == nil }
	assigns = assigns && !p.anew && slices.ContainsFunc(p.names, isNew)
	for _, name := range p.names {
		if name.Name == "_" {
			continue
		}
		v := existing(name)
		if v != nil && assigns {
			local, outer := ast.NewIdent(name.Name), ast.NewIdent(name.Name)
			copies = append(copies, &ast.AssignStmt{Lhs: []ast.Expr{local}, Tok: token.DEFINE, Rhs: []ast.Expr{outer}})
			b.meaning[local] = v
		} else {
			v = &variable{declared: p.spelled(name), by: p, typ: types.Typ[types.Invalid]}
			b.variables = append(b.variables, v)
		}
		b.meaning[name] = v
	}
	return copies
}

// live returns the variable that has a name at the end of a cell, of those made so far.
func (b *book) live(name string, cell int) *variable {
	for _, v := range slices.Backward(b.variables) {
		if v.declared == name && v.by.number <= cell {
			if b.declaredBetween(name, v.by.number, cell) {
				return nil
			}
			return v
		}
	}
	return nil
}

// findRefusedDefinition finds the first := whose value does not fit a name that exists. It declares the name again.
func (b *book) findRefusedDefinition() bool {
	for p := range b.steps {
		assigns := slices.ContainsFunc(p.names, func(name *ast.Ident) bool { return b.meaning[name] != nil && b.meaning[name].by != p })
		if !assigns {
			continue
		}
		for pos, complaint := range b.complaints {
			if p.node.Pos() <= pos && pos < p.node.End() && strings.Contains(complaint, "assignment") {
				p.anew = true
				return true
			}
		}
	}
	return false
}

// outerVariable returns the cell's variable that a name in a function stands for, or nil.
func (b *book) outerVariable(p *piece, name *ast.Ident) *variable {
	if _, isPackage := b.packages[name]; isPackage {
		return nil
	}
	if object := b.info.Uses[name]; object != nil {
		if v := b.live(name.Name, p.number-1); b.outer[name] && v != nil && !b.declaredBetween(name.Name, v.by.number, p.number) {
			return v
		}
		return nil
	}
	if !b.outer[name] && !b.isUndefinedName(name) {
		return nil
	}
	return b.live(name.Name, p.number)
}

func (b *book) isUndefinedName(name *ast.Ident) bool {
	return strings.Contains(b.complaints[name.Pos()], "undefined: "+name.Name)
}

func (b *book) bindFunctions() {
	for _, p := range b.decls {
		for name := range p.idents {
			if v := b.outerVariable(p, name); v != nil {
				b.meaning[name] = v
			}
		}
	}
}
