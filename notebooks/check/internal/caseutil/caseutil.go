// Package caseutil holds what the cases of our three lessons share.
package caseutil

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/literal"
	"puzzlebook/notebooks/check/lesson"
)

// NoEngines objects to an answer that leaves the work to Puzzlebook, or to a name with one of the other prefixes.
func NoEngines(others ...string) func(use string) string {
	return lesson.Forbid(append(others, "puzzlebook/puzzles/", "puzzlebook/analysis/")...)
}

// Lesson returns a lesson whose exercises have NoEngines, unless they have a Shortcut of their own.
func Lesson(name string, exercises []lesson.Exercise, given ...string) lesson.Lesson {
	for i := range exercises {
		if exercises[i].Shortcut == nil {
			exercises[i].Shortcut = NoEngines()
		}
	}
	return lesson.Lesson{Name: name, Exercises: exercises, Given: given}
}

// Cases returns the cases that are made from a student's function of type F.
func Cases[F any](cases func(F) []lesson.Case) lesson.Cases { return lesson.Cases{lesson.With(cases)} }

// Expect makes a case of a call with one right answer.
func Expect[T comparable](call string, want T, run func() T, advise func(got T) string) lesson.Case {
	return lesson.Case{Call: call, Want: literal.Short(want), Run: func() *lesson.Failure {
		if got := run(); got != want {
			return Wrong(literal.Short(got), advise(got))
		}
		return nil
	}}
}

// Wrong returns a failure that keeps its case's picture.
func Wrong(got, advice string) *lesson.Failure { return &lesson.Failure{Got: got, Advice: advice} }

// Squeeze forgives spacing that a reader would not see.
func Squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// Seeded returns the same random numbers on every run.
func Seeded() *rand.Rand { return rand.New(rand.NewPCG(63, 179)) }

// Spellings returns every string of a length over an alphabet of single bytes.
func Spellings(alphabet string, length int) []string {
	if length == 0 {
		return []string{""}
	}
	var all []string
	for _, start := range Spellings(alphabet, length-1) {
		for _, last := range alphabet {
			all = append(all, start+string(last))
		}
	}
	return all
}

// FlagSets returns every list of flags of a length.
func FlagSets(length int) [][]bool {
	var sets [][]bool
	for _, bits := range Spellings("01", length) {
		flags := make([]bool, length)
		for i := range flags {
			flags[i] = bits[i] == '1'
		}
		sets = append(sets, flags)
	}
	return sets
}

// Surplus returns the items of a that b has no match for, counting copies.
func Surplus[T comparable](a, b []T) []T {
	spare := map[T]int{}
	for _, item := range b {
		spare[item]++
	}
	var left []T
	for _, item := range a {
		if spare[item]--; spare[item] < 0 {
			left = append(left, item)
		}
	}
	return left
}

// SameItems reports whether two lists differ at most in their order.
func SameItems[T comparable](a, b []T) bool { return len(a) == len(b) && Surplus(a, b) == nil }

// Strip draws a list under its indexes.
func Strip[T any](items []T, marks ...board.Mark) board.Picture {
	texts := make([]string, min(len(items), 2*literal.LongestList))
	for i := range texts {
		texts[i] = fmt.Sprint(items[i])
	}
	return board.Strip(texts, marks...)
}

// Flagged draws a list with the flagged items marked.
func Flagged[T any](items []T, flags []bool) board.Picture {
	var marks []board.Mark
	for i, set := range flags {
		if set {
			marks = append(marks, board.Square(0, i))
		}
	}
	return Strip(items, marks...)
}

// Change draws an input, then what should have become of it beside what did.
func Change(before, want, got board.Picture) board.Picture {
	return board.Beside(before.Titled("Before"), want.Titled("Expected"), got.Titled("Yours"))
}
