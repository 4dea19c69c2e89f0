package course

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/internal/cell"
	"puzzlebook/internal/edit"
	"puzzlebook/internal/number"
	"puzzlebook/internal/protocol/verdict"
)

// A Submission is a notebook as marking runs it.
type Submission struct {
	*Course
	// Cells leave out what cannot change a score: checks, the lesson's own pictures and games, and pasted blanks.
	Cells   []Cell
	Notes   []string
	Written []string // for each of the Questions

	answers declarations
}

// Recognise finds the lesson that a notebook belongs to. The first of the courses wins a tie.
func Recognise(n *notebook.Notebook, courses []*Course) (*Submission, error) {
	cells := ReadCode(n)
	all := latest(cells)
	declared := func(c *Course) int {
		return len(slices.DeleteFunc(slices.Clone(all), func(d Decl) bool { return !c.isExercise(d) }))
	}
	// Code gets pasted into new notebooks, and into other lessons, so its functions count for more than its label.
	chosen := slices.MaxFunc(courses, func(a, b *Course) int { return declared(a) - declared(b) })
	label := n.Label()
	switch i := slices.IndexFunc(courses, func(c *Course) bool { return c.Name == label.Lesson }); {
	case i >= 0 && (courses[i].Own || declared(courses[i]) == declared(chosen)):
		chosen = courses[i]
	case i < 0 && label.Lesson != "":
		return nil, fmt.Errorf("is from the lesson %q: name its worked copy with --lesson", label.Lesson)
	case declared(chosen) == 0:
		return nil, errors.New("holds no function of any lesson")
	}
	s := chosen.submission(cells)
	s.Written = chosen.writtenAnswers(n)
	s.noteProse(n)
	s.noteSetUp(all)
	for _, other := range courses {
		s.noteOtherLesson(other, all)
	}
	return s, nil
}

func (c *Course) submission(cells []Cell) *Submission {
	s := &Submission{Course: c}
	var variables []string
	for _, original := range cells {
		cell := s.withoutChecks(s.withoutPastedBlanks(original))
		cell.Scores = original.Scores
		for _, d := range cell.Decls {
			s.answers = append(slices.DeleteFunc(s.answers, d.overlaps), d)
		}
		variables = append(variables, cell.defines...)
		if s.isIdle(cell, variables) {
			cell = Cell{Number: cell.Number, Plain: true, Scores: cell.Scores, parsed: cell.parsed, code: cell.code}
		}
		s.Cells = append(s.Cells, cell)
	}
	s.noteCopiesBelow()
	return s
}

func (s *Submission) notef(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

func (s *Submission) withoutPastedBlanks(c Cell) Cell {
	var edits []edit.Edit
	for _, d := range c.Decls {
		earlier, found := s.answers.find(d.Name())
		if isAnswered := found && !s.IsBlank(earlier) && !s.isGiven(earlier); isAnswered && s.IsBlank(d) {
			part := d.Parts[0]
			edits = append(edits, edit.Replace(part.Start, part.Text(), strings.Repeat("\n", strings.Count(part.Text(), "\n"))))
			s.notef("cell %d holds a blank copy of %s, which is left out", c.Number, d.Name())
		}
	}
	if edits == nil {
		return c
	}
	return readCell(c.Number, apply(c.Text, 0, edits))
}

// onlyChecks matches the tokens of a body that does nothing but check functions by their names.
var onlyChecks = regexp.MustCompile(`^((check \. (Exercise|Score)|lesson \. (Check|Score)) \( ([\pL\pN_".*]+ |\( (\* \S+ )?\) )*\) )*$`)

// withoutChecks empties a body that only checks or is the lesson's own, and settles whether the cell is plain.
func (s *Submission) withoutChecks(c Cell) Cell {
	body := tokens(c.parsed.Layers().Main)
	isSame := func(given Cell) bool { return slices.Equal(tokens(given.parsed.Layers().Main), body) }
	isStandard := onlyChecks.MatchString(strings.Join(body, " ")+" ") || slices.ContainsFunc(s.given, isSame)
	if c.syntaxOK && len(body) > 0 && isStandard {
		c = readCell(c.Number, c.Text[:c.code.Main.Start])
	}
	runs := func(d Decl) bool {
		computes := d.Kind == token.VAR && slices.Contains(d.tokens, "(") && !s.isGiven(d)
		return computes || d.Name() == "main" || d.Name() == "init" || strings.HasPrefix(d.Name(), "init_")
	}
	c.Plain = c.syntaxOK && len(c.actions()) == 0 && !hasCommands(c) && !slices.ContainsFunc(c.Decls, runs)
	return c
}

func hasCommands(c Cell) bool {
	acts := func(command cell.Command) bool { return command.Name != "%%" && command.Name != "%main" }
	return slices.ContainsFunc(c.parsed.Commands, acts)
}

// isIdle reports whether a cell can leave nothing behind: it declares nothing, and touches no variable and no file.
func (s *Submission) isIdle(c Cell, variables []string) bool {
	if len(c.Imports)+len(c.Decls)+len(c.defines) > 0 || hasCommands(c) || !c.syntaxOK {
		return false
	}
	words := c.actions()
	for _, d := range s.answers.mentioned(words, nil) {
		if d.Kind == token.VAR {
			return false
		}
		words = append(words, d.tokens...)
	}
	return !slices.ContainsFunc(words, func(word string) bool { return word == "os" || slices.Contains(variables, word) })
}

func (s *Submission) noteCopiesBelow() {
	last := len(s.Cells) - 1
	for last >= 0 && !s.Cells[last].Scores {
		last--
	}
	above := latest(s.Cells[:last+1])
	for _, c := range s.Cells[last+1:] {
		for _, d := range c.Decls {
			if _, again := above.find(d.Name()); again && !s.isGiven(d) {
				s.notef("cell %d, below the score, declares %s again: the better version counts", c.Number, d.Name())
			}
		}
	}
}

func (s *Submission) noteProse(n *notebook.Notebook) {
	for i, c := range n.Cells {
		if c.Type == "code" || s.prose[string(c.Source)] {
			continue
		}
		var names []string
		for _, e := range s.Exercises {
			name := e.Function[strings.IndexByte(e.Function, '.')+1:]
			if regexp.MustCompile(`\bfunc\s*(\([^)]*\))?\s*` + regexp.QuoteMeta(name) + `\s*[(\[]`).MatchString(string(c.Source)) {
				names = append(names, e.Name)
			}
		}
		if names != nil {
			kind := map[bool]string{true: "Markdown", false: "raw"}[c.Type == "markdown"]
			s.notef("cell %d is a %s cell, so its code for %s does not run", i+1, kind, number.List(names))
		}
	}
}

func (s *Submission) noteSetUp(all declarations) {
	var setUp declarations
	i := slices.IndexFunc(s.given, func(c Cell) bool { return len(c.Decls) > 0 })
	if i >= 0 && !slices.ContainsFunc(s.given[i].Decls, s.isExercise) {
		setUp = s.given[i].Decls
	}
	var lost []string
	for _, d := range latest(s.given) {
		if _, found := all.find(d.Name()); !found && (d.declares(s.root) || slices.ContainsFunc(setUp, d.overlaps)) {
			lost = append(lost, d.Name())
		}
	}
	if lost != nil {
		s.notef("the set-up cell is missing or cut: nothing declares %s", number.List(lost))
	}
}

func (s *Submission) noteOtherLesson(other *Course, all declarations) {
	const telling = 2 // one name may be a helper's by chance
	count, given := 0, latest(s.given)
	for _, d := range all {
		if _, handedOut := given.find(d.Name()); other.isExercise(d) && !s.isExercise(d) && !handedOut {
			count++
		}
	}
	if isHalf := 2*count >= len(other.Exercises); count >= telling && isHalf || count >= 2*telling {
		s.notef("holds two lessons: %s is marked, and %s has to be handed in as a file of its own", s.Name, other.Name)
	}
}

// Scoring returns a plain cell, and a body to run after it, that score the notebook once it has some declarations.
func (s *Submission) Scoring(has func(name string) bool) (Cell, string) {
	teachers := []string{markingPrefix + "*"}
	var words []string
	for _, d := range s.scoring.Decls {
		words = append(words, d.tokens...)
	}
	called := s.shared.mentioned(words, nil)
	var lacking declarations
	for _, d := range s.shared {
		isCalled := d.Receiver != "" && slices.ContainsFunc(called, d.overlaps)
		theirs, _ := s.answers.find(d.Name())
		if !has(cmp.Or(d.Receiver, d.Name())) || isCalled && !has(d.Name()) {
			lacking, teachers = append(lacking, d), append(teachers, d.Name())
		} else if isCalled && s.isGiven(theirs) {
			teachers = append(teachers, d.Name())
		}
	}
	return s.scoring.Only(slices.Concat(lacking, s.scoring.Decls)...), directive(teachers...) + "\n" + s.scoreCall
}

// Declares reports whether any cell declares a name, whether or not that cell compiles.
func (s *Submission) Declares(name string) bool {
	_, found := s.answers.find(name)
	return found
}

// Needs returns the other exercises that an answer may call.
func (s *Submission) Needs(e verdict.Exercise) (names []string) {
	answer, _ := s.answers.find(e.Function)
	words := slices.Clone(answer.tokens)
	for _, d := range s.answers { // the cases may call the methods of a type that it makes
		if d.Receiver != "" && !s.isExercise(d) {
			words = append(words, ownName(d))
		}
	}
	mentioned := s.answers.mentioned(words, nil)
	for _, d := range mentioned {
		words = append(words, d.tokens...)
	}
	for _, other := range s.Exercises {
		_, found := mentioned.find(other.Function)
		isLacked := !s.Declares(other.Function) && slices.Contains(words, other.Function[strings.IndexByte(other.Function, '.')+1:])
		if (found || isLacked) && other.Function != e.Function {
			names = append(names, other.Name)
		}
	}
	return names
}

// OwnCells returns the cells in which a student has written answers and their helpers, or something that is not Go.
func (s *Submission) OwnCells() (own []Cell) {
	var words []string
	for _, d := range s.answers {
		if s.isExercise(d) && !s.IsBlank(d) {
			words = append(words, d.tokens...)
		}
	}
	used := s.answers.mentioned(words, nil)
	isOwn := func(d Decl) bool {
		return (s.isExercise(d) && !s.IsBlank(d) || slices.ContainsFunc(used, d.overlaps)) && !s.isGiven(d) && !d.declares(s.root)
	}
	for _, c := range s.Cells {
		if !c.syntaxOK && c.Text != "" || slices.ContainsFunc(c.Decls, isOwn) {
			own = append(own, c)
		}
	}
	return own
}
