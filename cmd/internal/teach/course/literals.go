package course

// Point{1, 2} stops compiling once a student adds a field to Point. So the cases' literals get their fields' names.

import (
	"go/ast"
	"go/token"
	"slices"

	"puzzlebook/internal/edit"
)

// typeSpecs are the definitions of a notebook's types, by name.
type typeSpecs map[string]ast.Expr

func typesOf(decls declarations) typeSpecs {
	specs := typeSpecs{}
	for _, d := range decls {
		if d.Kind != token.TYPE {
			continue
		}
		for node := range ast.Preorder(syntaxOf(readCell(0, d.Source).parsed).file) {
			if spec, ok := node.(*ast.TypeSpec); ok {
				specs[spec.Name.Name] = spec.Type
			}
		}
	}
	return specs
}

// underlying follows names and pointers as far as they are known, and returns the last name too.
func (specs typeSpecs) underlying(t ast.Expr) (_ ast.Expr, name string) {
	for range 100 { // type P *P is valid
		switch outer := t.(type) {
		case *ast.Ident:
			t, name = specs[outer.Name], outer.Name
		case *ast.StarExpr:
			t = outer.X
		case *ast.IndexExpr:
			t = outer.X
		case *ast.IndexListExpr:
			t = outer.X
		default:
			return t, name
		}
	}
	return nil, ""
}

// fieldNames returns a struct's fields in order, and those that are embedded.
func fieldNames(t *ast.StructType) (names, embedded []string) {
	for _, f := range t.Fields.List {
		for _, name := range f.Names {
			names = append(names, name.Name)
		}
		if f.Names != nil {
			continue
		}
		_, name := typeSpecs{}.underlying(f.Type)
		for node := range ast.Preorder(f.Type) {
			if qualified, ok := node.(*ast.SelectorExpr); ok && name == "" {
				name = qualified.Sel.Name
			}
		}
		names, embedded = append(names, name), append(embedded, name)
	}
	return names, embedded
}

// embedded returns the names that are a field's as well as a type's.
func (specs typeSpecs) embedded() (all []string) {
	for _, spec := range specs {
		if t, ok := spec.(*ast.StructType); ok {
			_, embedded := fieldNames(t)
			all = append(all, embedded...)
		}
	}
	return all
}

// nameFields returns the edits that name the fields in a cell's literals of some types.
// It also returns the offsets of the keys of maps and lists, which look like fields but are not.
func (s syntax) nameFields(specs typeSpecs, isWanted func(typeName string) bool) (edits []edit.Edit, keys []int) {
	elided := map[ast.Expr]ast.Expr{} // the type that a literal has if it names none
	for node := range ast.Preorder(s.file) {
		literal, ok := node.(*ast.CompositeLit)
		if !ok {
			continue
		}
		if literal.Type != nil {
			elided[literal] = literal.Type
		}
		t, name := specs.underlying(elided[literal])
		for i, element := range literal.Elts {
			at, key := int(element.Pos()-s.base), ast.Expr(nil)
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				key, element = pair.Key, pair.Value
			}
			switch t := t.(type) {
			case *ast.ArrayType:
				elided[element], keys = t.Elt, append(keys, at)
			case *ast.MapType:
				elided[key], elided[element], keys = t.Key, t.Value, append(keys, at)
			case *ast.StructType:
				names, _ := fieldNames(t)
				if key == nil && isWanted(name) && len(names) == len(literal.Elts) && !slices.Contains(names, "_") {
					edits = append(edits, edit.Insert(at, names[i]+": "))
				}
			}
		}
	}
	return edits, keys
}
