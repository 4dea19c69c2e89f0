package program

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"strings"
)

// A probe is a draft of the program, type-checked to learn what the real one must spell out.
// Its errors are hints, not verdicts: only the compiler sees cgo and the other files in the build folder.
type probe struct {
	file   *ast.File
	pkg    *types.Package
	info   types.Info
	faults []fault
	names  map[site]*ast.Ident // the identifiers in users' code

	marks []mark
	body  token.Pos // where the marks count from
}

// A fault is an error of the type checker, in users' code.
type fault struct {
	site
	message string
}

// A mark says where the text that starts at an offset of the writer's body comes from.
type mark struct {
	at int
	site
	verbatim bool
}

func (c *composer) probe() (*probe, error) {
	w := c.write(true)
	importer, err := c.options.Load(c.ctx, slices.Concat(w.paths(), c.likelyImports())) // in one go, which is quicker
	if err != nil {
		return nil, err
	}
	p := &probe{marks: w.marks, names: map[site]*ast.Ident{}, info: types.Info{
		Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Instances: map[*ast.Ident]types.Instance{},
	}}
	files, source := token.NewFileSet(), w.source()
	if p.file, err = parser.ParseFile(files, "main.go", source, parser.SkipObjectResolution); err != nil {
		return nil, err
	}
	p.body = p.file.FileStart + token.Pos(len(source)-w.body.Len())
	config := types.Config{Importer: importer, FakeImportC: true, Error: p.addFault}
	p.pkg, _ = config.Check(mainPath, files, []*ast.File{p.file}, &p.info) // addFault has collected them
	for node := range ast.Preorder(p.file) {
		if name, ok := node.(*ast.Ident); ok && p.names[p.site(name.Pos())] == nil {
			p.names[p.site(name.Pos())] = name
		}
	}
	return p, nil
}

func (p *probe) addFault(err error) {
	found, _ := errors.AsType[types.Error](err)
	at := p.site(found.Pos)
	if at.piece != (piece{}) && !strings.HasPrefix(found.Msg, "\t") && !strings.Contains(found.Msg, "and not used") {
		p.faults = append(p.faults, fault{at, Demangle(found.Msg)})
	}
}

// site returns the zero site for generated code.
func (p *probe) site(pos token.Pos) site {
	at := int(pos - p.body)
	i := sort.Search(len(p.marks), func(i int) bool { return p.marks[i].at > at }) - 1
	if i < 0 {
		return site{}
	}
	found := p.marks[i].site
	if p.marks[i].verbatim {
		found.offset += at - p.marks[i].at
	}
	return found
}

// end returns the offset in its cell just past a node of users' code that ends in a bracket.
func (p *probe) end(node ast.Node) int { return p.site(node.End()-1).offset + 1 }

// objectAt returns what the name at a site declares or uses, or nil.
func (p *probe) objectAt(at site) types.Object { return p.info.ObjectOf(p.names[at]) }

// faultAt returns the first error at a site, or "".
func (p *probe) faultAt(at site) string {
	for _, f := range p.faults {
		if f.site == at {
			return f.message
		}
	}
	return ""
}

func (p *probe) shown() (last types.TypeAndValue) {
	for node := range ast.Preorder(p.file) {
		if call, ok := node.(*ast.CallExpr); ok && isShow(call) {
			last = p.info.Types[call.Args[0]]
		}
	}
	return last
}

func isShow(call *ast.CallExpr) bool {
	function, ok := call.Fun.(*ast.Ident)
	return ok && function.Name == probeShow
}

func isValid(object types.Object) bool {
	return object != nil && object.Type() != nil && !strings.Contains(object.Type().String(), "invalid type")
}
