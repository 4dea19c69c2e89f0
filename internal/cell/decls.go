package cell

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An Import is one imported package.
type Import struct {
	Alias    string // as written: "", ".", "_" or a name
	Path     string
	Preamble string // the comment above import "C"
	Cell     *Cell  // nil if the kernel added the import
	Offset   int
}

// A Decl is a declaration that is remembered and replaced as one.
type Decl struct {
	Kind  token.Token // CONST, TYPE, VAR or FUNC
	Names []Ref       // a method is named "Type.Method"
	Parts []Part

	Receiver string // a method's type
	Shape    string // a type's definition, without comments or layout
	// InPlace marks a var among statements. It is one of the cell's Statements too, and runs as that.
	InPlace bool
}

var flagDefiner = regexp.MustCompile(`^(Bool|Duration|Float64|Int|Int64|String|Uint|Uint64|\w*Func|\w*Var)$`)

// SetsUp reports whether the declaration defines a flag or embeds a file, which every program must do before it starts.
func (d *Decl) SetsUp() bool {
	definesFlag := func(ref Ref) bool { return ref.Name == "flag" && flagDefiner.MatchString(ref.Selector) }
	return d.Embeds() || slices.ContainsFunc(d.Parts, func(part Part) bool {
		return slices.ContainsFunc(part.Refs, definesFlag)
	})
}

// Embeds reports whether the declaration has a go:embed directive.
func (d *Decl) Embeds() bool { return strings.Contains(d.Parts[0].Before, "//go:embed") }

// A Part is a fragment of a declaration, and the text to put before it.
type Part struct {
	Before string
	Fragment
}

func (f *layerFile) declarations() (imports []Import, decls []*Decl) {
	f.findRefs(nil)
	for _, decl := range f.ast.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			decls = append(decls, f.function(decl))
		case *ast.GenDecl:
			if decl.Tok == token.CONST {
				decls = append(decls, f.constants(decl))
				continue
			}
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.ImportSpec:
					imports = append(imports, f.importOf(decl, spec))
				case *ast.TypeSpec:
					decls = append(decls, f.typeOf(decl, spec))
				case *ast.ValueSpec:
					decls = append(decls, f.variables(decl, spec)...)
				}
			}
		}
	}
	return imports, decls
}

func (f *layerFile) names(idents ...*ast.Ident) []Ref {
	refs := make([]Ref, len(idents))
	for i, ident := range idents {
		refs[i] = Ref{Name: ident.Name, Offset: f.offset(ident.Pos())}
	}
	return refs
}

// comment returns the first of the groups that exists, for its documentation and its //go: directives.
func (f *layerFile) comment(groups ...*ast.CommentGroup) string {
	for _, group := range groups {
		if group != nil {
			return f.cell.code[f.offset(group.Pos()):f.offset(group.End())] + "\n"
		}
	}
	return ""
}

func (f *layerFile) part(before string, node ast.Node) Part {
	return Part{before, f.fragment(node.Pos(), node.End())}
}

func (f *layerFile) importOf(decl *ast.GenDecl, spec *ast.ImportSpec) Import {
	imp := Import{Cell: f.cell, Offset: f.offset(spec.Pos())}
	imp.Path, _ = strconv.Unquote(spec.Path.Value) // the parser has checked it
	if spec.Name != nil {
		imp.Alias = spec.Name.Name
	}
	if imp.Path == "C" {
		imp.Preamble = f.comment(spec.Doc, decl.Doc)
	}
	return imp
}

func (f *layerFile) function(decl *ast.FuncDecl) *Decl {
	d := &Decl{Kind: token.FUNC, Names: f.names(decl.Name), Parts: []Part{f.part(f.comment(decl.Doc), decl)}}
	if decl.Recv != nil && len(decl.Recv.List) > 0 {
		receiver := strings.Trim(types.ExprString(decl.Recv.List[0].Type), "*()")
		d.Receiver, _, _ = strings.Cut(receiver, "[")
		d.Names[0].Name = d.Receiver + "." + decl.Name.Name
	}
	return d
}

// constants keeps a block whole, because iota counts its lines.
func (f *layerFile) constants(decl *ast.GenDecl) *Decl {
	d := &Decl{Kind: token.CONST, Parts: []Part{f.part(f.comment(decl.Doc), decl)}}
	for _, spec := range decl.Specs {
		if spec, ok := spec.(*ast.ValueSpec); ok {
			d.Names = append(d.Names, f.names(spec.Names...)...)
		}
	}
	return d
}

func (f *layerFile) typeOf(decl *ast.GenDecl, spec *ast.TypeSpec) *Decl {
	return &Decl{
		Kind:  token.TYPE,
		Names: f.names(spec.Name),
		Parts: []Part{f.part(f.comment(spec.Doc, decl.Doc)+"type ", spec)},
		Shape: types.ExprString(spec.Type),
	}
}

// variables splits var a, b = 1, 2 in two. Only var a, b = f() has to stay whole.
func (f *layerFile) variables(decl *ast.GenDecl, spec *ast.ValueSpec) []*Decl {
	keyword := f.comment(spec.Doc, decl.Doc) + "var "
	if len(spec.Values) > 0 && len(spec.Values) != len(spec.Names) {
		return []*Decl{{Kind: token.VAR, Names: f.names(spec.Names...), Parts: []Part{f.part(keyword, spec)}}}
	}
	decls := make([]*Decl, len(spec.Names))
	for i, name := range spec.Names {
		d := &Decl{Kind: token.VAR, Names: f.names(name), Parts: []Part{f.part(keyword, name)}}
		if spec.Type != nil {
			d.Parts = append(d.Parts, f.part(" ", spec.Type))
		}
		if len(spec.Values) > 0 {
			d.Parts = append(d.Parts, f.part(" = ", spec.Values[i]))
		}
		decls[i] = d
	}
	return decls
}
