package lesson

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"puzzlebook/notebooks/check/internal/source"
)

// nameOf returns the name under which a function is declared in the notebook, or "" for a literal or a library's.
func nameOf(function any) string {
	v := reflect.ValueOf(function)
	if v.Kind() != reflect.Func || v.IsNil() {
		return ""
	}
	name := runtime.FuncForPC(v.Pointer()).Name()
	if !strings.HasPrefix(name, "main.") || strings.Contains(name, ".func") {
		return ""
	}
	return source.DeclaredName(name)
}

// roots returns the declarations and methods that an exercise's cases call.
func (j *judge) roots(at int, function any) []string {
	roots := []string{j.outline[at].Function}
	if name := nameOf(function); name != "" {
		roots[0] = name
	}
	for _, method := range j.Exercises[at].Methods {
		roots = append(roots, "."+method)
	}
	return roots
}

// relies names the other exercises that an answer uses.
func (j *judge) relies(at int, function any) (names []string) {
	needed, _ := j.code.Needed(j.roots(at, function), nil)
	for i, other := range j.outline {
		if i != at && slices.Contains(needed, other.Function) {
			names = append(names, other.Name)
		}
	}
	return names
}

// shortcut objects to code that gives right answers without doing what the exercise teaches.
func (j *judge) shortcut(at int, function any) string {
	e := j.Exercises[at]
	if e.Shortcut == nil {
		return ""
	}
	// An earlier exercise has paid for its own shortcut. But a type is judged whole, or it could leave its work to an earlier one.
	var earlier []string
	for _, other := range j.outline[:at] {
		if e.Methods == nil {
			earlier = append(earlier, other.Function)
		}
	}
	_, uses := j.code.Needed(j.roots(at, function), earlier)
	for _, use := range uses {
		if reason := e.Shortcut(use); reason != "" {
			return reason
		}
	}
	return ""
}

// usesReference objects to the reference version of the exercise itself, or of a later one, which would hold its answer.
func (j *judge) usesReference(at int, used []string) string {
	for _, exercise := range used {
		if j.index(exercise) >= at {
			return fmt.Sprintf("It uses the reference version of %s. Go on to the next step: later functions still earn their points. "+
				"Come back to this one when you like.", exercise)
		}
	}
	return ""
}
