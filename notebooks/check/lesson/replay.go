package lesson

import (
	"slices"
	"strings"

	"puzzlebook/notebooks/check/internal/source"
	"puzzlebook/notebooks/check/internal/subprocess"
)

// aside names what a replay does not step into: all but the answer and the student's own helpers.
// Another exercise has its own check, and like given code is followed only if the case went wrong inside it.
func (j *judge) aside(at int, function any, wrong subprocess.Outcome) []string {
	t, err := j.newTrial(j.Exercises[at], function)
	if err != nil { // it has been made before
		return nil
	}
	roots, skip := j.roots(at, t), slices.Clone(j.Given)
	for _, other := range j.outline {
		skip = append(skip, other.Function)
	}
	for _, frame := range slices.Concat(wrong.Stacks...) {
		name := source.DeclaredName(frame.Function)
		byChance := wrong.Ending == subprocess.OverLimit && slices.Contains(j.Given, name) // the endless loop is round it
		if strings.HasPrefix(frame.Function, "main.") && slices.Contains(skip, name) && !byChance {
			roots = append(roots, name)
		}
	}
	return j.code.Unneeded(roots, slices.DeleteFunc(skip, func(name string) bool { return slices.Contains(roots, name) }))
}
