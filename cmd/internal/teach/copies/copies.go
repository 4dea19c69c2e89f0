// Package copies notices answers that are the same but for names, comments and layout.
//
// An answer's shape is its Go tokens with every name blanked, so that
// "for i := range words" and "for k := range list" are alike. Equal shapes are
// called type-2 clones. They are evidence for a teacher to weigh, and no proof.
package copies

import (
	"crypto/sha256"
	"fmt"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"puzzlebook/internal/number"
)

// shortest is the fewest tokens of a student's own that are worth a note.
// A textbook binary search or bubble sort has fewer, and many people write those alike.
const shortest = 75

// A Shape stands for an answer, in a few bytes. The zero Shape is too short to compare.
type Shape struct{ sum [sha256.Size]byte }

// Of returns the shape of an answer. given is what the student was handed, which does not count towards its length.
func Of(answer, given string) Shape {
	own := tokens(answer)
	if len(own)-len(tokens(given)) < shortest {
		return Shape{}
	}
	return Shape{sha256.Sum256([]byte(strings.Join(own, "\x00")))}
}

func tokens(source string) (all []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	for {
		switch _, kind, text := s.Scan(); {
		case kind == token.EOF:
			return all
		case kind == token.SEMICOLON || kind == token.COMMA: // where lines break decides these
		case kind.IsLiteral() && kind != token.IDENT:
			all = append(all, text)
		default:
			all = append(all, kind.String())
		}
	}
}

// An Answer is one exercise in one notebook.
type Answer struct {
	Exercise string
	Shape    Shape
}

// A Work is one notebook's answers.
type Work struct {
	File    string
	Answers []Answer
}

// Notes returns the notes for each of works, in order. worked holds the worked copy's answers.
func Notes(works []Work, worked []Answer) [][]string {
	writers := map[Answer][]int{}
	for i, work := range works {
		for _, answer := range work.Answers {
			writers[answer] = append(writers[answer], i)
		}
	}
	notes := make([][]string, len(works))
	for i, work := range works {
		var sources []string
		exercises := map[string][]string{}
		for _, answer := range work.Answers {
			var source string
			switch {
			case answer.Shape == Shape{}:
				continue
			case slices.Contains(worked, answer):
				source = "the worked copy"
			case len(writers[answer]) > 1:
				source = others(works, writers[answer], i)
			default:
				continue
			}
			if exercises[source] == nil {
				sources = append(sources, source)
			}
			exercises[source] = append(exercises[source], answer.Exercise)
		}
		for _, source := range sources {
			list := strings.Join(exercises[source], ", ")
			notes[i] = append(notes[i], fmt.Sprintf("same as %s but for names and comments: %s", source, list))
		}
	}
	return notes
}

// others names the first few of writers, leaving out self.
func others(works []Work, writers []int, self int) string {
	const named = 3
	var files []string
	for _, i := range writers[:min(len(writers), named+1)] {
		if i != self && len(files) < named {
			files = append(files, works[i].File)
		}
	}
	if rest := len(writers) - 1 - len(files); rest > 0 {
		files = append(files, number.Of(rest, "other"))
	}
	return number.List(files)
}
