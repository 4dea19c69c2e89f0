package course

import (
	"crypto/sha256"
	"go/token"
	"slices"
	"strings"
)

// This file notices answers that are the same but for names, comments, layout and dead code.
//
// An answer's shape is its live Go tokens with every name blanked, so that
// "for i := range words" and "for k := range list" are alike. Equal shapes are
// called type-2 clones. They are evidence for a teacher to weigh, and no proof.

// minCopiedTokens is the fewest tokens of a student's own that are worth a note.
// A textbook binary search or bubble sort has fewer, and many people write those alike.
const minCopiedTokens = 75

// A shape stands for an answer, in a few bytes. The zero shape is too short to compare.
type shape [sha256.Size]byte

// shapeOf returns the shape of an answer's declarations, in whatever order they stand.
// given is what the student was handed, which does not count towards its length.
func shapeOf(answer declarations, given []string) shape {
	var parts []string
	length := -len(given)
	for _, d := range answer {
		words := slices.Clone(d.tokens)
		for i, word := range words {
			if token.IsIdentifier(word) {
				words[i] = "_"
			}
		}
		parts, length = append(parts, strings.Join(words, "\x00")), length+len(words)
	}
	if length < minCopiedTokens {
		return shape{}
	}
	slices.Sort(parts)
	return sha256.Sum256([]byte(strings.Join(parts, "\x01")))
}

// An Answer is one exercise in one notebook.
type Answer struct {
	exercise string
	shape    shape
}

// A Group is the notebooks that have the same answers to some exercises.
type Group struct {
	Members   []int // in order
	Exercises []string
	Worked    bool // the answers are the worked copy's, so one member is enough
}

// Groups returns the copies among notebooks' answers, in the order of their first members.
func (c *Course) Groups(notebooks [][]Answer) []Group {
	return groupsOf(notebooks, c.answersIn(latest(c.worked)))
}

func groupsOf(notebooks [][]Answer, worked []Answer) (groups []Group) {
	writers := map[Answer][]int{}
	var distinct []Answer
	for i, answers := range notebooks {
		for _, answer := range answers {
			if writers[answer] == nil && answer.shape != (shape{}) {
				distinct = append(distinct, answer)
			}
			writers[answer] = append(writers[answer], i)
		}
	}
	for _, answer := range distinct {
		g := Group{writers[answer], []string{answer.exercise}, slices.Contains(worked, answer)}
		if len(g.Members) == 1 && !g.Worked {
			continue
		}
		isSame := func(other Group) bool { return other.Worked == g.Worked && slices.Equal(other.Members, g.Members) }
		if i := slices.IndexFunc(groups, isSame); i >= 0 {
			groups[i].Exercises = append(groups[i].Exercises, answer.exercise)
		} else {
			groups = append(groups, g)
		}
	}
	return groups
}

// Answers returns each answer, with the helpers that were written for it, in a form that shows copies.
func (s *Submission) Answers() []Answer { return s.answersIn(s.answers) }

func (c *Course) answersIn(all declarations) (answers []Answer) {
	others := map[string]bool{}
	live := slices.Clone(all) // a helper that only dead code calls is dead too
	for i, d := range all {
		others[d.Name()] = c.isExercise(d) || c.isGiven(d)
		if c.isExercise(d) || !others[d.Name()] {
			live[i].tokens = liveTokens(d.Source)
		}
	}
	isOthers := func(d Decl) bool { return others[d.Name()] }
	given := latest(c.given)
	for _, e := range c.Exercises {
		if answer, found := live.find(e.Function); found {
			blank, _ := given.find(e.Function)
			helpers := slices.DeleteFunc(live.mentioned(answer.tokens, isOthers), isOthers)
			answers = append(answers, Answer{e.Name, shapeOf(append(helpers, answer), blank.tokens)})
		}
	}
	return answers
}
