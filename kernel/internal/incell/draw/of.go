package draw

import (
	"reflect"
	"strings"

	"puzzlebook/internal/number"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/pousse"
	"puzzlebook/puzzles/wordsearch"
)

// maxGallery is the most pictures drawn for one slice.
const maxGallery = 24

// Of draws a value from one of the three puzzles, or a slice of them, with
// marks on its board. It returns the puzzle's name, or "" for any other value.
func Of(value any, marks []Mark) (kind string, f Figure) {
	switch v := value.(type) {
	case *wordsearch.Board:
		return "wordsearch", ownText(v, wordBoard(v, marks), marks == nil && fits(v, 0))
	case *wordsearch.Game:
		return "wordsearch", wordGame(v, marks)
	case *wordsearch.Solution:
		v = orZero(v)
		return "wordsearch", ownText(v, wordSolution(v, marks), marks == nil && fits(v.Board, len(v.Words)))
	case *wordsearch.Puzzle:
		v = orZero(v)
		return "wordsearch", ownText(v, Sheet{Puzzle: v}.Figure(marks), marks == nil && fits(v.Board, len(v.Key)))
	case []wordsearch.Placement:
		return "wordsearch", Stack(Heading(number.Of(len(v), "word")), WordTable(v, false))
	case chiffres.Puzzle:
		return "chiffres", deal(v, nil)
	case chiffres.Solution:
		return "chiffres", ownText(v, chiffresSolution(v), true)
	case []chiffres.Solution:
		return "chiffres", chiffresSolutions(v)
	case *chiffres.Game:
		return "chiffres", ownText(v, chiffresGame(v), true)
	case *pousse.Game:
		return "pousse", ownText(v, pousseGame(v, v.Status(), marks), marks == nil)
	case pousse.Result:
		return "pousse", ownText(v, pousseResult(v, marks), marks == nil)
	case *pousse.Analysis:
		return "pousse", analysis(v)
	case *pousse.Review:
		return "pousse", reviewStill(v)
	case *pousse.Grid:
		return "pousse", cellGrid(v, marks)
	case *chiffres.Puzzle:
		return Of(*orZero(v), marks)
	case *chiffres.Solution:
		return Of(*orZero(v), marks)
	case *pousse.Result:
		return Of(*orZero(v), marks)
	case wordsearch.Solution:
		return Of(&v, marks)
	case wordsearch.Puzzle:
		return Of(&v, marks)
	}
	return gallery(reflect.ValueOf(value))
}

func orZero[T any](pointer *T) *T {
	if pointer == nil {
		return new(T)
	}
	return pointer
}

func fits(b *wordsearch.Board, words int) bool {
	return max(b.Rows(), b.Columns()) <= MaxSide && words <= maxListed
}

// ownText gives a figure the text that the value prints, where that says as much and is not huge.
func ownText(value interface{ String() string }, f Figure, use bool) Figure {
	if use {
		f.Text = strings.TrimRight(value.String(), "\n")
	}
	return f
}

func gallery(slice reflect.Value) (kind string, f Figure) {
	if slice.Kind() != reflect.Slice {
		return "", Figure{}
	}
	// A slice of interfaces or of slices can hold itself.
	if elem := slice.Type().Elem().Kind(); elem != reflect.Pointer && elem != reflect.Struct {
		return "", Figure{}
	}
	figures := make([]Figure, min(slice.Len(), maxGallery))
	for i := range figures {
		if kind, figures[i] = Of(slice.Index(i).Interface(), nil); kind == "" {
			return "", Figure{}
		}
	}
	f = Beside(figures...)
	if slice.Len() > maxGallery {
		f = Stack(f, Note("… and "+number.Count(slice.Len()-maxGallery)+" more"))
	}
	return kind, f
}
