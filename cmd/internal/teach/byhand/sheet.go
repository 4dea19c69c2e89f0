// Package byhand keeps what a teacher marks by hand: points and comments for written answers, and adjustments such as lateness.
//
// They live in a CSV file that the teacher edits. We add rows to it, and never drop a row or change what was typed.
package byhand

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"puzzlebook/internal/atomicfile"
	"puzzlebook/internal/textfile"
)

// A column is known by its heading, so that a teacher may move columns and add others.
type column string

const (
	fileColumn     column = "file"
	questionColumn column = "question"
	pointsColumn   column = "points"
	outOfColumn    column = "out_of"
	commentColumn  column = "comment"
	checkColumn    column = "check"
	lessonColumn   column = "lesson"
	// answerColumn says which answer the points are for. Its heading holds the version of the format.
	answerColumn column = versioned + "1"
	versioned           = "puzzlebook_answer_v"
)

var columns = []column{fileColumn, questionColumn, pointsColumn, outOfColumn, commentColumn, checkColumn, lessonColumn, answerColumn}

type sheet struct {
	path    string
	comma   rune
	header  []string
	at      map[column]int
	rows    []*row
	changed bool
}

type row struct {
	*sheet
	line  int // 0 if it is new
	cells []string
}

// readSheet returns an empty sheet if there is no such file.
func readSheet(path string) (*sheet, error) {
	s := &sheet{path: path, comma: ',', at: map[column]int{}}
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, atomicfile.Cause(err)
	}
	text, err := textfile.Decode(string(data))
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" {
		for i, c := range columns {
			s.header, s.at[c] = append(s.header, string(c)), i
		}
		return s, nil
	}
	s.comma, text = textfile.Separator(text)
	for record, err := range textfile.Records(text, s.comma) {
		if err != nil {
			return nil, err
		}
		if cells := slices.Clone(record.Cells); s.header == nil {
			s.header = cells
		} else {
			s.rows = append(s.rows, &row{s, record.Line, cells})
		}
	}
	for _, c := range slices.Backward(columns) {
		s.at[c] = slices.IndexFunc(s.header, func(heading string) bool { return strings.EqualFold(strings.TrimSpace(heading), string(c)) })
		switch {
		case s.at[c] >= 0:
		case c == answerColumn && strings.Contains(strings.Join(s.header, " "), versioned):
			return nil, errors.New("it is from a newer Puzzlebook")
		default:
			return nil, fmt.Errorf("its first row has no column %q: put that back, or name a new file for grade to make", c)
		}
	}
	for _, r := range s.rows {
		if textfile.Used(r.cells) > len(s.header) {
			return nil, fmt.Errorf("line %d has more cells than there are headings: put quotes round a cell that holds %q", r.line, s.comma)
		}
	}
	return s, nil
}

// isFormula is true of text that a spreadsheet would compute, even behind apostrophes, so that one more can always be taken off again.
func isFormula(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, "' \t\r\n"), "=+-@") == 0
}

func (r *row) get(c column) string {
	if r.at[c] >= len(r.cells) {
		return ""
	}
	text := strings.TrimSpace(r.cells[r.at[c]])
	if isFormula(text) {
		return strings.TrimPrefix(text, "'")
	}
	return text
}

func (r *row) set(c column, text string) {
	if r.get(c) == strings.TrimSpace(text) {
		return
	}
	if isFormula(text) {
		text = "'" + text
	}
	r.cells = append(r.cells, make([]string, max(0, len(r.header)-len(r.cells)))...)
	r.cells[r.at[c]], r.changed = text, true
}

// isTyped reports whether the row holds anything of the teacher's.
func (r *row) isTyped() bool { return r.get(pointsColumn)+r.get(commentColumn) != "" }

func (s *sheet) save() error {
	if !s.changed {
		return nil
	}
	var text bytes.Buffer
	text.WriteString("\ufeff") // or Excel would save a comment's accents in an 8-bit encoding
	out := csv.NewWriter(&text)
	out.Comma = s.comma
	records := [][]string{s.header}
	for _, r := range s.rows {
		records = append(records, r.cells)
	}
	if err := out.WriteAll(records); err != nil {
		return err
	}
	return atomicfile.SaveBytes(s.path, text.Bytes())
}
