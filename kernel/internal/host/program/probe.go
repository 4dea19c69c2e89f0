package program

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"puzzlebook/internal/base/cell"
)

// A probe is a first draft of the program, type-checked to learn what the real one must spell out.
type probe struct {
	files  *token.FileSet
	file   *ast.File
	info   types.Info
	errors []types.Error
}

func (c *composer) probe() (*probe, error) {
	w := c.write(true)
	importer, err := c.options.Load(c.ctx, w.paths())
	if err != nil {
		return nil, err
	}
	p := &probe{files: token.NewFileSet(), info: types.Info{Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}}}
	if p.file, err = parser.ParseFile(p.files, "main.go", w.source(), parser.SkipObjectResolution); err != nil {
		return nil, err
	}
	config := types.Config{Importer: importer, FakeImportC: true, Error: func(err error) {
		if found, ok := errors.AsType[types.Error](err); ok {
			p.errors = append(p.errors, found)
		}
	}}
	_, _ = config.Check(mainPath, p.files, []*ast.File{p.file}, &p.info) // Error has collected them
	return p, nil
}

// byPlace keys the objects of identifiers by where the line directives put them.
func (p *probe) byPlace(objects map[*ast.Ident]types.Object) map[string]types.Object {
	places := make(map[string]types.Object, len(objects))
	for name, object := range objects {
		places[p.files.Position(name.Pos()).String()] = object
	}
	return places
}

// findFields tells the field x in Point{x: 1} from the kept value x in map[int]int{x: 1}.
func (c *composer) findFields() error {
	if !c.hasDoubtfulKeys() {
		return nil
	}
	p, err := c.probe()
	if err != nil {
		return err
	}
	uses, fields := p.byPlace(p.info.Uses), map[int]bool{}
	c.eachRef(func(in cell.Fragment, ref cell.Ref, _ binding) {
		if used, ok := uses[in.Cell.Position(ref.Offset).String()].(*types.Var); ok && in.Cell == c.cell {
			fields[ref.Offset] = used.IsField()
		}
	})
	c.fields = fields
	return c.bind()
}

// findTypes learns the type of each :=, and whether the last expression has a value.
func (c *composer) findTypes() error {
	statements := c.code.Statements
	if len(c.firstDefinition) == 0 && (len(statements) == 0 || !statements[len(statements)-1].Shown) {
		return nil
	}
	p, err := c.probe()
	if err != nil {
		return err
	}
	c.lastIsVoid, c.lastType = p.shown().IsVoid(), p.shown().Type
	defs := p.byPlace(p.info.Defs)
	for _, statement := range statements {
		for _, name := range statement.Defines {
			object := defs[c.cell.Position(name.Offset).String()]
			if object == nil || strings.Contains(object.Type().String(), "invalid type") {
				return p.complaints(c.cell.Errorf(name.Offset, "the type of %s depends on a var that uses this cell's own values: split the cell in two", name.Name))
			}
			c.definitions = append(c.definitions, newDefinition(name.Name, object.Type()))
		}
	}
	return nil
}

func newDefinition(name string, t types.Type) definition {
	d := definition{name: name, typ: types.TypeString(t, (*types.Package).Path)}
	if slices.ContainsFunc(qualifiedNames(d.typ), func(q qualified) bool { return !q.visible() }) {
		d.unusable = fmt.Sprintf("its type %s is not exported, so no later cell can name it. "+
			"Convert it to an exported type or an interface, or declare it with var", shortSpelling(d.typ))
	}
	return d
}

func (p *probe) shown() (last types.TypeAndValue) {
	ast.Inspect(p.file, func(node ast.Node) bool {
		if call, ok := node.(*ast.CallExpr); ok {
			if function, ok := call.Fun.(*ast.Ident); ok && function.Name == probeShow {
				last = p.info.Types[call.Args[0]]
			}
		}
		return true
	})
	return last
}

// complaints returns the errors that the real program would have too, or else the fallback.
func (p *probe) complaints(fallback error) error {
	var genuine []error
	for _, err := range p.errors {
		if !err.Soft && !strings.Contains(err.Msg, "undefined: "+latestPrefix) {
			genuine = append(genuine, err)
		}
	}
	if len(genuine) == 0 {
		return fallback
	}
	return errors.Join(genuine...)
}
