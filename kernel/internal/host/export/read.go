package export

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
)

// A unit is a cell, cut into pieces.
type unit struct {
	number   int // among the code cells, from 1
	text     string
	prose    string // Markdown, as a comment
	closing  string // comments that no piece follows
	leftOut  string // why its statements are only a comment
	commands []command

	imports []*ast.ImportSpec
	decls   []*piece
	steps   []*piece // what main does, in order

	hasStatements bool // outside any function
	isTest        bool
	args          []string

	// The plan.
	wrapped  bool     // it runs in a function literal, where defer and return end with it
	ownFlags bool     // it starts with a new set of flags, and parses its arguments
	resets   []*piece // the var declarations that start anew before it
}

// A piece is a declaration, a statement, or the body of a cell's %% or main.
type piece struct {
	*unit
	text       string // of its cell
	node       ast.Node
	base       token.Pos // of the cell's first byte, in the layer that node is from
	start, end int
	keyword    string // "var " or "type ", which a spec lacks

	above, beside string // comments
	spaced        bool   // an empty line stands above it

	names  []*ast.Ident // that it declares
	anew   bool         // Go would refuse this := if it assigned to the names that exist
	isBody bool
}

func (p *piece) offset(pos token.Pos) int { return int(pos - p.base) }

func (p *piece) idents(yield func(*ast.Ident) bool) {
	for node := range ast.Preorder(p.node) {
		if name, ok := node.(*ast.Ident); ok && !yield(name) {
			return
		}
	}
}

func (j *job) read() *book {
	b := &book{job: j, files: token.NewFileSet(), outer: map[*ast.Ident]bool{}}
	number := 0
	for _, c := range j.notebook.Cells {
		if c.Markdown {
			b.cells = append(b.cells, &unit{prose: proseComment(c.Text)})
			continue
		}
		number++
		b.cells = append(b.cells, b.readCell(number, c))
	}
	b.chooseDecls()
	return b
}

func (b *book) readCell(number int, from Cell) *unit {
	c := cell.New(number, strings.ReplaceAll(from.Text, "\r\n", "\n")).ExpandTimeit("runtime.KeepAlive", func(body cell.Timed) string {
		const loop = "fmt.Println(testing.Benchmark(func(bench *testing.B) {\nfor bench.Loop() {\n%s%s%s\n}\n}))"
		return fmt.Sprintf(loop, body.Before, body.Statement, body.After)
	})
	u := &unit{number: number, text: c.Text}
	reason := from.LeftOut
	if reason == "" {
		if err := errors.Join(b.readGo(u, c), b.readCommands(u, c)); err != nil {
			reason, _, _ = strings.Cut(err.Error(), "\n")
		}
	}
	if reason != "" {
		u = &unit{number: number, text: c.Text, leftOut: fmt.Sprintf("Cell %d is left out: %s.", number, reason)}
	} else if reason := b.broken[place{number, statementsOffset}]; reason != "" {
		u.steps = nil
		u.leftOut = fmt.Sprintf("The statements of cell %d are left out, as they do not compile: %s.", number, oneLine(reason))
	}
	if u.leftOut != "" {
		b.note(number, "%s", u.leftOut)
	}
	return u
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

const bodyPrefix = "package main;func _(){"

// A layer is a cell's declarations, its statements or the body of its %%, parsed.
type layer struct {
	*ast.File
	unit *unit
	base token.Pos
}

func (b *book) parse(u *unit, prefix, text, suffix string) (layer, error) {
	prefix += "\n"
	file, err := parser.ParseFile(b.files, "", prefix+text+suffix, parser.ParseComments)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		err = fmt.Errorf("line %d has a syntax error: %s", min(list[0].Pos.Line-1, strings.Count(text, "\n")+1), list[0].Msg)
	} else if suffix != "" && len(file.Decls) > 1 {
		err = errors.New("it has a } that closes nothing")
	}
	return layer{file, u, file.FileStart + token.Pos(len(prefix))}, err
}

func (l layer) body() *ast.BlockStmt { return l.Decls[0].(*ast.FuncDecl).Body }

func (l layer) piece(node ast.Node, keyword string, names ...*ast.Ident) *piece {
	start, end := int(node.Pos()-l.base), int(node.End()-l.base)
	return &piece{unit: l.unit, text: l.unit.text, node: node, base: l.base, start: start, end: end, keyword: keyword, names: names}
}

// bodyPiece is what stands between a block's braces.
func (l layer) bodyPiece(block *ast.BlockStmt, start int) *piece {
	p := l.piece(block, "")
	p.start, p.end, p.isBody = start, min(p.end-1, len(l.unit.text)), true
	return p
}

func (b *book) readGo(u *unit, c *cell.Cell) error {
	layers := c.Layers()
	top, badDecls := b.parse(u, "package main;", layers.Declarations, "")
	loose, badStatements := b.parse(u, bodyPrefix, layers.Statements, "\n}")
	main, badMain := b.parse(u, bodyPrefix, layers.Main, "\n}")
	if err := errors.Join(badDecls, badStatements, badMain); err != nil {
		return err
	}
	b.markOuter(top.File)
	var bodies []*piece
	for _, decl := range top.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok && function.Recv == nil && function.Name.Name == "main" && function.Body != nil {
			bodies = append(bodies, top.bodyPiece(function.Body, int(function.Body.Lbrace-top.base)+1))
		} else {
			top.addDecl(decl)
		}
	}
	for _, statement := range loose.body().List {
		loose.addStatement(statement)
	}
	slices.SortStableFunc(u.steps, func(x, y *piece) int { return x.start - y.start })
	u.attachComments(bodies, top, loose)
	if !u.hasStatements {
		u.steps = initialisationOrder(u.steps)
	}
	if layers.HasMain {
		bodies = append(bodies, main.bodyPiece(main.body(), len(layers.Statements)))
	}
	u.steps = append(u.steps, bodies...)
	return nil
}

// markOuter records the names in declarations that no function declares. The parser knows them
// all, where the type checker passes over some of what follows an undefined name.
// It cannot resolve the keys of literals, which are left to the type checker.
func (b *book) markOuter(file *ast.File) {
	for _, name := range file.Unresolved {
		b.outer[name] = true
	}
	for node := range ast.Preorder(file) {
		if name, ok := node.(*ast.Ident); ok && name.Obj != nil && name.Obj.Kind == ast.Var {
			b.outer[name] = file.Scope.Lookup(name.Name) == name.Obj
		}
	}
}

func (l layer) addDecl(decl ast.Decl) {
	u := l.unit
	if function, ok := decl.(*ast.FuncDecl); ok {
		u.decls = append(u.decls, l.piece(function, "", function.Name))
		return
	}
	group := decl.(*ast.GenDecl)
	var constants []*ast.Ident
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.ImportSpec:
			if spec.Doc == nil {
				spec.Doc = group.Doc // cgo's preamble
			}
			u.imports = append(u.imports, spec)
		case *ast.TypeSpec:
			u.decls = append(u.decls, l.piece(spec, "type ", spec.Name))
		case *ast.ValueSpec:
			p := l.piece(spec, "var ", spec.Names...)
			if group.Tok == token.CONST {
				constants = append(constants, spec.Names...)
			} else if !slices.ContainsFunc(u.steps, func(other *piece) bool { return other.start == p.start }) {
				u.steps = append(u.steps, p)
			}
		}
	}
	if constants != nil { // a block stays whole, because iota counts its lines
		u.decls = append(u.decls, l.piece(group, "", constants...))
	}
}

func (l layer) addStatement(statement ast.Stmt) {
	p := l.piece(statement, "")
	switch statement := statement.(type) {
	case *ast.EmptyStmt:
		return
	case *ast.DeclStmt:
		l.addDecl(statement.Decl)
		return
	case *ast.ExprStmt:
		if types.ExprString(statement.X) == "main()" { // its body runs once, after the cell's statements
			return
		}
	case *ast.AssignStmt:
		for _, target := range statement.Lhs {
			if name, ok := target.(*ast.Ident); ok && statement.Tok == token.DEFINE {
				p.names = append(p.names, name)
			}
		}
	}
	l.unit.steps, l.unit.hasStatements = append(l.unit.steps, p), true
}

// initialisationOrder puts each of a cell's var declarations after those that it names, as Go does outside functions.
func initialisationOrder(specs []*piece) (ordered []*piece) {
	seen := map[*piece]bool{}
	var visit func(p *piece)
	visit = func(p *piece) {
		if seen[p] {
			return
		}
		seen[p] = true
		for used := range p.idents {
			for _, other := range specs {
				if slices.ContainsFunc(other.names, func(name *ast.Ident) bool { return name.Name == used.Name && name.Name != "_" }) {
					visit(other)
				}
			}
		}
		ordered = append(ordered, p)
	}
	for _, p := range specs {
		visit(p)
	}
	return ordered
}
