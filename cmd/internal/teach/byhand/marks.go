package byhand

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/cmd/internal/teach/roster"
	"puzzlebook/internal/number"
)

// A Work is a notebook that has been handed in. Its Lesson is "" if it could not be read.
type Work struct {
	File, Lesson string
	Answers      []Answer
	Adjustments  []Adjustment
}

// An Answer is to a written question.
type Answer struct {
	Question, Text string
	OutOf          float64

	Marked  bool
	Changed bool // it is not the one that was marked, and so is not Marked
	Points  float64
	Comment string
}

// An Adjustment is added to a total. It may be only a comment.
type Adjustment struct {
	Amount    float64
	IsPercent bool // of full marks
	Comment   string
}

// Points returns what it adds to a mark with some maximum.
func (a Adjustment) Points(outOf float64) float64 {
	if a.IsPercent {
		return math.Round(a.Amount*outOf) / 100
	}
	return a.Amount
}

const changedNote = "The answer has changed since it was marked. Check the points, and then clear this cell."

// Update gives works the marks in the sheet at path, and gives the sheet the rows that it lacks.
// It returns what the teacher needs to know, a line each. After an error, the file is as it was.
func Update(path string, works []Work) (notes []string, err error) {
	s, err := readSheet(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	files := make([]string, len(works)) // a zip can hold a name twice
	for i, w := range works {
		files[i] = strings.TrimSpace(w.File)
		for n := 2; slices.Contains(files[:i], files[i]); n++ {
			files[i] = fmt.Sprintf("%s (%d)", w.File, n)
		}
	}
	notes = s.followRenamed(files)

	var problems []error
	complain := func(r *row, format string, args ...any) {
		problems = append(problems, fmt.Errorf("%s, line %d: %s", path, r.line, fmt.Sprintf(format, args...)))
	}
	byFile, used := map[string][]*row{}, map[*row]bool{}
	for _, r := range s.rows {
		byFile[r.get(fileColumn)] = append(byFile[r.get(fileColumn)], r)
	}
	isOf := func(r *row, w Work) bool {
		return w.Lesson != "" && slices.Contains([]string{w.Lesson, ""}, r.get(lessonColumn))
	}
	rowsFor := func(i int, question string) (found []*row) {
		for _, r := range byFile[files[i]] {
			if isOf(r, works[i]) && strings.EqualFold(r.get(questionColumn), question) {
				found, used[r] = append(found, r), true
			}
		}
		if found != nil {
			return found
		}
		r := &row{sheet: s}
		r.set(fileColumn, files[i])
		r.set(questionColumn, question)
		r.set(lessonColumn, works[i].Lesson)
		s.rows = append(s.rows, r)
		return []*row{r}
	}

	// New rows come a question at a time, as they are best marked.
	for q, more := 0, true; more; q++ {
		more = false
		for i, w := range works {
			if q >= len(w.Answers) {
				continue
			}
			more = true
			rows := rowsFor(i, w.Answers[q].Question)
			if len(rows) > 1 {
				complain(rows[1], "line %d is for the same answer: keep one of them", rows[0].line)
			} else if err := rows[0].mark(&w.Answers[q]); err != nil {
				complain(rows[0], "%v", err)
			}
		}
	}
	for i, w := range works {
		if w.Lesson == "" {
			continue
		}
		for _, r := range rowsFor(i, notebook.Adjustment) {
			text, isPercent := strings.CutSuffix(r.get(pointsColumn), "%")
			amount, ok := decimal(text)
			if !ok && r.get(pointsColumn) != "" {
				complain(r, "%q is not an adjustment such as -2, 0.5 or -10%%", r.get(pointsColumn))
			} else if r.isTyped() {
				works[i].Adjustments = append(works[i].Adjustments, Adjustment{amount, isPercent, r.get(commentColumn)})
			}
		}
		for _, r := range byFile[files[i]] {
			if !used[r] && r.isTyped() && isOf(r, w) {
				complain(r, "%q is neither a question of %s nor %q", r.get(questionColumn), w.Lesson, notebook.Adjustment)
			}
		}
	}
	if problems != nil {
		return nil, errors.Join(problems...)
	}
	for _, r := range s.rows {
		note := fmt.Sprintf("Kept the marks by hand for %q, which is not marked in this run.", r.get(fileColumn))
		if r.line > 0 && !used[r] && r.isTyped() && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes, s.save()
}

// mark gives an answer its row's points, if they are for this very answer.
//
// The row holds the digest of the answer that was marked. While it has a note that the answer has changed, it also
// holds the digest of the answer that the note is about. Clearing the note accepts that one, and no later one.
func (r *row) mark(a *Answer) error {
	digest := sha256.Sum256([]byte(strings.Join(strings.Fields(a.Text), " ")))
	now := fmt.Sprintf("x%.6x", digest) // no spreadsheet reads a number in it
	marked, noted, hasNote := strings.Cut(r.get(answerColumn), " ")
	typed := r.get(pointsColumn)
	switch {
	case typed == "" || marked == "":
		marked = now
	case hasNote && r.get(checkColumn) == "":
		marked = noted
	}
	points, ok := decimal(typed)
	if typed != "" && (!ok || points < 0 || points > a.OutOf) {
		return fmt.Errorf("%q is not a number of points from 0 to %g", typed, a.OutOf)
	}
	if outOf, _ := decimal(r.get(outOfColumn)); outOf != a.OutOf {
		r.set(outOfColumn, strconv.FormatFloat(a.OutOf, 'f', -1, 64))
	}
	if a.Changed = marked != now; a.Changed {
		r.set(answerColumn, marked+" "+now)
		if r.get(checkColumn) == "" {
			r.set(checkColumn, changedNote)
		}
		return nil
	}
	r.set(answerColumn, now)
	if r.get(checkColumn) == changedNote {
		r.set(checkColumn, "")
	}
	if a.Marked = typed != ""; a.Marked {
		a.Points, a.Comment = points, r.get(commentColumn)
	}
	return nil
}

var numeral = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)$`)

func decimal(text string) (float64, bool) {
	text = strings.NewReplacer(",", ".", "−", "-", "–", "-").Replace(strings.TrimSpace(text))
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil && numeral.MatchString(text)
}

// followRenamed moves rows to the new name of their notebook, where the old name and the new fit only each other.
func (s *sheet) followRenamed(files []string) (notes []string) {
	var known []string
	for _, r := range s.rows {
		known = append(known, r.get(fileColumn))
	}
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	fitting := func(name string, among []string) []string {
		return slices.DeleteFunc(slices.Clone(among), func(other string) bool { return !isSameHandIn(name, other) })
	}
	for _, old := range known {
		if slices.Contains(files, old) {
			continue
		}
		now := fitting(old, files)
		if len(now) != 1 || len(fitting(now[0], known)) != 1 {
			continue
		}
		moved := 0
		for _, r := range s.rows {
			if r.get(fileColumn) == old {
				r.set(fileColumn, now[0])
				if r.isTyped() {
					moved++
				}
			}
		}
		if moved > 0 {
			notes = append(notes, fmt.Sprintf("Moved %s by hand from %q to %q.", number.Of(moved, "mark"), old, now[0]))
		}
	}
	return notes
}

// isSameHandIn allows for a student handing in again under another name, and for the folder having been named in another way.
func isSameHandIn(a, b string) bool {
	a, b = filepath.ToSlash(a), filepath.ToSlash(b)
	if author := roster.Author(a); author != "" {
		return author == roster.Author(b)
	}
	return strings.HasSuffix("/"+a, "/"+b) || strings.HasSuffix("/"+b, "/"+a)
}
