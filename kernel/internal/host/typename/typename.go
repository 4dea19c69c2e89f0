// Package typename spells types so that they outlast the program that had them.
//
// A type is spelled as in Go, but with whole paths: map[string]*example.com/shapes.Circle.
// Both go/types in the kernel and package persist in a cell can write that.
package typename

import (
	"go/token"
	"go/types"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"puzzlebook/kernel/internal/host/catalog"
)

// Main is the path of the notebook's own names.
const Main = "main"

// A Name is a package-level name.
type Name struct{ Path, Name string }

func (n Name) String() string { return n.Path + "." + n.Name }

// Visible reports whether a cell may write the name.
func (n Name) Visible() bool {
	return n.Path == Main || token.IsExported(n.Name) && catalog.Importable(n.Path)
}

// namePattern also matches a field's tag, so as to pass over it.
var namePattern = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\w[\w./~%+-]*\.[\pL_][\pL\pN_]*`)

// Qualify writes a spelling as source. pkg gives the name under which a path is imported.
func Qualify(spelling string, pkg func(path string) string) string {
	return replace(spelling, func(n Name) string {
		if n.Path == Main {
			return n.Name
		}
		return pkg(n.Path) + "." + n.Name
	})
}

// Short writes a spelling as a user would.
func Short(spelling string) string { return Qualify(spelling, catalog.AssumedName) }

// Names returns the names in spellings.
func Names(spellings ...string) (names []Name) {
	replace(strings.Join(spellings, " "), func(n Name) string {
		names = append(names, n)
		return ""
	})
	return names
}

func replace(spelling string, write func(Name) string) string {
	return namePattern.ReplaceAllStringFunc(spelling, func(match string) string {
		if match[0] == '"' {
			return match
		}
		dot := strings.LastIndexByte(match, '.')
		path, _ := url.PathUnescape(match[:dot]) // the linker escapes dots in type arguments
		return write(Name{path, match[dot+1:]})
	})
}

// Of spells a type.
func Of(t types.Type) string { return types.TypeString(t, (*types.Package).Path) }

// likePrefix starts the spelling of an unexported type by a variable that has it, as in "like encoding/binary.BigEndian".
const likePrefix = "like "

// Like returns the variable that stands for an unexported type in a spelling from OfVar.
func Like(spelling string) (variable string, ok bool) { return strings.CutPrefix(spelling, likePrefix) }

// OfVar spells the type of a variable for later cells. It returns "" if they have no way to.
func OfVar(t types.Type) string {
	if !Valid(t) {
		return ""
	}
	if Nameable(t) {
		return Of(t)
	}
	if named, ok := t.(*types.Named); ok && named.Obj().Pkg().Path() != Main {
		pkg := named.Obj().Pkg()
		for _, name := range pkg.Scope().Names() {
			n := Name{pkg.Path(), name}
			if v, ok := pkg.Scope().Lookup(name).(*types.Var); ok && n.Visible() && types.Identical(v.Type(), named) {
				return likePrefix + n.String()
			}
		}
	}
	return ""
}

// Declare writes the declaration of a variable whose type OfVar has spelled.
func Declare(name, spelling string, pkg func(path string) string) string {
	if variable, ok := Like(spelling); ok {
		spelling = "= " + variable
	}
	return "var " + name + " " + Qualify(spelling, pkg) + "\n"
}

// Valid reports whether the type checker has made out all of a type.
func Valid(t types.Type) bool {
	return t != nil && !slices.Contains(components(t), types.Type(types.Typ[types.Invalid]))
}

// Nameable reports whether a type can be written at the top level of a cell.
func Nameable(t types.Type) bool {
	return !slices.ContainsFunc(Objects(t), func(object types.Object) bool { return !TopLevel(object) })
}

// TopLevel reports whether a type, field or method can be written at the top level of a cell.
func TopLevel(object types.Object) bool {
	if object.Pkg() == nil {
		return true
	}
	if _, isType := object.(*types.TypeName); isType {
		declared := object.Pkg().Scope().Lookup(object.Name())
		return declared != nil && declared.Pos() == object.Pos() && Name{object.Pkg().Path(), object.Name()}.Visible()
	}
	return object.Exported() || object.Pkg().Path() == Main
}

// Objects returns the types, type parameters, fields and methods that the spelling of a type names.
func Objects(t types.Type) (objects []types.Object) {
	for _, t := range components(t) {
		switch t := t.(type) {
		case interface{ Obj() *types.TypeName }:
			objects = append(objects, t.Obj())
		case *types.Struct:
			for field := range t.Fields() {
				objects = append(objects, field)
			}
		case *types.Interface:
			for method := range t.ExplicitMethods() {
				objects = append(objects, method)
			}
		}
	}
	return objects
}

// components returns a type and all that its spelling is made of. It does not look into a named type.
func components(t types.Type) []types.Type {
	var parts []types.Type
	switch t := t.(type) {
	case interface{ TypeArgs() *types.TypeList }:
		parts = slices.Collect(t.TypeArgs().Types())
	case *types.Map:
		parts = []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		parts = []types.Type{t.Elem()}
	case *types.Signature:
		parts = []types.Type{t.Params(), t.Results()}
	case *types.Tuple:
		for v := range t.Variables() {
			parts = append(parts, v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type())
		}
	case *types.Interface:
		parts = slices.Collect(t.EmbeddedTypes())
		for method := range t.ExplicitMethods() {
			parts = append(parts, method.Type())
		}
	}
	all := []types.Type{t}
	for _, part := range parts {
		all = append(all, components(part)...)
	}
	return all
}
