package resolve

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"sort"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"puzzlebook/internal/protocol/generated"
	"puzzlebook/kernel/internal/host/typename"
)

// A Draft is the cell's program as plain Go, type-checked. A saved variable is an ordinary one there, and nothing is saved or shown:
//
//	var _pbEarlier_n int                          the head
//	func _pbCell() {                              from Start
//		{ m := _pbEarlier_n + 1; _pbDefine(&m)
//		_pbFunc_Show(m) } }                       to End
//	func _pbDefine(any) {}                        the tail
type Draft struct {
	Source     string
	Start, End int
	File       *token.File
	Root       inspector.Cursor
	Pkg        *types.Package
	Info       *types.Info

	Aliases Aliases
	Saved   []SavedVar        // what the head declares
	Makers  map[string]string // the function that makes each saved function, where there can be one
	Shown   ast.Expr          // the last expression, or nil

	linked map[string]bool // the packages that it imports, and all that they do
	marks  []mark          // counted from Start
	idents map[site]inspector.Cursor
}

// A SavedVar stands for a variable that is read from a file.
type SavedVar struct {
	Ident, Name, Type string
	Latest            bool // Ident starts with LatestPrefix
}

// A site is an offset in the cell that a unit comes from.
type site struct {
	unit   *Unit
	offset int
}

// An Error is the type checker's, in users' code.
type Error struct {
	Offset  int
	Message string
	pos     token.Pos
}

// draft also fills in the Syntax and Errors of the units.
func (r *Resolution) draft() (*Draft, error) {
	w := &writer{Resolution: r, aliases: Aliases{}, saved: map[string]SavedVar{}, makers: map[string]string{}}
	for _, u := range r.Units {
		if u.Decl != nil {
			w.decl(u)
		} else if u.Func != "" {
			w.function(u)
		}
	}
	if r.Next.Decls["main"] == nil {
		w.body()
	}
	d := &Draft{Aliases: w.aliases, Makers: w.makers, marks: w.marks}

	var head string
	for _, ident := range slices.Sorted(maps.Keys(w.saved)) {
		// A variable whose type cannot be written is left undefined, which sets aside the code that uses it.
		// One whose type is not known yet has an invalid type, of which go/types says nothing where it is used.
		switch v := w.saved[ident]; {
		case r.CanName(v.Type):
			head += typename.Declare(ident, v.Type, w.aliases.Name)
			d.Saved = append(d.Saved, v)
		case v.Type == "" && v.Latest && r.scope.declares(v.Name):
			head += fmt.Sprintf("var %s %sUnknown\n", ident, generated.Prefix)
		}
	}
	header, paths := w.aliases.Header(r.Imports)
	d.Start = len(header) + len(head)
	d.End = d.Start + w.Len()
	d.Source = header + head + w.String() + fmt.Sprintf("func %s(any) {}\nfunc %s(...any) {}\n", DefineFunc, ShowFunc)
	if err := r.Packages.Load(paths...); err != nil {
		return nil, err
	}
	d.linked = map[string]bool{}
	for _, p := range r.Packages.last.Packages {
		d.linked[p.ImportPath] = true
	}
	return d, d.check(r.Packages.last)
}

func (d *Draft) check(importer types.Importer) error {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "main.go", d.Source, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	d.File, d.Root = files.File(file.FileStart), inspector.New([]*ast.File{file}).Root()
	d.Info = &types.Info{
		Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Instances: map[*ast.Ident]types.Instance{},
	}
	var found []types.Error
	config := types.Config{Importer: importer, FakeImportC: true, Error: func(err error) {
		if e, _ := errors.AsType[types.Error](err); !strings.HasPrefix(e.Msg, "\t") { // which goes on from the last
			found = append(found, e)
		}
	}}
	d.Pkg, _ = config.Check(typename.Main, files, []*ast.File{file}, d.Info) // Error has collected them

	d.idents = map[site]inspector.Cursor{}
	d.Root.Inspect(nil, func(c inspector.Cursor) bool {
		u := d.site(c.Node().Pos()).unit
		if u == nil {
			return true
		}
		u.Syntax = append(u.Syntax, c)
		if u.Statement != nil && u.Statement.Shown {
			d.Shown = c.Node().(ast.Expr)
		}
		for name := range c.Preorder((*ast.Ident)(nil)) {
			d.idents[d.site(name.Node().Pos())] = name
		}
		return false
	})
	d.assignErrors(found)
	return nil
}

// assignErrors gives the units their errors. That a name is unused may only follow
// from another error, so it counts only in the cell's own code, and where there is no other.
func (d *Draft) assignErrors(found []types.Error) {
	found = slices.DeleteFunc(found, func(e types.Error) bool {
		nothingToShow := d.Shown != nil && e.Pos == d.Shown.Pos() && d.Info.Types[d.Shown].IsVoid()
		return nothingToShow || d.site(e.Pos).unit == nil
	})
	isSure := func(e types.Error) bool {
		_, atDeclaration := d.Info.Defs[d.identAt(d.site(e.Pos))]
		return !e.Soft || !atDeclaration
	}
	onlyUnused := !slices.ContainsFunc(found, isSure)
	for _, e := range found {
		if at := d.site(e.Pos); isSure(e) || onlyUnused && at.unit.Own {
			at.unit.Errors = append(at.unit.Errors, Error{at.offset, Demangle(e.Msg), e.Pos})
		}
	}
}

// site returns the zero site in the kernel's own code.
func (d *Draft) site(pos token.Pos) site {
	at := int(pos) - d.File.Base() - d.Start
	i := sort.Search(len(d.marks), func(i int) bool { return d.marks[i].at > at }) - 1
	switch {
	case i < 0 || at >= d.End-d.Start:
		return site{}
	case d.marks[i].original:
		return site{d.marks[i].unit, d.marks[i].offset + at - d.marks[i].at}
	}
	return site{d.marks[i].unit, d.marks[i].offset}
}

// Offset returns the offset of a position in the cell that it comes from, or 0 in the kernel's own code.
func (d *Draft) Offset(pos token.Pos) int { return d.site(pos).offset }

// ObjectAt returns what the name at an offset of a unit declares or uses, or nil.
func (d *Draft) ObjectAt(u *Unit, offset int) types.Object {
	return d.Info.ObjectOf(d.identAt(site{u, offset}))
}

func (d *Draft) identAt(at site) *ast.Ident {
	if name, found := d.idents[at]; found {
		return name.Node().(*ast.Ident)
	}
	return nil
}

// OwnErrors returns the errors in the cell's own code, in order.
func (r *Resolution) OwnErrors() (all []Error) {
	for _, u := range r.Units {
		if u.Own {
			all = append(all, u.Errors...)
		}
	}
	slices.SortStableFunc(all, func(a, b Error) int { return a.Offset - b.Offset })
	return all
}

// Links reports whether the draft imports a package, itself or through another.
func (d *Draft) Links(path string) bool { return d.linked[path] }
