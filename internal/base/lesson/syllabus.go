// Package lesson knows what the lessons ask for and what it is worth.
package lesson

import (
	"fmt"
	"slices"
	"strings"
)

// A Lesson is one assignment, with its exercises in the order in which they are taught.
type Lesson struct {
	Name      string
	Exercises []Exercise
}

// An Exercise is one function for the student to write.
type Exercise struct {
	Name     string
	Step     int
	Points   int
	Receiver string   // the type, if the exercise is a method
	Methods  []string // methods that the check calls on what the function returns
}

// All returns the lessons.
func All() []Lesson {
	return []Lesson{
		{"compare", []Exercise{
			{Step: 1, Name: "search"},
			{Step: 2, Name: "makeBoard", Points: 3},
			{Step: 2, Name: "boardText", Points: 2},
			{Step: 3, Name: "fits", Points: 5},
			{Step: 3, Name: "wordAt", Points: 5},
			{Step: 3, Name: "allStrings", Points: 10},
			{Step: 4, Name: "countWords", Points: 5},
			{Step: 5, Name: "storeWords", Points: 5},
			{Step: 6, Name: "bubbleSort", Points: 5},
			{Step: 7, Name: "markFound"},
			{Step: 7, Name: "listWords"},
			{Step: 8, Name: "onBoard", Points: 3},
			{Step: 8, Name: "judge", Points: 5},
			{Step: 8, Name: "play", Points: 7},
			{Step: 9, Name: "markNextCopy"},
		}},
		{"chiffres", []Exercise{
			{Step: 1, Name: "combine", Points: 5},
			{Step: 2, Name: "toggle", Points: 4},
			{Step: 2, Name: "replace", Points: 4},
			{Step: 3, Name: "press", Points: 7},
			{Step: 4, Name: "solve", Points: 10},
			{Step: 5, Name: "nearest", Points: 4},
			{Step: 5, Name: "fewestTiles", Points: 4},
			{Step: 6, Name: "nearestUntil", Points: 5},
			{Step: 7, Name: "cappedProduct", Points: 4},
			{Step: 8, Name: "rowUnderPen", Points: 3},
		}},
		{"pousse", []Exercise{
			{Step: 1, Name: "Accept", Receiver: "Cell", Points: 3},
			{Step: 2, Name: "Display", Receiver: "Cell", Points: 4},
			{Step: 3, Name: "Move", Receiver: "Cell", Points: 6},
			{Step: 4, Name: "IsStraight", Receiver: "Cell", Points: 5},
			{Step: 5, Name: "newRow", Points: 3},
			{Step: 5, Name: "newGrid", Points: 4},
			{Step: 6, Name: "NewSmartCell", Points: 5, Methods: []string{"Accept", "Display", "Move", "IsStraight"}},
			{Step: 7, Name: "testMove", Points: 3},
			{Step: 7, Name: "testStraight", Points: 3},
			{Step: 8, Name: "push", Points: 3},
			{Step: 8, Name: "countStraights", Points: 3},
			{Step: 8, Name: "winner", Points: 4},
			{Step: 9, Name: "choose", Points: 4},
		}},
	}
}

// Named returns the lesson with the given name.
func Named(name string) (Lesson, error) {
	var names []string
	for _, l := range All() {
		if l.Name == name {
			return l, nil
		}
		names = append(names, l.Name)
	}
	return Lesson{}, fmt.Errorf("there is no lesson %q: the lessons are %s", name, strings.Join(names, ", "))
}

// Find returns the exercise with the given name, and its lesson.
func Find(exercise string) (Lesson, Exercise, bool) {
	for _, l := range All() {
		if i := l.Index(exercise); i >= 0 {
			return l, l.Exercises[i], true
		}
	}
	return Lesson{}, Exercise{}, false
}

// Index returns the place of an exercise in the lesson, or -1.
func (l Lesson) Index(exercise string) int {
	return slices.IndexFunc(l.Exercises, func(e Exercise) bool { return e.Name == exercise })
}

// Steps returns the number of steps.
func (l Lesson) Steps() int { return l.Exercises[len(l.Exercises)-1].Step }

// Points returns full marks.
func (l Lesson) Points() int {
	total := 0
	for _, e := range l.Exercises {
		total += e.Points
	}
	return total
}

// Declaration returns the name under which a notebook declares the exercise: "search" or "Cell.Move".
func (e Exercise) Declaration() string {
	if e.Receiver == "" {
		return e.Name
	}
	return e.Receiver + "." + e.Name
}

// Expression returns the exercise's function as Go code: "search" or "(*Cell).Move".
func (e Exercise) Expression() string {
	if e.Receiver == "" {
		return e.Name
	}
	return "(*" + e.Receiver + ")." + e.Name
}

// Roots returns the declarations and methods that the exercise's check uses directly.
func (e Exercise) Roots() []string {
	roots := []string{e.Declaration()}
	for _, method := range e.Methods {
		roots = append(roots, "."+method)
	}
	return roots
}
