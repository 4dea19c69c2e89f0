package course

import (
	"crypto/sha256"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"puzzlebook/internal/number"
)

// This file notices answers that are the same but for names, comments and layout.
//
// An answer's shape is its Go tokens with every name blanked, so that
// "for i := range words" and "for k := range list" are alike. Equal shapes are
// called type-2 clones. They are evidence for a teacher to weigh, and no proof.

// minCopiedTokens is the fewest tokens of a student's own that are worth a note.
// A textbook binary search or bubble sort has fewer, and many people write those alike.
const minCopiedTokens = 75

// A shape stands for an answer, in a few bytes. The zero shape is too short to compare.
type shape [sha256.Size]byte

// shapeOf returns the shape of an answer. given is what the student was handed, which does not count towards its length.
func shapeOf(answer, given string) shape {
	own := tokens(answer)
	if len(own)-len(tokens(given)) < minCopiedTokens {
		return shape{}
	}
	for i, word := range own {
		if token.IsIdentifier(word) {
			own[i] = "_"
		}
	}
	return sha256.Sum256([]byte(strings.Join(own, "\x00")))
}

// An Answer is one exercise in one notebook.
type Answer struct {
	exercise string
	shape    shape
}

// A Work is one notebook's answers.
type Work struct {
	File    string
	Answers []Answer
}

// copyNotes returns the notes for each of works, in order. worked holds the worked copy's answers.
func copyNotes(works []Work, worked []Answer) [][]string {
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
			case answer.shape == shape{}:
				continue
			case slices.Contains(worked, answer):
				source = "the worked copy"
			case len(writers[answer]) > 1:
				source = otherWriters(works, writers[answer], i)
			default:
				continue
			}
			if exercises[source] == nil {
				sources = append(sources, source)
			}
			exercises[source] = append(exercises[source], answer.exercise)
		}
		for _, source := range sources {
			list := strings.Join(exercises[source], ", ")
			notes[i] = append(notes[i], fmt.Sprintf("same as %s but for names and comments: %s", source, list))
		}
	}
	return notes
}

// otherWriters names the first few of writers, leaving out self.
func otherWriters(works []Work, writers []int, self int) string {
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

// Answers returns each answer, with the helpers that were written for it, in a form that shows copies.
func (s *Submission) Answers() []Answer { return s.answersIn(s.answers) }

// CopyNotes returns, for each of works, which of its answers are the worked copy's or another's.
func (c *Course) CopyNotes(works []Work) [][]string {
	return copyNotes(works, c.answersIn(latest(c.worked)))
}

func (c *Course) answersIn(all declarations) (answers []Answer) {
	isOthers := func(d Decl) bool { return c.isExercise(d) || c.isGiven(d) }
	for _, e := range c.Exercises {
		answer, found := all.find(e.Function)
		if !found {
			continue
		}
		blank, _ := latest(c.given).find(e.Function)
		source, given := answer.Source, blank.Source
		for _, helper := range slices.DeleteFunc(all.mentioned(answer.tokens, isOthers), isOthers) {
			source += "\n" + helper.Source
		}
		answers = append(answers, Answer{e.Name, shapeOf(source, given)})
	}
	return answers
}
