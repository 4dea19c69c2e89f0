package state

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/typename"
)

// A Var is what the kernel knows of a variable, whether var or := declared it. Only cells read its value.
// It has a File, or is Lost, or has never been saved; never two of those.
type Var struct {
	manifest.Entry
	Type    string // as typename.OfVar spells it
	Decl    *Decl  // the var that can initialise it again, or nil
	Origin  Origin
	Sources []string // the packages that may have made what it holds

	// Transient is GoNB's meaning of var: each %% cell initialises it again, and drops its changes.
	// A var outside statements starts so, and stops for good when a statement uses it.
	Transient     bool
	ToldTransient bool // a note has said that a change to it was lost for that reason

	shapes map[string]string // of the notebook's types and constants that its value depends on
}

// An Origin tells whether a variable is being declared once more by the same code.
type Origin struct{ file, text string }

// OriginOf returns the Origin of the variables that some code declares.
func OriginOf(f cell.Fragment) Origin { return Origin{f.Cell.File, f.Text()} }

// Is holds for the same cell, and for the same statement in a cell that has been edited.
func (o Origin) Is(other Origin) bool { return o.file == other.file || o.text == other.text }

// Lose returns the variable with no saved value.
func (v Var) Lose(reason string) Var {
	v.Entry, v.shapes = manifest.Entry{Lost: reason}, nil
	return v
}

// WithValue returns a variable with its saved value, or with the reason why it has none.
func (s State) WithValue(v Var, entry manifest.Entry) Var {
	v.Entry, v.shapes = entry, map[string]string{}
	for _, used := range typename.Names(append([]string{v.Type}, v.DynamicTypes...)...) {
		if used.Path != typename.Main {
			continue
		}
		s.addShapes(v.shapes, used.Name)
		if v.shapes[used.Name] == "" && v.Lost == "" {
			v.Lost = fmt.Sprintf("it holds a %s, a type declared inside a function", used.Name)
		}
	}
	if v.Lost != "" {
		return v.Lose(v.Lost)
	}
	return v
}

// shape is what a saved value needs to stay the same of a type or a constant.
func (s State) shape(name string) string {
	switch d := s.Decls[name]; {
	case d != nil && d.Kind == token.TYPE:
		return d.Shape
	case d != nil && d.Kind == token.CONST:
		return d.Parts[0].Text()
	}
	return ""
}

func (s State) addShapes(shapes map[string]string, name string) {
	if shapes[name] != "" || s.shape(name) == "" {
		return
	}
	shapes[name] = s.shape(name)
	for _, ref := range s.Decls[name].Parts[0].Refs {
		s.addShapes(shapes, ref.Name)
	}
}

const redefinedPrefix = "its type depends on "

// loseRedefined gives up the values whose types are no longer what they were.
func (s State) loseRedefined() {
	for name, v := range s.Vars {
		for _, used := range slices.Sorted(maps.Keys(v.shapes)) {
			if s.shape(used) == v.shapes[used] {
				continue
			}
			change := "redefined"
			if s.shape(used) == "" {
				change = "removed"
			}
			s.Vars[name] = v.Lose(redefinedPrefix + used + ", which was " + change)
			break
		}
	}
}

// LossNotes tells of each variable that has lost its value since an earlier State, or was declared since and has none.
func (s State) LossNotes(before State, declared map[string]bool) (notes []string) {
	missed := func(v Var) bool { return v.Lost != "" && !v.Transient }
	for _, name := range slices.Sorted(maps.Keys(s.Vars)) {
		v, was := s.Vars[name], before.Vars[name]
		told := missed(was) && !declared[name] && was.Decl == v.Decl
		if !missed(v) || told {
			continue
		}
		advice := "Its var runs again in each cell that uses it, so changes to it are lost"
		if v.Decl == nil {
			advice = Advice(v.Lost)
		}
		notes = append(notes, fmt.Sprintf("%s is not kept: %s. %s.", name, v.Lost, advice))
	}
	return notes
}

// Advice says what to do about a lost value. It never suggests var, which would repeat whatever making the value does.
func Advice(reason string) string {
	switch {
	case strings.HasPrefix(reason, redefinedPrefix):
		return "Run its := again"
	case strings.HasSuffix(reason, "inside a function"):
		return "Declare the type at the top level"
	case strings.HasPrefix(reason, "a goroutine"):
		return "Wait for the goroutine before the cell ends"
	case strings.HasSuffix(reason, "can name it"):
		return "Convert it to an exported type or an interface"
	}
	return "Make it in the cell that uses it"
}
