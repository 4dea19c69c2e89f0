package lesson

import (
	"fmt"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/verdict"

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
func (j *judge) roots(at int, t *trial) []string {
	roots := []string{j.outline[at].Function}
	if name := nameOf(t.function.Interface()); name != "" {
		roots[0] = name
	}
	for _, method := range t.Methods {
		roots = append(roots, "."+method)
	}
	return roots
}

// relies names the other exercises that an answer uses.
func (j *judge) relies(at int, t *trial) (names []string) {
	needed, _ := j.code.Needed(j.roots(at, t), nil)
	for _, other := range j.outline {
		if other.Function != j.outline[at].Function && slices.Contains(needed, other.Function) {
			names = append(names, other.Name)
		}
	}
	return names
}

// blameShadow puts a := that hides a variable ahead of the case's advice, which goes only by the result.
func (j *judge) blameShadow(at int, t *trial, status verdict.Status, e *verdict.Evidence) {
	needed, _ := j.code.Needed(j.roots(at, t), nil)
	name, place := j.code.Shadow(needed)
	if name == "" {
		return
	}
	if len(e.Advice) > 0 {
		e.Advice = []string{"If you do mean a new variable, this may be the cause instead: " + e.Advice[0]}
	}
	e.Advice = slices.Insert(e.Advice, 0, "Inside braces, := makes a new variable that hides the one outside them, "+
		"which then does not change. To change that one, write = in place of :=.")
	if status != verdict.Crashed {
		e.Where = ""
	}
	line := "this line"
	if generated.IsFile(place.Filename) {
		line = fmt.Sprint("line ", place.Line)
	}
	e.Where = strings.TrimSpace(fmt.Sprintf("%s\n%s makes a second %s:\n%s", e.Where, line, name, j.code.Line(place.Filename, place.Line)))
}

// stale names what an answer needs, and the kernel only remembers from before its cell failed.
// An earlier exercise does not count, since marking can put its solution in.
func (j *judge) stale(at int, t *trial) []string {
	var earlier []string
	for _, other := range j.outline[:at] {
		if other.Function != j.outline[at].Function {
			earlier = append(earlier, other.Function)
		}
	}
	needed, uses := j.code.Needed(j.roots(at, t), earlier)
	var stale []string
	for name := range strings.FieldsSeq(os.Getenv(verdict.EnvFailed)) {
		isRenamed := func(use string) bool { // as a kept variable is
			_, own, _ := strings.Cut(strings.TrimPrefix(use, generated.Prefix), "_")
			return generated.IsName(use) && own == name
		}
		if slices.Contains(needed, name) || slices.ContainsFunc(uses, isRenamed) {
			stale = append(stale, name)
		}
	}
	return stale
}

// shortcut objects to code that gives right answers without doing what the exercise teaches.
func (j *judge) shortcut(at int, t *trial) string {
	e := t.Exercise
	if e.Shortcut == nil {
		return ""
	}
	// An earlier exercise has paid for its own shortcut. But a type is judged whole, or it could leave its work to an earlier one.
	var earlier []string
	for _, other := range j.outline[:at] {
		if e.Methods == nil && other.Function != j.outline[at].Function {
			earlier = append(earlier, other.Function)
		}
	}
	_, uses := j.code.Needed(j.roots(at, t), earlier)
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
