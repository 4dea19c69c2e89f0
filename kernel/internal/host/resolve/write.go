package resolve

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/edit"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/state"
	"puzzlebook/kernel/internal/host/typename"
)

// A writer writes the units of a draft, and notes what its head must declare.
type writer struct {
	*Resolution
	strings.Builder
	marks   []mark
	aliases Aliases
	saved   map[string]SavedVar // by Ident
	makers  map[string]string
}

// A mark says where the text that starts at an offset of a writer comes from. It has no unit in the kernel's own code.
type mark struct {
	at       int
	unit     *Unit
	offset   int
	original bool
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(w, format, args...) }

func (w *writer) mark(u *Unit, offset int, original bool) {
	w.marks = append(w.marks, mark{w.Len(), u, offset, original})
}

// copy writes a fragment of a unit. Its line directives name the cell, so errors and stacks need no mapping.
func (w *writer) copy(u *Unit, f cell.Fragment, edits []edit.Edit) {
	for piece := range edit.Pieces(f.Cell.Go(), f.Start, f.End, edits) {
		if piece.Original {
			if strings.HasSuffix(w.String(), "/") {
				w.printf(" ") // or the directive would turn a division into a comment
			}
			w.WriteString(edit.Directive(f.Cell.Position(piece.Offset)))
		}
		w.mark(u, piece.Offset, piece.Original)
		w.WriteString(piece.Text)
	}
	w.mark(nil, 0, false)
}

// renames returns the edits that make Go take a unit's names as they are bound.
func (w *writer) renames(u *Unit) (edits []edit.Edit) {
	for _, use := range u.Uses {
		if ident := w.ident(u, use); ident != use.Name {
			edits = append(edits, edit.Replace(use.Offset, use.Name, ident))
		}
	}
	return edits
}

func (w *writer) ident(u *Unit, use Use) string {
	switch {
	case use.Binding == Package && w.scope.hasName(use.Name):
		return w.aliases.Name(use.Path)
	case use.Binding == Var && w.Vars[use.Name] != Saved:
		return w.Ident(use.Name)
	case use.Binding == Decl && (!use.MaybeField || use.meaning != state.MeansOther):
		return w.scope.lesson.own(use.Name)
	case use.Binding != Var && use.Binding != Rebound:
		return use.Name
	}
	v := SavedVar{Ident: EarlierPrefix + use.Name, Name: use.Name, Type: w.Next.Vars[use.Name].Type}
	if v.Latest = u.Step == 0; v.Latest {
		v.Ident = LatestPrefix + use.Name
	}
	if use.Binding == Rebound {
		v.Type = w.scope.assumed.types[use.Name]
	}
	w.saved[v.Ident] = v
	return v.Ident
}

func (w *writer) decl(u *Unit) {
	edits := w.renames(u)
	for _, name := range u.Decl.Names {
		if ident := w.declared(u.Decl, name.Name); ident != name.Name {
			edits = append(edits, edit.Replace(name.Offset, name.Name, ident))
		}
	}
	w.printf("\n")
	for _, part := range u.Decl.Parts {
		w.WriteString(part.Before)
		w.copy(u, part.Fragment, edits)
	}
	w.printf("\n%s", OwnLines)
}

// declared returns what a declaration calls one of its names in this program.
func (w *writer) declared(d *state.Decl, name string) string {
	switch {
	case d.Kind == token.FUNC && name == "main":
		return generated.Body
	case d.Kind == token.FUNC && d.IsInit():
		return "init"
	case d.Kind == token.CONST && w.Next.Decls[name] != d:
		return "_" // declared again since, but iota still counts it
	case d.Kind == token.VAR && (w.Next.Vars[name].Decl != d || w.Vars[name] == Saved):
		return "_"
	case d.Kind == token.VAR:
		return w.Ident(name)
	}
	return w.scope.lesson.own(name)
}

// body opens a block for each step that declares, so that it may declare a name again.
func (w *writer) body() {
	w.printf("\nfunc %s() {\n", generated.Body)
	blocks := 0
	for _, u := range w.Steps {
		if u.Statement == nil {
			w.printf("{\n")
			w.copy(u, u.Fragments[0], w.renames(u))
			w.printf("\n%s}\n", OwnLines)
			continue
		}
		if len(u.Statement.Defines) > 0 {
			w.printf("{ ")
			blocks++
		}
		w.statement(u)
	}
	if w.Exec != "" {
		exec := Use{Ref: cell.Ref{Name: w.Exec}}
		if w.scope.hasVar(w.Exec) {
			exec.Binding = Var
		}
		w.printf("%s()\n", w.ident(&Unit{}, exec))
	}
	w.printf("%s}\n", strings.Repeat("}", blocks))
}

// statement gives a := a stand-in for each name that it only assigns to, so that Go's own rule applies:
//
//	_pbAssigned_err := err; n, _pbAssigned_err := f(); err = _pbAssigned_err
func (w *writer) statement(u *Unit) {
	s, edits, before, after := u.Statement, w.renames(u), "", ""
	switch {
	case s.Var:
		before = "var "
	case u.Hushed:
		before = "_ = "
	case s.Shown:
		before, after = edit.Directive(s.Cell.Position(s.Start))+ShowFunc+"(", ")"
	}
	after += "\n" + OwnLines
	for _, use := range u.Assigns {
		standIn, variable := assignedPrefix+use.Name, w.ident(u, use)
		edits = append(edits, edit.Replace(use.Offset, use.Name, standIn))
		before += standIn + " := " + variable + "; "
		after += variable + " = " + standIn + "\n"
	}
	for _, name := range u.Declares {
		after += DefineFunc + "(&" + name.Name + ")\n"
	}
	w.WriteString(before)
	w.copy(u, s.Fragment, edits)
	w.WriteString(after)
}

// function writes the maker of a function that a saved value holds. If no cell can name the function,
// there is none, and package persist looks for it in the program's code.
func (w *writer) function(u *Unit) {
	_, typeArgs := state.SplitClosure(u.Func)
	isClosure := strings.HasPrefix(u.Func, manifest.LiteralPrefix)
	if isClosure && (u.Literal == nil || slices.ContainsFunc(typeArgs, func(t string) bool { return !w.CanName(t) })) {
		return
	}
	if _, unnameable := UnnameableFunc(u.Func); unnameable {
		return
	}
	w.makers[u.Func] = fmt.Sprint(generated.Prefix, "Maker", len(w.makers))
	w.printf("\n")
	w.mark(u, 0, false)
	w.printf("func %s() any { ", w.makers[u.Func])
	if isClosure {
		w.closure(u)
	} else {
		w.printf("return %s", Maker(u.Func, w.aliases))
	}
	w.printf(" }")
	w.mark(nil, 0, false)
	w.printf("\n%s", OwnLines)
}

// closure writes a literal in a function that takes what it has captured.
func (w *writer) closure(u *Unit) {
	declarations := u.Literal.Declarations(u.Func)
	for _, declaration := range declarations {
		w.printf("{ %s; ", typename.Qualify(declaration, w.aliases.Name))
	}
	edits := w.renames(u)
	var parameters []string
	for _, v := range u.Literal.Captures {
		parameters = append(parameters, CapturedPrefix+v.Name+" "+typename.Qualify(v.Type, w.aliases.Name))
		for _, offset := range v.Uses {
			edits = append(edits, edit.Replace(offset, v.Name, CapturedPrefix+v.Name))
		}
	}
	w.printf("return func(%s) any { return ", strings.Join(parameters, ", "))
	w.copy(u, u.Literal.Fragment, edits)
	w.printf(" }%s", strings.Repeat(" }", len(declarations)))
}

// Maker writes a function that returns a named function, or that binds a method to a receiver.
func Maker(function string, aliases Aliases) string {
	if method, bound := strings.CutPrefix(function, manifest.MethodPrefix); bound {
		dot := strings.LastIndexByte(method, '.')
		return fmt.Sprintf("func(receiver %s) any { return receiver%s }", typename.Qualify(method[:dot], aliases.Name), method[dot:])
	}
	return fmt.Sprintf("func() any { return %s }", typename.Qualify(function, aliases.Name))
}

// UnnameableFunc reports whether a saved function goes by a name that only the runtime has for it, and returns its package.
func UnnameableFunc(function string) (path string, unnameable bool) {
	if strings.ContainsAny(function, " [") || strings.HasPrefix(function, "(") {
		return "", false
	}
	folder := strings.LastIndexByte(function, '/') + 1
	last, name, _ := strings.Cut(function[folder:], ".")
	n := typename.Names(function[:folder] + last + ".X")[0] // which undoes the linker's escapes
	n.Name = name
	return n.Path, !token.IsIdentifier(name) || !n.Visible()
}
