package resolve

import (
	"go/ast"
	"iter"

	"golang.org/x/tools/go/ast/inspector"

	"puzzlebook/internal/cell"
	"puzzlebook/kernel/internal/host/state"
)

// A Unit is one stretch of users' code in a program: a declaration, a step of the cell's body,
// or a function that a saved value holds. Just one of Decl, Step and Func is set.
type Unit struct {
	Decl *state.Decl

	Step      int             // counted from 1
	Statement *cell.Statement // nil in the last step, if that is the lines after %%
	Hushed    bool            // it is a value that is not shown, and that Go takes only in an assignment
	// Declares and Assigns part the names that a statement has left of := or after var.
	Declares []cell.Ref
	Assigns  []Use

	Func    string         // as package persist names it
	Literal *state.Literal // if it is a closure

	Own       bool // it is written in this cell
	Fragments []cell.Fragment
	Uses      []Use // every name in it that no function declares

	// What the draft shows.
	Syntax []inspector.Cursor // its outermost nodes
	Errors []Error

	broken string // why it is set aside
}

// A Use is a name, and what it stands for in this program.
type Use struct {
	cell.Ref
	Binding Binding
	Path    string // of a Package
	meaning state.Meaning
}

// IsVariable reports whether the name stands for a variable of the notebook's.
func (use Use) IsVariable() bool {
	return use.Binding == Local || use.Binding == Var || use.Binding == Rebound
}

// A Binding is what a name stands for.
type Binding int

// The bindings.
const (
	Other    Binding = iota // a builtin, a field, a name from a dot import, or nothing that is known
	Package                 // which the notebook's own names may hide from Go
	Decl                    // a constant, type or function
	Captured                // in a Literal: a variable that it has captured
	Local                   // in a step: a variable that an earlier step declares
	Var                     // a variable that is there before the first step; Plan.Vars says how
	Rebound                 // in a function: the variable that has the name at the time, which a step declares
)

// Meanings returns what its names meant, for the programs of later cells.
func (u *Unit) Meanings() map[int]state.Meaning {
	meanings := map[int]state.Meaning{}
	for _, use := range u.Uses {
		meanings[use.Offset] = use.meaning
	}
	return meanings
}

// Nodes yields the unit's nodes in the draft, in order: those of the given types, or else all.
func (u *Unit) Nodes(types ...ast.Node) iter.Seq[inspector.Cursor] {
	return func(yield func(inspector.Cursor) bool) {
		for _, root := range u.Syntax {
			for c := range root.Preorder(types...) {
				if !yield(c) {
					return
				}
			}
		}
	}
}

// UsesIn yields every name of the units.
func UsesIn(units []*Unit) iter.Seq2[*Unit, *Use] {
	return func(yield func(*Unit, *Use) bool) {
		for _, u := range units {
			for i := range u.Uses {
				if !yield(u, &u.Uses[i]) {
					return
				}
			}
		}
	}
}
