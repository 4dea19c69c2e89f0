package program

import (
	"fmt"
	"go/token"
	"maps"
	"slices"

	"puzzlebook/kernel/internal/incell/kept"
)

// A value is what the kernel knows of a kept value, whose bytes only cells read.
type value struct {
	kept.Entry
	typ     string            // spelled with whole paths; empty if no cell can name it
	shapes  map[string]string // of the notebook's types and constants that it depends on
	origins []string          // the packages that may have made what it holds
}

// A definition is a name on the left of a := that is kept.
type definition struct {
	name     string
	typ      string
	unusable string // why no later cell can name the type
}

func lostNote(name, reason string) string { return fmt.Sprintf("%s is not kept: %s.", name, reason) }

// Manifest tells the program where the values are that its own declarations leave standing.
func (p *Program) Manifest() kept.Manifest { return p.next.Manifest() }

// Manifest says where the kept values are.
func (s State) Manifest() kept.Manifest {
	manifest := kept.Manifest{}
	for name, v := range s.values {
		manifest[name] = v.Entry
	}
	return manifest
}

// shape is what a kept value needs to stay the same of a type or a constant.
func (s State) shape(name string) string {
	switch d := s.decls[name]; {
	case d != nil && d.Kind == token.TYPE:
		return d.Shape
	case d != nil && d.Kind == token.CONST:
		return d.Parts[0].Slice(d.Parts[0].Start, d.Parts[0].End)
	}
	return ""
}

func (s State) addShapes(shapes map[string]string, name string) {
	if shapes[name] != "" || s.shape(name) == "" {
		return
	}
	shapes[name] = s.shape(name)
	for _, ref := range s.decls[name].Parts[0].Refs {
		s.addShapes(shapes, ref.Name)
	}
}

// loseRedefined gives up the values whose types are no longer what they were.
func (s State) loseRedefined() (notes []string) {
	for _, name := range slices.Sorted(maps.Keys(s.values)) {
		v := s.values[name]
		for _, used := range slices.Sorted(maps.Keys(v.shapes)) {
			if s.shape(used) == v.shapes[used] {
				continue
			}
			change := "redefined"
			if s.shape(used) == "" {
				change = "removed"
			}
			reason := fmt.Sprintf("its type depends on %s, which was %s. Run its := again", used, change)
			s.values[name] = value{Entry: kept.Entry{Lost: reason}, typ: v.typ}
			notes = append(notes, lostNote(name, reason))
			break
		}
	}
	return notes
}

// Commit returns the state after the program has succeeded, and notes for the user.
// after is what the program saved, or nil if it exited before it could.
func (p *Program) Commit(after kept.Manifest) (next State, notes []string) {
	next, notes = p.next.clone(), slices.Clone(p.notes)
	delete(next.decls, "main")
	if after == nil && p.touchesValues {
		notes = append(notes, "The program exited before the end of the cell, so kept values are as they were before it.")
	}
	for _, name := range slices.Sorted(maps.Keys(after)) {
		v := next.values[name]
		v.Entry, v.shapes = after[name], map[string]string{}
		if v.Definition > 0 && v.Definition <= len(p.definitions) {
			d := p.definitions[v.Definition-1]
			if v.typ = d.typ; d.unusable != "" {
				v.typ, v.Lost = "", d.unusable
			}
		}
		v.origins = p.origins
		for _, used := range qualifiedNames(append([]string{v.typ}, v.Holds...)...) {
			if used.path != mainPath {
				continue
			}
			if next.addShapes(v.shapes, used.name); v.shapes[used.name] == "" && v.Lost == "" {
				v.Lost = fmt.Sprintf("it holds a %s, a type declared inside a function. Declare the type at the top level", used.name)
			}
		}
		if v.Lost != "" {
			v = value{Entry: kept.Entry{Lost: v.Lost}, typ: v.typ}
			notes = append(notes, lostNote(name, v.Lost))
		}
		next.values[name] = v
	}
	return next, notes
}
