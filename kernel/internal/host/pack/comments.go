package pack

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"slices"
)

// comments returns those of a package's exported names, as plain text.
func comments(sources map[string]string) map[string]string {
	positions := token.NewFileSet()
	var files []*ast.File
	for name, source := range sources {
		if file, err := parser.ParseFile(positions, name, source, parser.ParseComments|parser.SkipObjectResolution); err == nil {
			files = append(files, file)
		}
	}
	pkg, err := doc.NewFromFiles(positions, files, "")
	if err != nil {
		return nil
	}
	found := map[string]string{}
	add := func(prefix string, functions []*doc.Func, values ...*doc.Value) {
		for _, function := range functions {
			found[prefix+function.Name] = string(pkg.Text(function.Doc))
		}
		for _, value := range values {
			for _, name := range value.Names {
				found[name] = string(pkg.Text(value.Doc))
			}
		}
	}
	add("", pkg.Funcs, slices.Concat(pkg.Consts, pkg.Vars)...)
	for _, t := range pkg.Types {
		found[t.Name] = string(pkg.Text(t.Doc))
		add("", t.Funcs, slices.Concat(t.Consts, t.Vars)...)
		add(t.Name+".", t.Methods)
	}
	return found
}
