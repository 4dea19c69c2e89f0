package course

// A lesson's definition is the declaration that a teacher passes to lesson.Score, with all that it refers to.
// Two versions are cut from it, both with the solutions' recorded results in place of any solution:
//
//	worked copy                          students' copy            marking
//	var wrap = lesson.Lesson{…           var wrap = lesson.Lesson{ var teachers_wrap = lesson.Lesson{…
//	    Cases:    shown,                     Cases: wrap_shown,        Cases:  teachers_shown,
//	    Hidden:   secret,                                              Hidden: teachers_secret,
//	    Mistakes: …{Like: f, Advice: a}      …{Advice: a}              …{Advice: a}
//	}                                        Key: `…`}                 Key: `…`}
//
// The students' copy also loses what only the cut fields referred to: here, secret and f.
// Both rename their parts and their packages, so that a student's func sort or import "math/rand" replaces none.
// What students are given too is copied, so that their edits change no case, and a directive keeps Go's own max from theirs.
// Only the given types and errors are shared, since those have to be the same on both sides.

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/generated"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/edit"
)

const markingPrefix = "teachers_"

// A syntax is the declarations of one cell, parsed as Go.
type syntax struct {
	text string
	file *ast.File
	base token.Pos
}

func syntaxOf(c *cell.Cell) syntax {
	const prefix = "package p\n"
	file, _ := parser.ParseFile(token.NewFileSet(), "", prefix+c.Layers().Declarations, parser.SkipObjectResolution) // it has run
	return syntax{c.Text, file, file.FileStart + token.Pos(len(prefix))}
}

func (s syntax) cut(node ast.Node) edit.Edit {
	return cut(s.text, int(node.Pos()-s.base), int(node.End()-s.base))
}

func field(element ast.Expr) string {
	if pair, ok := element.(*ast.KeyValueExpr); ok {
		return types.ExprString(pair.Key)
	}
	return ""
}

// companions tell the fields to be cut from those of the same name in a teacher's own types.
var companions = map[string][]string{
	"Hidden": {"Cases", "Groups"}, "Solution": {"Cases", "Groups"}, "Like": {"Advice"}, "Key": {"Exercises"}, "Errors": {"Exercises"},
}

func isOfType(literal *ast.CompositeLit, name string) bool {
	return literal.Type != nil && types.ExprString(literal.Type) == name
}

// rewrite returns the edits that cut some fields from a cell's lessons, and add others.
func (s syntax) rewrite(added string, fields ...string) (edits []edit.Edit) {
	inGroups := map[ast.Expr]bool{}
	for node := range ast.Preorder(s.file) {
		literal, ok := node.(*ast.CompositeLit)
		if !ok {
			continue
		}
		isGroup := inGroups[literal] || isOfType(literal, "lesson.Group")
		for _, element := range literal.Elts {
			inGroups[element] = isOfType(literal, "[]lesson.Group")
			name := field(element)
			isCompanion := func(other ast.Expr) bool { return isGroup || slices.Contains(companions[name], field(other)) }
			if (name == "Key" || name == "Errors" || slices.Contains(fields, name)) && slices.ContainsFunc(literal.Elts, isCompanion) {
				edits = append(edits, s.cut(element))
			}
		}
		if isOfType(literal, "lesson.Lesson") && len(literal.Elts) > 0 {
			end := int(literal.Elts[len(literal.Elts)-1].End() - s.base)
			edits = append(edits, edit.Insert(end, added))
		}
	}
	return edits
}

// drop returns the edits that cut declarations from the cell.
func (s syntax) drop(decls declarations) (edits []edit.Edit) {
	isDropped := func(node ast.Node) bool {
		within := edit.Edit{Start: int(node.Pos() - s.base), End: int(node.End() - s.base)}
		return slices.ContainsFunc(decls, func(d Decl) bool { return covers(within, d.Names[0].Offset) })
	}
	for _, decl := range s.file.Decls {
		group, _ := decl.(*ast.GenDecl)
		if group == nil || !group.Lparen.IsValid() || group.Tok == token.CONST {
			if isDropped(decl) {
				edits = append(edits, s.cut(decl))
			}
			continue
		}
		for _, spec := range group.Specs {
			if isDropped(spec) {
				edits = append(edits, s.cut(spec))
			}
		}
	}
	return edits
}

func (d Decl) cell() *cell.Cell { return d.Parts[0].Cell }

// A definition is the declarations that make a lesson, each with the edits of its cell.
type definition struct {
	decls declarations
	edits map[*cell.Cell][]edit.Edit
	keys  map[*cell.Cell][]int // the offsets of names that stand where a field could, but are none
	calls map[*cell.Decl][]methodCall
}

// define follows the references from some names, but for those in the fields that it cuts.
// A type brings its methods, unless they are the student's to write.
func (all declarations) define(roots []string, isSolution func(Decl) bool, added string, fields ...string) definition {
	def := definition{edits: map[*cell.Cell][]edit.Edit{}, keys: map[*cell.Cell][]int{}}
	specs, inSolutions := typesOf(all), all.usedBy(isSolution)
	isStudents := func(typeName string) bool {
		_, found := inSolutions.find(typeName)
		return found
	}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		d, found := all.find(queue[0])
		if _, taken := def.decls.find(queue[0]); !found || taken {
			continue
		}
		def.decls = append(def.decls, d)
		if _, read := def.edits[d.cell()]; !read {
			s := syntaxOf(d.cell())
			named, keys := s.nameFields(specs, isStudents)
			def.edits[d.cell()], def.keys[d.cell()] = append(s.rewrite(added, fields...), named...), keys
		}
		for _, ref := range def.references(d) {
			queue = append(queue, ref.Name)
		}
		for _, method := range all {
			if method.Receiver == d.Name() && !isSolution(method) {
				queue = append(queue, method.Name())
			}
		}
	}
	def.calls = all.findCalls()
	return def
}

func (def definition) has(d Decl) bool { return slices.ContainsFunc(def.decls, d.overlaps) }

func (def definition) isCut(d Decl, offset int) bool {
	return slices.ContainsFunc(def.edits[d.cell()], func(e edit.Edit) bool { return covers(e, offset) })
}

func (def definition) references(d Decl) (refs []cell.Ref) {
	for _, part := range d.Parts {
		for _, ref := range part.Refs {
			isField := ref.MaybeField && !slices.Contains(def.keys[d.cell()], ref.Offset)
			if !isField && !def.isCut(d, ref.Offset) {
				refs = append(refs, ref)
			}
		}
	}
	return refs
}

// isShared is true of types, their methods and errors, which have to be the same in the cases and in the student's functions.
func isShared(d Decl) bool { return d.Kind == token.TYPE || d.Receiver != "" || isError(d) }

// statementVariables returns those that the definition uses and a statement declares, which could not be cut out with it.
func (def definition) statementVariables(cells []Cell) (names []string) {
	for _, d := range def.decls {
		for _, ref := range def.references(d) {
			_, declared := def.decls.find(ref.Name)
			defines := func(c Cell) bool { return slices.Contains(c.defines, ref.Name) }
			if !declared && ref.Selector == "" && slices.ContainsFunc(cells, defines) && !slices.Contains(names, ref.Name) {
				names = append(names, ref.Name)
			}
		}
	}
	return names
}

// rename returns the edits that put a prefix before some names, in one declaration.
func (def definition) rename(d Decl, prefix string, names map[string]bool) (edits []edit.Edit) {
	for _, ref := range slices.Concat(def.references(d), d.Names) {
		if names[ref.Name] {
			edits = append(edits, edit.Replace(ref.Offset, ref.Name, prefix+ref.Name))
		}
	}
	return edits
}

// importsUnder returns the lines that import packages with a prefix before their names.
func importsUnder(prefix string, paths map[string]string) (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		lines = append(lines, fmt.Sprintf("import %s%s %q", prefix, name, paths[name]))
	}
	return lines
}

// packages returns those of the imports that some declarations use.
func (def definition) packages(decls declarations, imports map[string]string) map[string]string {
	used := map[string]string{}
	for _, d := range decls {
		for _, ref := range def.references(d) {
			if path := imports[ref.Name]; path != "" && ref.Selector != "" {
				used[ref.Name] = path
			}
		}
	}
	return used
}

// under returns the definition with a prefix before its packages, and before its names but for those that stay.
func (def definition) under(prefix string, stays func(Decl) bool, cells []Cell, imports map[string]string) (renamed Cell) {
	packages := def.packages(def.decls, imports)
	renamed.Imports = importsUnder(prefix, packages)
	for _, line := range importsOf(cells) {
		if strings.HasPrefix(line, "import _ ") || strings.HasPrefix(line, "import . ") {
			renamed.Imports = append(renamed.Imports, line)
		}
	}
	names := map[string]bool{}
	for name := range packages {
		names[name] = true
	}
	for _, d := range def.decls {
		for _, name := range d.Names {
			names[name.Name] = !stays(d) && d.Receiver == "" && name.Name != "_"
		}
	}
	own := slices.DeleteFunc(slices.Clone(def.decls), stays)
	methods := def.methodsToCopy(own, stays)
	for i, d := range slices.Concat(def.decls, methods) {
		edits := slices.Concat(def.edits[d.cell()], def.rename(d, prefix, names))
		if isCopy := i >= len(def.decls); isCopy || !stays(d) {
			edits = append(edits, def.renameMethods(d, prefix, methods)...)
		}
		renamed.Decls = append(renamed.Decls, readCell(0, sourceOf(d.Decl, edits)).Decls...)
	}
	return renamed
}

// directive returns the line with which the kernel keeps Go's own names for some declarations.
func directive(patterns ...string) string {
	return generated.LessonDirective + strings.Join(patterns, " ")
}
