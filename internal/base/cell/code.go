package cell

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// Code is the Go in a cell.
type Code struct {
	Imports    []Import
	Decls      []*Decl
	Statements []Statement // outside any function and before %%
	Main       *Fragment   // the lines after %%, or nil
}

// A Fragment is a stretch of a cell's Go code.
type Fragment struct {
	Cell       *Cell
	Start, End int
	Refs       []Ref // in order of offset
}

// Slice returns the cell's Go code between two offsets.
func (f Fragment) Slice(start, end int) string { return f.Cell.code[start:end] }

// A Statement stands outside any function.
type Statement struct {
	Fragment
	Defines []Ref    // the names left of :=, but for blanks
	Assigns []string // the outer variables that it assigns to by name
	Aliases []string // the outer variables v of x := v, x := &v.field and the like
	Shown   bool     // it is the last expression of the cell, with no semicolon after it
	Hushed  bool     // it is an expression that Go would call unused, with a semicolon after it
}

// Parse reads the cell's Go code. An error is in the compiler's form. Beside it come
// the imports and declarations that could be made out, for code that is still being typed.
func (c *Cell) Parse() (*Code, error) {
	layers := c.Layers()
	code := &Code{}
	file, err := c.parseLayer("package main;", layers.Declarations, "")
	code.Imports, code.Decls = file.declarations()
	if err != nil {
		return code, err
	}
	if layers.HasStatements {
		if file, err = c.parseBody(layers.Statements); err != nil {
			return code, err
		}
		code.Statements = file.statements(!layers.HasMain)
	}
	if layers.HasMain {
		if file, err = c.parseBody(layers.Main); err != nil {
			return code, err
		}
		file.findRefs(nil)
		main := file.between(c.mainStart, len(c.code))
		code.Main = &main
	}
	return code, nil
}

// A layerFile is one of a cell's layers, parsed.
type layerFile struct {
	cell *Cell
	ast  *ast.File
	base int // the token.Pos of the cell's first byte
	refs []Ref
}

func (c *Cell) parseBody(layer string) (*layerFile, error) {
	file, err := c.parseLayer("package main;func _(){", layer, "\n}")
	if err == nil && len(file.ast.Decls) > 1 {
		err = c.Errorf(file.offset(file.ast.Decls[0].End())-1, "this } closes nothing")
	}
	return file, err
}

func (c *Cell) parseLayer(prefix, layer, suffix string) (*layerFile, error) {
	prefix += "\n"
	parsed, err := parser.ParseFile(token.NewFileSet(), "", prefix+layer+suffix, parser.ParseComments)
	file := &layerFile{cell: c, ast: parsed, base: int(parsed.FileStart) + len(prefix)}
	var list scanner.ErrorList
	if !errors.As(err, &list) {
		return file, err
	}
	// Only the first error is sure to be real. One past the end belongs to the last line of code.
	offset := min(list[0].Pos.Offset-len(prefix), len(strings.TrimRight(layer, " \t\r\n")))
	return file, c.Errorf(offset, "syntax error: %s%s", list[0].Msg, syntaxHints[list[0].Msg])
}

var syntaxHints = map[string]string{
	"expected 1 expression":              ". To show several values, use nb.Show(a, b)",
	"expected statement, found '%'":      ". A command must start its line, with no space before it",
	"expected statement, found 'import'": ". Imports go above %%",
}

func (f *layerFile) offset(pos token.Pos) int {
	return min(max(int(pos)-f.base, 0), len(f.cell.code))
}

func (f *layerFile) fragment(from, to token.Pos) Fragment {
	return f.between(f.offset(from), f.offset(to))
}

func (f *layerFile) between(start, end int) Fragment {
	end = max(start, end)
	byOffset := func(r Ref, offset int) int { return r.Offset - offset }
	first, _ := slices.BinarySearchFunc(f.refs, start, byOffset)
	last, _ := slices.BinarySearchFunc(f.refs, end, byOffset)
	return Fragment{Cell: f.cell, Start: start, End: end, Refs: f.refs[first:last:last]}
}

func (f *layerFile) statements(showLast bool) []Statement {
	list := f.ast.Decls[0].(*ast.FuncDecl).Body.List
	list = slices.DeleteFunc(slices.Clone(list), func(s ast.Stmt) bool {
		_, empty := s.(*ast.EmptyStmt)
		return empty
	})
	var definitions []*ast.AssignStmt
	for _, s := range list {
		if assign, ok := s.(*ast.AssignStmt); ok && assign.Tok == token.DEFINE {
			definitions = append(definitions, assign)
		}
	}
	f.findRefs(definitions)

	statements := make([]Statement, len(list))
	for i, s := range list {
		statement := Statement{Fragment: f.fragment(s.Pos(), s.End())}
		statement.Assigns = f.assigned(s, statement.Refs)
		switch s := s.(type) {
		case *ast.AssignStmt:
			for _, target := range s.Lhs {
				if name, ok := target.(*ast.Ident); ok && s.Tok == token.DEFINE && name.Name != "_" {
					statement.Defines = append(statement.Defines, Ref{Name: name.Name, Offset: f.offset(name.Pos())})
				}
			}
			for _, value := range s.Rhs {
				statement.Aliases = append(statement.Aliases, aliased(value))
			}
		case *ast.ExprStmt:
			hushed := strings.HasPrefix(strings.TrimLeft(f.cell.code[statement.End:], " \t"), ";")
			statement.Shown = showLast && i == len(list)-1 && !hushed && !isPrint(s.X)
			_, isCall := ast.Unparen(s.X).(*ast.CallExpr)
			statement.Hushed = hushed && !isCall
		}
		statements[i] = statement
	}
	return statements
}

// assigned returns the names among refs that a statement assigns to.
func (f *layerFile) assigned(statement ast.Stmt, refs []Ref) []string {
	var names []string
	ast.Inspect(statement, func(node ast.Node) bool {
		var targets []ast.Expr
		switch node := node.(type) {
		case *ast.AssignStmt:
			targets = node.Lhs
		case *ast.IncDecStmt:
			targets = []ast.Expr{node.X}
		}
		for _, target := range targets {
			if i := slices.IndexFunc(refs, func(r Ref) bool { return r.Offset == f.offset(target.Pos()) }); i >= 0 {
				names = append(names, refs[i].Name)
			}
		}
		return true
	})
	return names
}

// aliased returns the name of the variable whose memory an expression may refer to, or "".
func aliased(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.UnaryExpr:
		return aliased(expr.X)
	case *ast.SelectorExpr:
		return aliased(expr.X)
	case *ast.IndexExpr:
		return aliased(expr.X)
	case *ast.SliceExpr:
		return aliased(expr.X)
	}
	return ""
}

// isPrint spots fmt.Println and its kin, whose count of bytes nobody wants to see.
func isPrint(expr ast.Expr) bool {
	call, ok := expr.(*ast.CallExpr)
	if !ok {
		return false
	}
	function, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	pkg, ok := function.X.(*ast.Ident)
	name := function.Sel.Name
	return ok && pkg.Name == "fmt" && (strings.HasPrefix(name, "Print") || strings.HasPrefix(name, "Fprint"))
}
