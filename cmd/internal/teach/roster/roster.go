// Package roster fills marks into a gradebook: Moodle's grading worksheet,
// Canvas's gradebook export, or any class list saved as CSV.
//
// It writes a mark only where the student, the column and the scale are certain, and never over one that a person typed.
package roster

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"puzzlebook/internal/number"
	"puzzlebook/internal/textfile"
)

// A Roster is a gradebook that has been read.
type Roster struct {
	path     string
	rows     [][]string
	comma    rune
	withBOM  bool
	column   int // of the marks
	heading  string
	students []student

	site         site
	participant  string // Moodle's word for one
	groupColumns []int  // those of Moodle's that may name a group
	decimalSign  string
	asked        string // the column that the teacher named
	original     []byte
	record       record
}

// A Mark is what one notebook earned. OutOf is 0 if it could not be marked.
type Mark struct {
	File, Lesson  string
	Points, OutOf float64
	Partial       bool // some of its exercises could not be checked
	Unmarked      bool // some of its written answers have yet to be marked
	ByHand        bool // a sheet of marks by hand was counted
}

// Read reads the gradebook at path. column names the one to fill, and may be empty where there is no doubt.
func Read(path, column string) (*Roster, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r := &Roster{path: path, asked: column, original: data}
	if err := r.parse(string(data), column); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if r.record, err = readRecord(path); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Roster) parse(raw, column string) error {
	text, err := textfile.Decode(raw)
	if err != nil {
		return err
	}
	// We write UTF-8, which Excel reads as such only after a byte order mark. Only UTF-16 can have been invalid.
	r.withBOM = strings.HasPrefix(raw, byteOrderMark) || !utf8.ValidString(raw)
	r.comma, text = textfile.Separator(text)
	rowAt := map[int]int{} // by line. All rows are written back, as they were typed
	for record, err := range textfile.Records(text, r.comma) {
		if err != nil {
			return err
		}
		rowAt[record.Line], r.rows = len(r.rows), append(r.rows, slices.Clone(record.Cells))
	}
	t, err := textfile.ReadTable(text, r.comma, findHeader)
	if err != nil {
		return err
	} else if t.Header.Cells == nil {
		return errNoHeader
	}
	var body []int
	for _, record := range t.Rows {
		body = append(body, rowAt[record.Line])
	}
	return r.findStudents(rowAt[t.Header.Line], body, column)
}

const byteOrderMark = "\ufeff"

// Fill enters the marks and saves the gradebook. It returns what the teacher needs to know, a line each.
func (r *Roster) Fill(marks []Mark) (notes []string, err error) {
	// Marking takes a while, and someone may have typed a mark meanwhile.
	if r, err = Read(r.path, r.asked); err != nil {
		return nil, err
	}
	handedIn, spare := make([][]Mark, len(r.students)), r.spareWords(marks)
	for _, mark := range marks {
		owners, doubt := r.owners(mark.File, spare)
		if len(owners) == 0 {
			notes = append(notes, fmt.Sprintf("No student for %q%s.", mark.File, doubt))
		}
		for _, i := range owners {
			handedIn[i] = append(handedIn[i], mark)
		}
	}
	if len(notes) == len(marks) {
		return notes, fmt.Errorf("%s: no notebook is certainly from one of its students", r.path)
	}
	filled, class := 0, 0
	lesson := commonestLesson(marks)
	for i, s := range r.students {
		if r.isTestStudent(s) && handedIn[i] == nil {
			continue // the row for the teacher's own Student View
		}
		isTotal := textfile.IsTotal(s.label) || textfile.IsTotal(r.cell(s.row, 0))
		if isTotal && i >= len(r.students)-3 && handedIn[i] == nil {
			continue // a closing total or average, which need not add up before the marks are in
		}
		class++
		before := r.rows[s.row][r.column]
		notes = append(notes, r.enter(s, handedIn[i], lesson)...)
		if r.rows[s.row][r.column] != before {
			filled++
		}
	}
	kept, err := r.save(filled > 0)
	if kept != "" {
		notes = append(notes, fmt.Sprintf("Kept the file as it was in %s.", kept))
	}
	if err != nil {
		return notes, err
	}
	return append(notes, fmt.Sprintf("Filled in %q for %s of %s in %s%s.",
		r.heading, number.Count(filled), number.Of(class, "student"), r.path, r.scaling(marks, lesson))), nil
}

// enter gives a student the best of their marks in the lesson that the column is for.
func (r *Roster) enter(s student, handedIn []Mark, lesson string) (notes []string) {
	cell, place := &r.rows[s.row][r.column], r.place(s)
	old, isNumber := decimal(*cell)
	ours, isOurs := r.record.Marks[place]
	if isOurs && (!isNumber || old != ours.Points) { // from now on it is a person's
		delete(r.record.Marks, place)
		isOurs = false
	}
	if len(handedIn) == 0 {
		return []string{fmt.Sprintf("No notebook from %s.", s.label)}
	}
	marks := slices.DeleteFunc(slices.Clone(handedIn), func(m Mark) bool { return m.OutOf == 0 || m.Lesson != lesson })
	if len(marks) == 0 {
		return []string{fmt.Sprintf("No mark for %s: %q %s.", s.label, handedIn[0].File, unusable(handedIn[0], lesson))}
	}
	if i := slices.IndexFunc(marks, func(m Mark) bool { return m.Unmarked }); i >= 0 {
		if !isBlank(*cell) {
			return []string{fmt.Sprintf("%s keeps %q: %q has a written answer to mark.", s.label, strings.TrimSpace(*cell), marks[i].File)}
		}
		return []string{fmt.Sprintf("No mark for %s: %q has a written answer to mark.", s.label, marks[i].File)}
	}
	best := slices.MaxFunc(marks, func(a, b Mark) int { return cmp.Compare(a.Points, b.Points) })
	if len(handedIn) > 1 {
		notes = append(notes, fmt.Sprintf("%s handed in %d notebooks: the best is %q.", s.label, len(handedIn), best.File))
	}
	earned := s.scaled(best)
	// A mark falls only if the notebook that earned it has been marked again, and not for a worse one that came later.
	mayChange := isOurs && ours.Lesson == lesson && (earned > old || slices.ContainsFunc(marks, ours.isFor))
	switch {
	case isNumber && old == earned:
	case isOurs && ours.ByHand && !best.ByHand:
		const format = "%s keeps %s, which counts your marks by hand: name them with --by-hand."
		notes = append(notes, fmt.Sprintf(format, s.label, r.format(old)))
	case !isBlank(*cell) && !mayChange:
		kept := strings.TrimSpace(*cell)
		notes = append(notes, fmt.Sprintf("%s keeps %q, though the notebook earns %s.", s.label, kept, r.format(earned)))
	case best.Partial:
		const format = "No mark for %s: %q earns %s, but was not checked in full."
		notes = append(notes, fmt.Sprintf(format, s.label, best.File, r.format(earned)))
	default:
		if mayChange {
			notes = append(notes, fmt.Sprintf("%s goes from %s to %s.", s.label, r.format(old), r.format(earned)))
		}
		*cell, r.record.Marks[place] = r.format(earned), entry{lesson, best.File, earned, best.ByHand}
	}
	return notes
}

func unusable(m Mark, lesson string) string {
	if m.OutOf == 0 {
		return "could not be marked"
	}
	return fmt.Sprintf("is the lesson %s, not %s", m.Lesson, lesson)
}

func commonestLesson(marks []Mark) (lesson string) {
	counts := map[string]int{}
	for _, m := range marks {
		if m.OutOf > 0 {
			counts[m.Lesson]++
		}
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		if counts[name] > counts[lesson] {
			lesson = name
		}
	}
	return lesson
}

// scaling says so when the gradebook is out of other points than the lesson.
func (r *Roster) scaling(marks []Mark, lesson string) string {
	i := slices.IndexFunc(marks, func(m Mark) bool { return m.OutOf > 0 && m.Lesson == lesson })
	most, _ := decimal(r.students[0].maximum)
	if i < 0 || most <= 0 || most == marks[i].OutOf {
		return ""
	}
	return fmt.Sprintf(", scaled from %g points to its %g", marks[i].OutOf, most)
}

func (s student) scaled(m Mark) float64 {
	most, _ := decimal(s.maximum)
	if most <= 0 {
		return m.Points
	}
	return math.Round(100*most*m.Points/m.OutOf) / 100
}

// findDecimalSign goes by the gradebook's own numbers. Failing those, semicolons come from a spreadsheet that writes 23,5,
// and would take 23.5 for a date. But Moodle reads no comma in English.
func (r *Roster) findDecimalSign(header []string) string {
	var maxima, marks []string
	for _, s := range r.students {
		maxima, marks = append(maxima, s.maximum), append(marks, r.cell(s.row, r.column))
	}
	for _, text := range append(maxima, marks...) {
		if withDecimals.MatchString(text) {
			return strings.Trim(text, "0123456789")
		}
	}
	if isEnglishMoodle := r.site == moodle && find(header, "maximumgrade") >= 0; r.comma == ';' && !isEnglishMoodle {
		return ","
	}
	return "."
}

func (r *Roster) format(points float64) string {
	return strings.Replace(strconv.FormatFloat(points, 'f', -1, 64), ".", r.decimalSign, 1)
}

func decimal(text string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	if err != nil || !number.Finite(value) {
		return 0, false
	}
	return value, true
}

// isBlank allows for a dash where there is no mark.
func isBlank(cell string) bool { return strings.Trim(cell, " -") == "" }

func (r *Roster) write(w io.Writer) error {
	if r.withBOM {
		fmt.Fprint(w, byteOrderMark)
	}
	out := csv.NewWriter(w)
	out.Comma = r.comma
	return out.WriteAll(r.rows)
}
