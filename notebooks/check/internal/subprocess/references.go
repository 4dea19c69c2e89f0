package subprocess

import (
	"slices"
	"sync"
)

var references struct {
	sync.Mutex
	used []string
}

// UseReference notes a call of the reference version of an exercise.
func UseReference(exercise string) {
	references.Lock()
	defer references.Unlock()
	if !slices.Contains(references.used, exercise) {
		references.used = append(references.used, exercise)
	}
}

// TakeReferences returns the exercises noted since it was last called.
func TakeReferences() (used []string) {
	references.Lock()
	defer references.Unlock()
	used, references.used = references.used, nil
	return used
}
