// Package trials holds the cases on which each exercise is checked, and the advice for each usual mistake.
//
// An exercise's trials are the same on every run, and go from the smallest input to the largest.
package trials

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"

	"puzzlebook/internal/base/clip"
	"puzzlebook/kernel/board"
)

// A Trial is one case. Only Run calls the student's code, so a case that crashed can still be described.
type Trial struct {
	Call    string
	Want    string
	Picture func() board.Picture // of the input, or nil
	Crash   string               // advice for a panic, or ""
	Endless string               // advice for code that does not finish, or ""
	Run     func() *Failure      // nil for a pass
}

// A Failure is a wrong answer.
type Failure struct {
	Got     string
	Advice  string
	Want    string               // in place of the Trial's, or ""
	Picture func() board.Picture // in place of the Trial's, or nil
}

// For returns the trials of an exercise, or an error if function is of the wrong type for it.
func For(exercise string, function any) ([]Trial, error) {
	build, known := suites()[exercise]
	if !known {
		return nil, fmt.Errorf("there is no exercise %q", exercise)
	}
	if v := reflect.ValueOf(function); v.Kind() != reflect.Func || v.IsNil() {
		return nil, fmt.Errorf("the check needs the function itself, with no brackets after %s", exercise)
	}
	return build(function)
}

type suite func(function any) ([]Trial, error)

func suites() map[string]suite {
	return map[string]suite{
		"search": typed(search), "makeBoard": typed(makeBoard), "boardText": typed(boardText),
		"fits": typed(fits), "wordAt": typed(wordAt), "allStrings": typed(allStrings),
		"countWords": typed(countWords), "storeWords": typed(storeWords), "bubbleSort": typed(bubbleSort),
		"markFound": typed(markFound), "listWords": typed(listWords), "onBoard": typed(onBoard),
		"judge": typed(judge), "play": typed(play), "markNextCopy": typed(markNextCopy),

		"combine": typed(combine), "toggle": typed(toggle), "replace": typed(replace), "press": typed(press),
		"solve": typed(solve), "nearest": typed(nearest), "fewestTiles": typed(fewestTiles),
		"nearestUntil": typed(nearestUntil), "cappedProduct": typed(cappedProduct), "rowUnderPen": typed(rowUnderPen),

		"Accept":         onCells("func(*Cell, rune, *Cell)", accept),
		"Display":        onCells("func(*Cell, rune) string", display),
		"Move":           onCells("func(*Cell, rune, rune)", move),
		"IsStraight":     onCells("func(*Cell, rune) bool", isStraight),
		"newRow":         onCells("func(int) []*Cell", newRow),
		"newGrid":        onCells("func(int) [][]*Cell", newGrid),
		"push":           onCells("func([][]*Cell, string, rune)", push),
		"countStraights": onCells("func([][]*Cell, rune) int", countStraights),
		"NewSmartCell":   smartCell, "testMove": typed(testMove), "testStraight": typed(testStraight),
		"winner": typed(winner), "choose": typed(choose),
	}
}

func typed[F any](build func(F) []Trial) suite {
	return func(function any) ([]Trial, error) {
		f, ok := function.(F)
		if !ok {
			return nil, wrongType(signature(reflect.TypeFor[F]()), function)
		}
		return build(f), nil
	}
}

func wrongType(want string, function any) error {
	return fmt.Errorf("the check needs a %s, but this is a %s: put the function's first line back as it was",
		want, signature(reflect.TypeOf(function)))
}

// signature writes a type as the lessons do.
func signature(t reflect.Type) string {
	return strings.NewReplacer("int32", "rune", "main.", "").Replace(t.String())
}

// expect makes a trial of a call with one right answer.
func expect[T comparable](call string, want T, run func() T, advise func(got T) string) Trial {
	return Trial{Call: call, Want: literal(want), Run: func() *Failure {
		if got := run(); got != want {
			return &Failure{Got: literal(got), Advice: advise(got)}
		}
		return nil
	}}
}

// call writes a call of a function.
func call(name string, arguments ...any) string { return name + "(" + literals(arguments...) + ")" }

func literals(values ...any) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = literal(value)
	}
	return strings.Join(texts, ", ")
}

// A variable stands in a call for a value that the picture shows.
type variable string

const longestList = 16

func literal(value any) string {
	switch value.(type) {
	case string, rune:
		return brief(fmt.Sprintf("%q", value))
	}
	list := reflect.ValueOf(value)
	if list.Kind() != reflect.Slice {
		return fmt.Sprint(value)
	}
	var items []string
	for i := range min(list.Len(), longestList) {
		items = append(items, literal(list.Index(i).Interface()))
	}
	if list.Len() > longestList {
		items = append(items, fmt.Sprintf("… %d more", list.Len()-longestList))
	}
	return "[" + strings.Join(items, " ") + "]"
}

// brief keeps a runaway answer from filling the page.
func brief(text string) string { return clip.Text(text, 1000) }

func seeded() *rand.Rand { return rand.New(rand.NewPCG(63, 179)) }

// spellings returns every string of a length over an alphabet of single bytes.
func spellings(alphabet string, length int) []string {
	if length == 0 {
		return []string{""}
	}
	var all []string
	for _, start := range spellings(alphabet, length-1) {
		for _, last := range alphabet {
			all = append(all, start+string(last))
		}
	}
	return all
}

// flagSets returns every list of flags of a length.
func flagSets(length int) [][]bool {
	var sets [][]bool
	for _, bits := range spellings("01", length) {
		flags := make([]bool, length)
		for i := range flags {
			flags[i] = bits[i] == '1'
		}
		sets = append(sets, flags)
	}
	return sets
}

// surplus returns the items of a that b has no match for, counting copies.
func surplus[T comparable](a, b []T) []T {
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

func sameItems[T comparable](a, b []T) bool { return len(a) == len(b) && surplus(a, b) == nil }

// strip draws a list under its indexes.
func strip[T any](items []T, marks ...board.Mark) board.Picture {
	texts := make([]string, min(len(items), 2*longestList))
	for i := range texts {
		texts[i] = fmt.Sprint(items[i])
	}
	return board.Strip(texts, marks...)
}

// flagged draws a list with the flagged items marked.
func flagged[T any](items []T, flags []bool) board.Picture {
	var marks []board.Mark
	for i, set := range flags {
		if set {
			marks = append(marks, board.Square(0, i))
		}
	}
	return strip(items, marks...)
}

// change draws an input, then what should have become of it beside what did.
func change(before, want, got board.Picture) board.Picture {
	return board.Beside(before.Titled("Before"), want.Titled("Expected"), got.Titled("Yours"))
}
