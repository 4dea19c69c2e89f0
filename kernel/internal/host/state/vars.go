package state

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/generated"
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

	Final bool // it is Lost, and to run its var again would not give the same
	Order int  // of a setting, among the others

	// Transient is GoNB's meaning of var: each %% cell initialises it again, and drops its changes.
	// A var outside statements starts so, and stops for good when a statement uses it.
	Transient     bool
	ToldTransient bool // a note has said that a change to it was lost for that reason

	shapes map[string]string // of the notebook's types and constants that its value depends on
}

// Subject returns the setter or the library's variable that a Var stands for, if it is a setting.
func Subject(name string) (subject typename.Name, ok bool) {
	if text, isSetting := manifest.Setting(name); isSetting {
		return typename.Names(text)[0], true
	}
	return subject, false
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

// LoseForGood is Lose for a variable whose var, if it has one, must not run again.
func (v Var) LoseForGood(reason string) Var {
	v.Final = true
	return v.Lose(reason)
}

// WithValue returns a variable with its saved value, or with the reason why it has none.
func (s State) WithValue(v Var, entry manifest.Entry) Var {
	v.Entry, v.shapes, v.Final = entry, map[string]string{}, false
	for _, used := range typename.Names(append([]string{v.Type}, v.DynamicTypes...)...) {
		if used.Path != typename.Main || strings.HasPrefix(used.Name, generated.Prefix) { // as is the twin of a module's type
			continue
		}
		s.addShapes(v.shapes, used.Name)
		if v.shapes[used.Name] == "" && v.Lost == "" {
			v.Lost = fmt.Sprintf("it holds a %s, a type declared inside a function. Declare the type at the top level", used.Name)
		}
	}
	if v.Lost != "" {
		v.Final = !entry.Intact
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
			if strings.Contains(strings.ReplaceAll(name, "*", ""), " main."+used+" ") {
				delete(s.Vars, name) // it registered a type that is no more, as gob.Register does
				break
			}
			v.Final = !v.Transient || !v.Decl.Repeatable
			s.Vars[name] = v.Lose(redefinedPrefix + used + ", which was " + change + ". Declare it again")
			break
		}
	}
}

// LossNotes tells of each value that a change to a type has cost since an earlier State. Other losses may never matter.
func (s State) LossNotes(before State) (notes []string) {
	for _, name := range slices.Sorted(maps.Keys(s.Vars)) {
		v := s.Vars[name]
		if strings.HasPrefix(v.Lost, redefinedPrefix) && v.Lost != before.Vars[name].Lost && !v.Transient && token.IsIdentifier(name) {
			notes = append(notes, fmt.Sprintf("%s is not kept: %s.", name, v.Lost))
		}
	}
	return notes
}

// SplitLoss parts a Var's Lost into the reason and the advice that may follow it.
// No advice suggests var, which would repeat whatever making the value does.
func SplitLoss(lost string) (reason, advice string) {
	reason, advice, _ = strings.Cut(lost, ". ")
	return reason, cmp.Or(advice, "Make it in the cell that uses it")
}
