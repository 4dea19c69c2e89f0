package state

import (
	"fmt"
	"go/token"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/generated"
)

// A Decl is a declaration, with what was found of it in its own cell. After that cell it never changes.
type Decl struct {
	*cell.Decl
	Order     int
	Meanings  map[int]Meaning // by the offset of each name that it uses
	Unchecked bool            // it compiles although go/types objects, as when it uses a file in the build folder
	Sets      bool            // its own code changes a package's state

	// Of a var.
	Repeatable  bool     // it gives the same again from the same Inputs, and does nothing else
	Inputs      []string // the variables that it reads
	UsesLibrary bool     // it calls a library, which may make what cannot be kept
}

// A Meaning is what a name stood for in the cell that used it. That is settled for good,
// so a later board := … does not take the package board from under a function.
type Meaning int

// Each of the first three hides those above it.
const (
	MeansOther    Meaning = iota // a package, a builtin or a struct's field
	MeansDecl                    // a constant, type or function, which a var may yet replace
	MeansVar                     // a variable of the notebook's
	MeansCaptured                // in a Literal: a variable that it has captured
)

// Declares returns the names that are declared, but for blanks.
func (d *Decl) Declares() (names []string) {
	for _, name := range d.Names {
		if name.Name != "_" {
			names = append(names, name.Name)
		}
	}
	return names
}

// Keys returns the names under which a declaration is remembered. One that declares only blanks goes by its text.
func (d *Decl) Keys() []string {
	if names := d.Declares(); len(names) > 0 {
		return names
	}
	key := "_"
	for _, part := range d.Parts {
		key += " " + part.Text()
	}
	return []string{key}
}

func nameInKey(key string) string {
	name, _, _ := strings.Cut(key, " ")
	return name
}

// Name returns the first name that is declared, or a blank.
func (d *Decl) Name() string { return nameInKey(d.Keys()[0]) }

// IsInit reports whether a declaration is there only to be run: an init function, or var _ = f().
func (d *Decl) IsInit() bool {
	if d.Kind == token.FUNC {
		return d.Receiver == "" && (d.Name() == "init" || strings.HasPrefix(d.Name(), "init_"))
	}
	return d.Kind == token.VAR && len(d.Declares()) == 0
}

// IsVars reports whether a declaration declares variables.
func (d *Decl) IsVars() bool { return d.Kind == token.VAR && !d.IsInit() }

// Place names the declaration's line.
func (d *Decl) Place() string { return d.Parts[0].Cell.Place(d.Names[0].Offset) }

// A Literal is a function literal, with all that it takes to write it apart from the code around it.
// In a later program it stands in a function that takes a pointer to each variable that it captured:
// the technique is lambda lifting. Package persist says how a closure is saved.
type Literal struct {
	cell.Fragment
	Meanings   map[int]Meaning
	Captures   []Capture
	TypeParams []string // those of the function around it that it uses
	Preamble   []string // declares the constants and types around it that it uses
}

// A Capture is a variable that a Literal uses, and that is declared around it.
type Capture struct {
	Name, Type string
	Uses       []int // offsets
}

// SplitClosure parts the name under which a closure is saved into its Literal's name and its type arguments.
// The name is empty for any other function.
func SplitClosure(function string) (literal string, typeArgs []string) {
	parts := strings.Split(function, "\n")
	if len(parts) < 2 {
		return "", nil
	}
	return parts[0] + "\n" + parts[1], parts[2:]
}

// Declarations returns what must stand around the literal, for the type arguments in a saved closure's name.
// Those are named first, as a type parameter may hide one of them.
func (l *Literal) Declarations(function string) (declarations []string) {
	const argument = generated.Prefix + "Argument"
	_, typeArgs := SplitClosure(function)
	for i, typ := range typeArgs {
		declarations = append(declarations, fmt.Sprintf("type %s%d = %s", argument, i, typ))
	}
	for i, parameter := range l.TypeParams {
		declarations = append(declarations, fmt.Sprintf("type %s = %s%d", parameter, argument, i))
	}
	return append(declarations, l.Preamble...)
}
