// Package source reads the program of the running cell, with all that the notebook remembers, to learn what an answer uses.
package source

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"puzzlebook/internal/protocol/generated"
)

// A Program is the running cell's. The zero value, which is all there is outside a notebook, declares nothing.
type Program struct {
	text    string
	files   *token.FileSet
	file    *ast.File
	decls   map[string]ast.Node // a method is "Type.Method"
	imports map[string]string   // paths, by name
}

// Folder returns the folder in which both our kernel and GoNB build a cell, or "".
func Folder() string { return os.Getenv("GONB_TMP_DIR") }

// Load reads the running cell's program.
func Load() Program {
	if Folder() == "" {
		return Program{}
	}
	text, _ := os.ReadFile(filepath.Join(Folder(), "main.go")) // without it, the checks judge by behaviour alone
	return parse(string(text))
}

// parse reads a program that has compiled.
func parse(text string) Program {
	p := Program{text: text, files: token.NewFileSet(), decls: map[string]ast.Node{}, imports: map[string]string{}}
	var err error
	if p.file, err = parser.ParseFile(p.files, "main.go", text, 0); err != nil {
		return Program{}
	}
	for _, decl := range p.file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			p.decls[functionName(decl)] = decl
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				p.add(spec)
			}
		}
	}
	return p
}

func (p Program) add(spec ast.Spec) {
	switch spec := spec.(type) {
	case *ast.ImportSpec:
		importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked the quotes
		name := path.Base(strings.TrimSuffix(importPath, "/v2"))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		p.imports[name] = importPath
	case *ast.TypeSpec:
		p.decls[spec.Name.Name] = spec
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			p.decls[name.Name] = spec
		}
	}
}

// Imports returns the paths of the notebook's packages by their names, with those that the kernel has imported for it.
func (p Program) Imports() map[string]string {
	imports := maps.Clone(p.imports)
	maps.DeleteFunc(imports, func(name, _ string) bool { return name == "." || strings.HasPrefix(name, "_") })
	return imports
}

func functionName(f *ast.FuncDecl) string {
	if f.Recv != nil && len(f.Recv.List) > 0 {
		for node := range ast.Preorder(f.Recv.List[0].Type) {
			if receiver, ok := node.(*ast.Ident); ok {
				return receiver.Name + "." + f.Name.Name
			}
		}
	}
	return f.Name.Name
}

var (
	lineDirective = regexp.MustCompile(`/\*line .*?\*/|^//line .*`)
	// keptValue is how our kernel writes a variable from another cell.
	keptValue = regexp.MustCompile(generated.KeptUse)
	closure   = regexp.MustCompile(`(\.func\d|-range\d|-fm|\[).*`)
)

// Line returns the text at a place in a stack. The kernel's line directives may have renamed the file.
func (p Program) Line(file string, number int) string {
	if p.file == nil {
		return ""
	}
	end := p.file.FileStart
	for line := range strings.Lines(p.text) {
		end += token.Pos(len(line))
		at, code := p.files.Position(end-1), strings.TrimSpace(lineDirective.ReplaceAllString(line, ""))
		if code != "" && at.Line == number && path.Base(at.Filename) == path.Base(file) {
			return strings.ReplaceAll(keptValue.ReplaceAllString(code, "$1"), generated.OwnPrefix, "")
		}
	}
	return ""
}

// DeclaredName turns the runtime's "main.(*Cell).Move.func1" into "Cell.Move".
func DeclaredName(function string) string {
	function = strings.ReplaceAll(function, "[...]", "")
	_, name, _ := strings.Cut(path.Base(function), ".")
	return strings.NewReplacer("(", "", "*", "", ")", "", generated.OwnPrefix, "").Replace(closure.ReplaceAllString(name, ""))
}

// MayBeVariable reports whether a name may be that of a variable, and so hold a function of any name.
func (p Program) MayBeVariable(name string) bool {
	_, isFunction := p.decls[name].(*ast.FuncDecl)
	used := regexp.MustCompile(fmt.Sprintf(`(\b|_)%s\b`, regexp.QuoteMeta(name)))
	if p.file == nil || isFunction {
		return p.file == nil
	}
	for node := range ast.Preorder(p.file) {
		if id, ok := node.(*ast.Ident); ok && used.MatchString(id.Name) {
			return true
		}
	}
	return false
}
