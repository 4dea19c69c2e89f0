package program

import (
	"go/token"
	"go/types"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// A type is spelled as in Go, but with whole paths: map[string]*puzzlebook/puzzles/pousse.Game.
// Both go/types in the kernel and package keep in a cell can write that.

const mainPath = "main"

// qualifiedPattern also matches a field's tag, so as to pass over it.
var qualifiedPattern = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\w[\w./~%+-]*\.[\pL_][\pL\pN_]*`)

type qualified struct{ path, name string }

func respell(spelling string, write func(qualified) string) string {
	return qualifiedPattern.ReplaceAllStringFunc(spelling, func(match string) string {
		if match[0] == '"' {
			return match
		}
		dot := strings.LastIndexByte(match, '.')
		path, _ := url.PathUnescape(match[:dot]) // the linker escapes dots in type arguments
		return write(qualified{path, match[dot+1:]})
	})
}

func qualifiedNames(spellings ...string) (names []qualified) {
	respell(strings.Join(spellings, " "), func(q qualified) string {
		names = append(names, q)
		return ""
	})
	return names
}

// shortSpelling writes a type as a user would.
func shortSpelling(spelling string) string {
	return respell(spelling, func(q qualified) string {
		if q.path == mainPath {
			return q.name
		}
		return assumedName(q.path) + "." + q.name
	})
}

// visible reports whether a cell may write the name.
func (q qualified) visible() bool {
	return q.path == mainPath || token.IsExported(q.name) && importable(q.path)
}

func importable(path string) bool {
	elements := strings.Split(path, "/")
	return !slices.Contains(elements, "internal") && !slices.Contains(elements, "vendor")
}

func spell(t types.Type) string { return types.TypeString(t, (*types.Package).Path) }

// likePrefix starts the spelling of an unexported type by a variable that has it, as in "like encoding/binary.BigEndian".
const likePrefix = "like "

// spellVariable spells the type of a variable for later cells. It returns "" if they have no way to.
func spellVariable(object types.Object) string {
	if !isValid(object) {
		return ""
	}
	if isNameable(object.Type()) {
		return spell(object.Type())
	}
	if named, ok := object.Type().(*types.Named); ok && named.Obj().Pkg().Path() != mainPath {
		pkg := named.Obj().Pkg()
		for _, name := range pkg.Scope().Names() {
			q := qualified{pkg.Path(), name}
			if v, ok := pkg.Scope().Lookup(name).(*types.Var); ok && q.visible() && types.Identical(v.Type(), named) {
				return likePrefix + q.path + "." + q.name
			}
		}
	}
	return ""
}

// declaration writes a variable of a spelled type, for a file that is only type-checked.
func (w *writer) declaration(name, spelling string) string {
	if model, isLike := strings.CutPrefix(spelling, likePrefix); isLike {
		spelling = "= " + model
	}
	return "var " + name + " " + respell(spelling, w.qualify) + "\n"
}

// isNameable reports whether a type can be written at the top level of a cell.
func isNameable(t types.Type) bool {
	nameable := true
	eachName(t, func(object types.Object) { nameable = nameable && isTopLevel(object) })
	return nameable
}

// isTopLevel reports whether a type, field or method can be written at the top level of a cell.
func isTopLevel(object types.Object) bool {
	if object.Pkg() == nil {
		return true
	}
	if _, isType := object.(*types.TypeName); isType {
		declared := object.Pkg().Scope().Lookup(object.Name())
		return declared != nil && declared.Pos() == object.Pos() && qualified{object.Pkg().Path(), object.Name()}.visible()
	}
	return object.Exported() || object.Pkg().Path() == mainPath
}

// eachName visits the types, type parameters, fields and methods that the spelling of a type names.
func eachName(t types.Type, visit func(types.Object)) {
	var parts []types.Type
	switch t := t.(type) {
	case interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		visit(t.Obj())
		parts = slices.Collect(t.TypeArgs().Types())
	case *types.TypeParam:
		visit(t.Obj())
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
			visit(field)
			parts = append(parts, field.Type())
		}
	case *types.Interface:
		parts = slices.Collect(t.EmbeddedTypes())
		for method := range t.ExplicitMethods() {
			visit(method)
			parts = append(parts, method.Type())
		}
	}
	for _, part := range parts {
		eachName(part, visit)
	}
}
