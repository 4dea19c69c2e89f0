package resolve

// In one package, a student's func max would hide Go's from the teacher's cases as well. So in the declarations
// that a lesson directive lists, Go's own names stay Go's, and the program calls the student's by another name.

import (
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/kernel/internal/host/state"
)

// lessonCode is what the directives list.
type lessonCode struct {
	decls    map[*state.Decl]bool
	builtins map[string]bool // the names of Go's that they use
}

func findLessonCode(s state.State) (l lessonCode) {
	var patterns []string
	all, seen := s.AllDecls(), map[*cell.Cell]bool{}
	for _, d := range all {
		c := d.Parts[0].Cell
		isNew := !seen[c]
		if seen[c] = true; !isNew || !strings.Contains(c.Text, generated.LessonDirective) {
			continue
		}
		for _, comment := range c.Comments() {
			if list, ok := strings.CutPrefix(comment, generated.LessonDirective); ok {
				patterns = append(patterns, strings.Fields(list)...)
			}
		}
	}
	if patterns == nil {
		return l
	}
	isListed := func(name string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			matches, _ := path.Match(pattern, name) // a malformed one lists nothing
			return matches
		})
	}
	l.decls, l.builtins = map[*state.Decl]bool{}, map[string]bool{}
	for _, d := range all {
		if !slices.ContainsFunc(d.Declares(), isListed) {
			continue
		}
		l.decls[d] = true
		for _, part := range d.Parts {
			for _, ref := range part.Refs {
				if !ref.MaybeField && types.Universe.Lookup(ref.Name) != nil {
					l.builtins[ref.Name] = true
				}
			}
		}
	}
	maps.DeleteFunc(l.builtins, func(name string, _ bool) bool { return isListed(name) })
	return l
}

// meansBuiltin reports whether a name in a declaration, or in a closure of one, is Go's.
func (l lessonCode) meansBuiltin(f cell.Fragment, ref cell.Ref) bool {
	if !l.builtins[ref.Name] {
		return false
	}
	for d := range l.decls {
		for _, part := range d.Parts {
			if part.Cell.File == f.Cell.File && part.Start <= ref.Offset && ref.Offset < part.End {
				return true
			}
		}
	}
	return false
}

// own returns what the program calls one of the notebook's top-level names.
func (l lessonCode) own(name string) string {
	if l.builtins[name] {
		return generated.OwnPrefix + name
	}
	return name
}

// isOfLessons reports whether a function makes cases. A lesson has to make the same ones every
// time, so its var can run again, and need not be lost when a student checks without a %% line.
func isOfLessons(f *types.Func) bool {
	return f.Pkg() != nil && f.Pkg().Path() == "puzzlebook/notebooks/check/lesson" || f.FullName() == "puzzlebook/notebooks/check.Lessons"
}
