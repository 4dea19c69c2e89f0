// Package rewrite turns a resolved cell's draft into the program that runs. testdata/cell.golden shows one.
//
// Each pass reads the Resolution and returns edits of the draft. No pass sees another's, so their order does not matter.
// The draft's head and tail are then replaced: the head by the ways to saved variables, the tail by what restoring takes, and main.
package rewrite

import (
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/edit"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/kernel/internal/host/resolve"
	"puzzlebook/kernel/internal/host/state"
)

// The packages that generated code calls.
const (
	hooksPackage   = "puzzlebook/kernel/internal/incell/hooks"
	persistPackage = "puzzlebook/kernel/internal/incell/persist"
	plainPackage   = "puzzlebook/kernel/internal/incell/result/plain"
	resultPackage  = "puzzlebook/kernel/internal/incell/result"
	stdinPackage   = "puzzlebook/kernel/internal/incell/stdin"
	timeitPackage  = "puzzlebook/kernel/internal/incell/timeit"
	varsPackage    = "puzzlebook/kernel/internal/incell/vars"
)

var (
	// Support lists the packages that generated code may import.
	Support = []string{"flag", hooksPackage, varsPackage, resultPackage, plainPackage, stdinPackage, timeitPackage}
	// Usual lists the light ones that nearly every notebook comes to.
	Usual = append([]string{"flag", hooksPackage, varsPackage}, errorPackages...)
)

// A Program is one Go file. Line directives in it name the cells by their File.
type Program struct {
	Source  string
	Imports []string
	// UsesValues says that it needs the manifest of kept values, and may leave one.
	UsesValues bool
	// Literals holds the function literals that can be asked what they have captured, by name.
	Literals map[string]*state.Literal
}

// A file is the draft, and the imports that its passes have asked for.
type file struct {
	*resolve.Resolution
	aliases resolve.Aliases
}

// Rewrite returns the program of a cell.
func Rewrite(r *resolve.Resolution) (*Program, error) {
	f := file{r, maps.Clone(r.Draft.Aliases)}
	readsSaved := slices.Contains(slices.Collect(maps.Values(r.Vars)), resolve.Saved)
	var saving []edit.Edit
	if !r.IsGoNBs() {
		saving = append(f.paths(), f.defers()...)
	}
	functions, libraries := f.functions(len(saving) > 0), f.libraries()
	p := &Program{Literals: functions.literals, UsesValues: len(r.Definitions)+len(saving) > 0 || readsSaved || libraries.any()}
	head, tail, imports := f.savedVariables(), "", r.Imports
	if p.UsesValues {
		known, err := f.known(functions.makers, libraries)
		if err != nil {
			return nil, err
		}
		replay, renamed := f.replay()
		head, tail, saving = head+known.head+replay, known.tail, append(saving, renamed...)
		for _, path := range known.linked {
			imports = append(slices.Clip(imports), cell.Import{Alias: "_", Path: path})
		}
	}
	main, renamed := f.main(p.UsesValues)
	// Wrappers at one place nest in this order, and all stand outside a replaced name.
	edits := slices.Concat(f.shown(), f.droppedErrors(), f.timers(), saving, f.exits(),
		libraries.edits, functions.edits, f.variables(), renamed)
	if f.readsStdin() {
		head += fmt.Sprintf("func init() { %s.Watch() }\n", f.aliases.Name(stdinPackage))
	}
	tail += main

	var header string
	header, p.Imports = f.aliases.Header(imports)
	d := r.Draft
	edits = append(edits, edit.Edit{End: d.Start, Text: header + head}, edit.Edit{Start: d.End, End: len(d.Source), Text: tail})
	lines := strings.SplitAfter(edit.ApplyInPlace(d.Source, d.File, edits), "\n")
	for i, line := range lines {
		if line == resolve.OwnLines {
			lines[i] = fmt.Sprintf("//line main.go:%d\n", i+2)
		}
	}
	p.Source = strings.Join(lines, "")
	return p, nil
}

// endFunc is what the program does when the cell has succeeded.
const endFunc = generated.Prefix + "End"

// main writes main and endFunc. Tests start in TestMain instead, which then calls any of the notebook's own.
func (f file) main(usesValues bool) (text string, edits []edit.Edit) {
	hooks := f.aliases.Name(hooksPackage)
	end, pin := hooks+".ReportLeaks()\n", "nil"
	if usesValues {
		vars := f.aliases.Name(varsPackage)
		end, pin = fmt.Sprintf("%s.Save(%s.ReportLeaks())\n", vars, hooks), vars+".Pin"
	}
	if f.Kind != resolve.Main {
		end += hooks + ".SaveEnvironment()\n"
	}
	var parse, define string
	if f.Next.Decls["main"] == nil && (f.Kind == resolve.Main || f.Draft.Links("flag") || f.Modules != nil) { // most cells need not link it
		parse = f.aliases.Name("flag") + ".Parse()\n"
	}
	for i, d := range f.Definitions {
		if d.Unit.Decl != nil {
			define += f.define(i, f.Ident(d.Name)) + "\n"
		}
	}
	text = fmt.Sprintf("\nfunc main() {\n%s%s%s()\n%s()\n%s.ServeViews(%s)\n}\n\nfunc %[4]s() {\n%[7]s}\n",
		parse, define, generated.Body, endFunc, hooks, pin, end)
	if !f.Test || !usesValues {
		return text, nil
	}
	run := "m.Run()"
	for _, u := range f.Units {
		if u.Decl != nil && u.Decl.Kind == token.FUNC && u.Decl.Name() == "TestMain" {
			const own = generated.Prefix + "Own_TestMain"
			run, edits = own+"(m)", []edit.Edit{f.replace(u.Syntax[0].Node().(*ast.FuncDecl).Name, own)}
		}
	}
	return text + fmt.Sprintf("\nfunc TestMain(m *%s.M) {\n%s%s\n%s()\n}\n", f.aliases.Name("testing"), define, run, endFunc), edits
}

// readsStdin is not simply always true, because watching would hide a deadlock from the runtime.
func (f file) readsStdin() bool {
	for _, use := range resolve.UsesIn(f.Units) {
		scans := use.Path == "fmt" && strings.HasPrefix(use.Selector, "Scan")
		if scans || use.Binding == resolve.Package && use.Selector == "Stdin" {
			return true
		}
	}
	for name := range f.Vars {
		if slices.Contains(f.Next.Vars[name].Shared, "stdin") {
			return true
		}
	}
	return false
}

func (f file) replace(node ast.Node, text string) edit.Edit {
	return edit.Edit{Start: f.Draft.File.Offset(node.Pos()), End: f.Draft.File.Offset(node.End()), Text: text}
}

func (f file) surround(node ast.Node, before, after string) []edit.Edit {
	return edit.Wrap(f.Draft.File.Offset(node.Pos()), f.Draft.File.Offset(node.End()), before, after)
}

// wrap makes an expression the last argument of a function in a package. opening ends in ( or a comma.
func (f file) wrap(node ast.Node, pkg, opening string) []edit.Edit {
	return f.surround(node, f.aliases.Name(pkg)+"."+opening, ")")
}

// follow puts a statement after the one that ends with a node.
func (f file) follow(node ast.Node, statement string) edit.Edit {
	return edit.Insert(f.Draft.File.Offset(node.End()), "; "+statement)
}
