package roster

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"puzzlebook/internal/textfile"
)

// A student is a row of the gradebook.
type student struct {
	row     int
	label   string
	name    []string // its words
	logins  []string
	id      string // that the site puts in its files' names
	maximum string // as the gradebook writes it, if it does
}

// A site is the system that a gradebook came from.
type site int

const (
	classList site = iota
	moodle
	canvas
)

var (
	nameHeadings    = []string{"fullname", "name", "student", "studentname", "firstname", "givenname", "lastname", "surname", "familyname"}
	loginHeadings   = []string{"emailaddress", "email", "sisloginid", "sisuserid", "username", "login", "idnumber", "studentid", "id"}
	markHeadings    = []string{"grade", "mark", "points", "score"}
	maximumHeadings = []string{"maximumgrade", "outof"}

	// Canvas heads an assignment's column "Compare (4711)".
	assignment = regexp.MustCompile(`^(.*) \(\d+\)$`)
	testLogin  = regexp.MustCompile(`^[0-9a-f]{40}$`)
)

var errNoHeader = errors.New("no column is headed Name, Student, Email or ID, and it is not Moodle's grading worksheet")

func namesStudents(header []string) bool {
	return find(header, slices.Concat(nameHeadings, loginHeadings)...) >= 0
}

// findHeader goes by the headings that we know. Moodle's, in any language, stand above its first participant.
func findHeader(top []textfile.Record) int {
	for i, r := range top {
		if namesStudents(r.Cells) || len(textfile.Filled(r.Cells)) > 3 && i+1 < len(top) && participant.MatchString(top[i+1].Cell(0)) {
			return i
		}
	}
	return min(0, len(top)-1)
}

// findStudents works out what the columns and rows hold.
func (r *Roster) findStudents(top int, body []int, column string) error {
	isWorksheet, err := r.readMoodle(r.rows[top], body, column)
	if err == nil && !isWorksheet {
		err = r.readList(top, body, column)
	}
	if err != nil {
		return err
	}
	if len(r.students) == 0 {
		return errors.New("it lists no students")
	}
	for _, s := range r.students {
		if most, _ := decimal(s.maximum); most <= 0 && (s.maximum != "" || r.site != classList) {
			return fmt.Errorf("%q is out of %q, which is not a number of points above 0", r.heading, s.maximum)
		}
		r.rows[s.row] = padded(r.rows[s.row], r.column+1)
	}
	r.decimalSign = r.findDecimalSign(r.rows[top])
	return nil
}

// readList reads Canvas's export, whose headings are English in every language, or a class list.
func (r *Roster) readList(top int, body []int, column string) error {
	if !namesStudents(r.rows[top]) {
		return errNoHeader
	}
	possible := slices.IndexFunc(body, func(i int) bool { return find(r.rows[i], "pointspossible") >= 0 })
	id := find(r.rows[top], "id")
	if id >= 0 && (possible >= 0 || find(r.rows[top], "sisloginid") >= 0) {
		r.site = canvas
	}
	if err := r.chooseColumn(top, column); err != nil {
		return err
	}
	header, maximum := r.rows[top], ""
	if possible >= 0 {
		maximum = r.cell(body[possible], r.column)
	}
	for n, i := range body {
		r.rows[i] = padded(r.rows[i], len(header))
		s := newStudent(i, r.under(header, i, nameHeadings), r.under(header, i, loginHeadings))
		s.maximum = cmp.Or(r.cell(i, find(header, maximumHeadings...)), maximum)
		if r.site == canvas {
			s.id, s.maximum = r.cell(i, id), maximum // any other column is a teacher's own notes
		}
		if s.label != "" && n != possible {
			r.students = append(r.students, s)
		}
	}
	return nil
}

// isTestStudent knows Canvas's by its login, a digest, since its name is in the language of whoever first chose Student View.
func (r *Roster) isTestStudent(s student) bool {
	return r.site == canvas && (slices.ContainsFunc(s.logins, testLogin.MatchString) || s.isRunTogether("studenttest"))
}

func newStudent(row int, names, logins []string) student {
	s := student{row: row, label: strings.Join(names, " ")}
	s.name = words(s.label)
	for _, login := range logins {
		user, _, _ := strings.Cut(login, "@")
		s.label, s.logins = cmp.Or(s.label, login), append(s.logins, spaced(user))
	}
	return s
}

// chooseColumn finds the column to fill, and adds one to a class list. Part of a name is not enough: Lab 1 is not Lab 1 resit.
func (r *Roster) chooseColumn(top int, name string) error {
	header := r.rows[top]
	var choices, fitting []string
	for _, heading := range header {
		title := heading
		if parts := assignment.FindStringSubmatch(strings.TrimSpace(heading)); parts != nil {
			title = parts[1]
		} else if r.site == canvas {
			continue
		}
		choices = append(choices, heading)
		if name == "" && (r.site == canvas || slices.Contains(markHeadings, key(heading))) ||
			name != "" && (spaced(name) == spaced(heading) || spaced(name) == spaced(title)) {
			fitting = append(fitting, heading)
		}
	}
	switch {
	case len(fitting) > 1:
		return fmt.Errorf("say which column to fill, with --roster-column: %q", fitting)
	case len(fitting) == 1:
		r.heading, r.column = strings.TrimSpace(fitting[0]), slices.Index(header, fitting[0])
	case r.site == canvas:
		return fmt.Errorf("found no column %q to fill among the assignments %q", cmp.Or(name, "Grade"), choices)
	default:
		r.heading, r.column = cmp.Or(name, "Grade"), widest(r.rows[top:])
		r.rows[top] = append(padded(header, r.column), r.heading)
	}
	return nil
}

func widest(rows [][]string) int {
	return len(slices.MaxFunc(rows, func(a, b []string) int { return len(a) - len(b) }))
}

func padded(row []string, width int) []string {
	return append(row, make([]string, max(0, width-len(row)))...)
}

// find returns the first column that has one of the headings, or -1.
func find(header []string, headings ...string) int {
	return slices.IndexFunc(header, func(heading string) bool { return slices.Contains(headings, key(heading)) })
}

// cell returns "" for a column that the row lacks.
func (r *Roster) cell(row, column int) string {
	if column < 0 || column >= len(r.rows[row]) {
		return ""
	}
	return strings.TrimSpace(r.rows[row][column])
}

// under returns what a row holds under any of the headings.
func (r *Roster) under(header []string, row int, headings []string) (found []string) {
	for i, heading := range header {
		if cell := r.cell(row, i); cell != "" && slices.Contains(headings, key(heading)) {
			found = append(found, cell)
		}
	}
	return found
}
