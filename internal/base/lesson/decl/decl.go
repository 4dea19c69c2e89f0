// Package decl collects the top-level declarations of Go cells, and tells which of them a function needs.
package decl

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A Decl is one declaration.
type Decl struct {
	Names  []string // a method is "Type.Method", and an import is the name by which code uses it
	Source string
	Import string // the path, if this is an import
	// Uses holds what the declaration takes from outside itself: "name" for an identifier, ".Name" for
	// a field or method, "pkg.Name" for a selection from an outside name, and CommaOK.
	Uses map[string]bool
}

// CommaOK is the use of a map look-up that asks whether the key is there.
const CommaOK = ", ok"

// A Program is the declarations of a series of cells. The zero value is empty.
type Program struct{ decls []*Decl }

// Add takes in a cell, whose declarations replace earlier ones of the same name.
// It returns the first syntax error, having taken all that did parse.
func (p *Program) Add(cell string) error {
	var first error
	for _, chunk := range split(cell) {
		source, ok := asDeclaration(chunk)
		if !ok {
			continue
		}
		decls, err := parse(source)
		if first == nil {
			first = err
		}
		for _, d := range decls {
			p.decls = append(slices.DeleteFunc(p.decls, d.replaces), d)
		}
	}
	return first
}

func (d *Decl) replaces(old *Decl) bool {
	return slices.ContainsFunc(d.Names, func(name string) bool {
		return name != "_" && name != "." && slices.Contains(old.Names, name)
	})
}

// Declares reports whether the program declares a name.
func (p *Program) Declares(name string) bool {
	return slices.ContainsFunc(p.decls, func(d *Decl) bool { return slices.Contains(d.Names, name) })
}

// Needed returns the declarations that the roots need, in the program's order. A root is
// written like an entry of Decl.Uses, or is a method's name. The names in skip are not followed.
func (p *Program) Needed(roots, skip []string) []*Decl {
	used := map[string]bool{}
	// The standard library calls these methods without the notebook naming them.
	for _, name := range slices.Concat(roots, strings.Fields(".String .Error .Len .Less .Swap .Push .Pop .Read .Write")) {
		used[name] = true
	}
	taken := map[*Decl]bool{}
	for before := -1; before != len(taken); {
		before = len(taken)
		for _, d := range p.decls {
			if taken[d] || slices.Contains(skip, d.Names[0]) || !d.wanted(used) && !d.prepares(taken) {
				continue
			}
			taken[d] = true
			for name := range d.Uses {
				used[name] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(p.decls), func(d *Decl) bool { return !taken[d] })
}

func (d *Decl) wanted(used map[string]bool) bool {
	return slices.ContainsFunc(d.Names, func(name string) bool {
		receiver, method, _ := strings.Cut(name, ".")
		return name != "_" && used[name] || used[receiver] && used["."+method] || name == "."
	})
}

// prepares reports whether d is an init function that touches one of the variables.
func (d *Decl) prepares(taken map[*Decl]bool) bool {
	if d.Names[0] != "init" && !strings.HasPrefix(d.Names[0], "init_") {
		return false
	}
	for other := range taken {
		if strings.HasPrefix(other.Source, "var ") && other.wanted(d.Uses) {
			return true
		}
	}
	return false
}

func parse(source string) ([]*Decl, error) {
	opening, _, _ := strings.Cut(source, "\n")
	source = "package p\n" + source
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, fmt.Errorf("syntax error in %.28s…: %s", opening, list[0].Msg)
	}
	text := func(n ast.Node) string { return source[n.Pos()-file.FileStart : n.End()-file.FileStart] }
	var decls []*Decl
	for _, node := range file.Decls {
		switch node := node.(type) {
		case *ast.FuncDecl:
			decls = append(decls, &Decl{Names: []string{funcName(node)}, Source: text(node), Uses: uses(node)})
		case *ast.GenDecl:
			group := &Decl{Source: text(node), Uses: uses(node)}
			var singles []*Decl
			for _, spec := range node.Specs {
				d := specDecl(spec)
				d.Source = node.Tok.String() + " " + text(spec)
				singles, group.Names = append(singles, d), append(group.Names, d.Names...)
			}
			if node.Tok == token.CONST && len(singles) > 1 && (group.Uses["iota"] || slices.ContainsFunc(node.Specs, hasNoValue)) {
				singles = []*Decl{group}
			}
			decls = append(decls, singles...)
		}
	}
	return decls, nil
}

func hasNoValue(spec ast.Spec) bool { return len(spec.(*ast.ValueSpec).Values) == 0 }

func specDecl(spec ast.Spec) *Decl {
	d := &Decl{Uses: uses(spec)}
	switch spec := spec.(type) {
	case *ast.ImportSpec:
		d.Import, _ = strconv.Unquote(spec.Path.Value) // the parser has checked the quotes
		d.Names, d.Uses = []string{path.Base(strings.TrimSuffix(d.Import, "/v2"))}, nil
		if spec.Name != nil {
			d.Names[0] = spec.Name.Name
		}
	case *ast.TypeSpec:
		d.Names = []string{spec.Name.Name}
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			d.Names = append(d.Names, name.Name)
		}
	}
	return d
}

func funcName(f *ast.FuncDecl) string {
	if f.Recv != nil && len(f.Recv.List) > 0 {
		for node := range ast.Preorder(f.Recv.List[0].Type) {
			if receiver, ok := node.(*ast.Ident); ok {
				return receiver.Name + "." + f.Name.Name
			}
		}
	}
	return f.Name.Name
}

func uses(root ast.Node) map[string]bool {
	found := map[string]bool{}
	notFree := map[*ast.Ident]bool{}
	// The parser's own resolution tells local names from outside ones, with no need for the code to compile.
	free := func(id *ast.Ident) bool { return id.Obj == nil && !notFree[id] }
	for node := range ast.Preorder(root) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			notFree[node.Name] = true
		case *ast.InterfaceType:
			for _, method := range node.Methods.List {
				for _, name := range method.Names {
					found["."+name.Name] = true
				}
			}
		case *ast.SelectorExpr:
			notFree[node.Sel], found["."+node.Sel.Name] = true, true
			if x, ok := node.X.(*ast.Ident); ok && free(x) {
				found[x.Name+"."+node.Sel.Name] = true
			}
		case *ast.AssignStmt:
			if _, indexed := node.Rhs[0].(*ast.IndexExpr); indexed && len(node.Lhs) == 2 && len(node.Rhs) == 1 {
				found[CommaOK] = true
			}
		case *ast.Ident:
			if free(node) {
				found[node.Name] = true
			}
		}
	}
	return found
}

// Uses returns, sorted, all that the declarations take from outside themselves. What
// comes from a package that they import is named by its path, as "container/heap.Push".
func Uses(decls []*Decl) []string {
	imports := map[string]string{}
	for _, d := range decls {
		if d.Import != "" {
			imports[d.Names[0]] = d.Import
		}
	}
	var all []string
	for _, d := range decls {
		for use := range d.Uses {
			name, member, _ := strings.Cut(use, ".")
			switch {
			case imports[name] != "" && member != "":
				use = imports[name] + "." + member
			case imports["."] != "" && token.IsExported(use):
				use = imports["."] + "." + use
			}
			all = append(all, use)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
