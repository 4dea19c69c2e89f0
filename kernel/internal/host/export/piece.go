package export

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"puzzlebook/internal/cell"
	"puzzlebook/kernel/internal/host/resolve"
	"puzzlebook/kernel/internal/host/state"
	"puzzlebook/kernel/internal/host/typename"
)

type pieceKind int

const (
	declaration pieceKind = iota // of a constant, type or function
	varDecl                      // outside statements
	statement
	body // the lines after %%, or those of func main
)

// A piece is a unit of a cell's own code, with what writing it takes.
type piece struct {
	cell    *section
	kind    pieceKind
	decl    *state.Decl // nil in a statement, and in the lines after %%
	parts   []cell.Part
	names   map[int]name // by offset
	leftOut string       // why a declaration is not written

	above, beside string // comments
	spaced        bool   // an empty line stands above it

	// Of := and var.
	declares []*variable
	targets  []int // the offset of each name on the left
	values   int   // where the right side starts, or 0 if there is none
	inert    bool  // its value is the same whenever it is worked out, and working it out does nothing else
	prints   bool
	reaches  map[*piece]bool // the var declarations that it may use

	shows     display   // its value
	needsFunc bool      // it has a defer, a return or a label, all of which end with its cell
	closes    *variable // f, if it is defer f.Close() of a file, which the notebook keeps open for later cells
	hasLocals bool      // it is a body that declares names
}

// A name is an identifier in a piece that no function declares.
type name struct {
	cell.Ref
	variable      *variable
	reads, writes bool
	holds         bool        // a pointer or a statement's closure may hold on to this very variable
	late          bool        // in a var, it is read after the var's cell, and means whichever variable has the name then
	pkg           packageName // that it stands for, or comes from by a dot import
	builtin       bool
	changed       bool // a note has said that it came to mean another kind of thing
}

// A variable is declared by a cell, outside any function.
type variable struct {
	declared string // the name in the notebook
	by       *piece
	typ      string // as package typename spells it
	zero     string // its zero value, or "" for that of a struct or an array
	isPlain  bool   // it is a number, a string or an error, which only an assignment changes
	isFunc   bool
	replaced bool // its name is declared again
}

type display int

const (
	hidden display = iota
	asText
	asFailure // if it is not nil
	asPicture
)

func newPiece(s *section, r *resolve.Resolution, u *resolve.Unit) *piece {
	p := &piece{cell: s, decl: u.Decl, names: map[int]name{}, parts: []cell.Part{{Fragment: u.Fragments[0]}}}
	var nodes []ast.Node
	for _, c := range u.Syntax {
		nodes = append(nodes, c.Node())
	}
	switch {
	case u.Statement != nil:
		p.kind = statement
		switch {
		case u.Statement.Var:
			p.parts[0].Before = "var "
		case u.Hushed:
			p.parts[0].Before = "_ = "
		case u.Statement.Shown:
			p.shows = displayOf(r.Draft.Info.Types[r.Draft.Shown])
		}
	case u.Decl == nil:
		p.kind = body
	case u.Decl.Kind == token.VAR:
		p.kind, p.parts = varDecl, slices.Concat([]cell.Part{{Before: "var ", Fragment: u.Fragments[0]}}, u.Decl.Parts[1:])
	case u.Decl.Kind == token.TYPE:
		p.parts[0].Before = "type "
	case u.Decl.Kind == token.FUNC && u.Decl.Name() == "main" && nodes[0].(*ast.FuncDecl).Body != nil:
		block := nodes[0].(*ast.FuncDecl).Body
		p.kind, p.parts[0].Start, p.parts[0].End, nodes = body, r.Draft.Offset(block.Lbrace)+1, r.Draft.Offset(block.Rbrace), nil
		for _, s := range block.List {
			nodes = append(nodes, s)
		}
	}
	if p.kind == declaration {
		return p
	}
	p.needsFunc = slices.ContainsFunc(nodes, needsFunc)
	if p.kind == body {
		p.hasLocals = slices.ContainsFunc(nodes, func(node ast.Node) bool {
			_, isDecl := node.(*ast.DeclStmt)
			targets, _ := sides(node)
			return isDecl || targets != nil
		})
		return p
	}

	targets, values := sides(nodes[0])
	if len(values) > 0 {
		p.values = r.Draft.Offset(values[0].Pos())
	}
	for _, target := range targets {
		offset := r.Draft.Offset(target.Pos())
		p.targets = append(p.targets, offset)
		isHere := func(ref cell.Ref) bool { return ref.Offset == offset && ref.Name != "_" }
		declared := u.Declares
		if u.Decl != nil {
			declared = u.Decl.Names
		}
		if i := slices.IndexFunc(declared, isHere); i >= 0 {
			v := newVariable(declared[i].Name, p, r.Draft.Info.TypeOf(target))
			p.declares, p.names[offset] = append(p.declares, v), name{Ref: declared[i], variable: v}
		}
	}
	p.inert = p.parts[0].Before == "var " && !callsAnything(r.Draft.Info, nodes[0])
	return p
}

func (p *piece) start() int { return p.parts[0].Start }
func (p *piece) end() int   { return p.parts[len(p.parts)-1].End }

func (p *piece) uses(path, member string) bool {
	for _, n := range p.names {
		if n.pkg.path == path && (member == "" || n.Selector == member) {
			return true
		}
	}
	return false
}

// storesBesides reports whether a piece sets another variable than v, with room for a pointer or a closure.
func (p *piece) storesBesides(v *variable) bool {
	for _, n := range p.names {
		if n.writes && n.variable != v && !n.variable.isPlain {
			return true
		}
	}
	return false
}

// sides returns those of a := or of a line of var.
func sides(node ast.Node) (targets, values []ast.Expr) {
	switch node := node.(type) {
	case *ast.AssignStmt:
		if node.Tok == token.DEFINE {
			return node.Lhs, node.Rhs
		}
	case *ast.ValueSpec:
		for _, name := range node.Names {
			targets = append(targets, name)
		}
		return targets, node.Values
	}
	return nil, nil
}

var errorType = types.Universe.Lookup("error").Type()

func newVariable(declared string, by *piece, t types.Type) *variable {
	v := &variable{declared: declared, by: by, typ: "any", zero: "nil"}
	if !typename.Valid(t) { // it comes from C
		return v
	}
	_, isBasic := types.Unalias(t).(*types.Basic)
	v.typ, v.isPlain = cmp.Or(typename.OfVar(t), typename.Of(t)), isBasic || types.Identical(t, errorType)
	switch t := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		v.zero = ""
	case *types.Signature:
		v.isFunc = true
	case *types.Basic:
		switch {
		case t.Info()&types.IsString != 0:
			v.zero = `""`
		case t.Info()&types.IsBoolean != 0:
			v.zero = "false"
		case t.Info()&types.IsNumeric != 0:
			v.zero = "0"
		}
	}
	return v
}

func displayOf(value types.TypeAndValue) display {
	switch basic, isBasic := types.Unalias(value.Type).(*types.Basic); {
	case value.Type == nil || value.IsVoid():
		return hidden
	case isBasic && basic.Kind() != types.UnsafePointer:
		return asText
	case types.Identical(value.Type, errorType):
		return asFailure
	}
	return asPicture
}

// outsideLiterals reports whether a test holds for any node that runs with the code, and not in a function literal.
func outsideLiterals(code ast.Node, test func(ast.Node) bool) (found bool) {
	ast.Inspect(code, func(node ast.Node) bool {
		_, isLiteral := node.(*ast.FuncLit)
		found = found || test(node)
		return !isLiteral
	})
	return found
}

func needsFunc(code ast.Node) bool {
	return outsideLiterals(code, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.DeferStmt, *ast.ReturnStmt, *ast.LabeledStmt:
			return true
		}
		return false
	})
}

// callsAnything passes over conversions, builtins, and the usual makers of package-level values.
func callsAnything(info *types.Info, code ast.Node) bool {
	return outsideLiterals(code, func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		if !ok || info.Types[call.Fun].IsType() || info.Types[call.Fun].IsBuiltin() {
			return false
		}
		callee := typeutil.StaticCallee(info, call)
		return callee == nil || callee.FullName() != "errors.New" && callee.FullName() != "regexp.MustCompile"
	})
}

// access says what the code does with a variable where it names it.
func access(ident inspector.Cursor) (reads, writes bool) {
	kind, _ := ident.ParentEdge()
	switch parent := ident.Parent().Node().(type) {
	case *ast.ParenExpr:
		return access(ident.Parent())
	case *ast.AssignStmt:
		writes = kind == edge.AssignStmt_Lhs
		return !writes || parent.Tok != token.ASSIGN && parent.Tok != token.DEFINE, writes
	case *ast.IncDecStmt:
		return true, true
	case *ast.UnaryExpr:
		return true, parent.Op == token.AND
	}
	writes = kind == edge.RangeStmt_Key || kind == edge.RangeStmt_Value || kind == edge.ValueSpec_Names
	return !writes, writes
}
