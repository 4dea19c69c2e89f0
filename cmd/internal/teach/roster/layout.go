package roster

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A student is a row of the gradebook.
type student struct {
	row     int
	label   string
	name    []string // its words
	logins  []string
	site    site
	id      string // that the site puts in its files' names
	group   string
	maximum string // as the gradebook writes it, if it does
}

// A site is the system that a gradebook or a file came from.
type site int

const (
	unknown site = iota
	moodle
	canvas
)

var (
	nameHeadings  = []string{"fullname", "name", "student", "studentname", "firstname", "givenname", "lastname", "surname", "familyname"}
	loginHeadings = []string{"emailaddress", "email", "sisloginid", "sisuserid", "username", "login", "idnumber", "studentid", "id"}
	markHeadings  = []string{"grade", "mark", "points", "score"}

	// Moodle's worksheet opens each row with "Participant 123", in the site's language.
	participant  = regexp.MustCompile(`^\pL[\pL /]{4,}?(\d+)$`)
	withDecimals = regexp.MustCompile(`^\d+[.,]\d\d$`)
	// Canvas heads an assignment's column "Compare (4711)", and Moodle's gradebook "Assignment: Compare (Real)".
	assignment = regexp.MustCompile(` \(\d+\)$|^Assignment: .* \(Real\)$`)
)

// findStudents works out what the columns and rows hold.
func (r *Roster) findStudents(column string) error {
	top := slices.IndexFunc(r.rows, isHeader)
	if top < 0 && column != "" { // a site in another language
		top = slices.IndexFunc(r.rows, func(row []string) bool { return find(row, key(column)) >= 0 })
	}
	if top < 0 {
		return errors.New("no column is headed Name, Student, Email or ID: for a worksheet in another language, name its --roster-column")
	}
	if err := r.chooseColumn(top, column); err != nil {
		return err
	}
	header, maximum := r.rows[top], ""
	for i := top + 1; i < len(r.rows); i++ {
		if strings.TrimSpace(strings.Join(r.rows[i], "")) == "" {
			continue
		}
		r.rows[i] = append(r.rows[i], make([]string, max(0, len(header)-len(r.rows[i])))...)
		row := r.rows[i]
		if find(row, "pointspossible") >= 0 {
			maximum = row[r.column]
			continue
		}
		s := r.student(header, row)
		s.row, s.maximum = i, cmp.Or(s.maximum, maximum)
		if _, ok := decimal(s.maximum); !ok && s.maximum != "" {
			return fmt.Errorf("%q is out of %q, which is not a number of points", r.heading, s.maximum)
		}
		if s.label != "" {
			r.students = append(r.students, s)
		}
	}
	if len(r.students) == 0 {
		return errors.New("it lists no students")
	}
	return nil
}

func isHeader(row []string) bool {
	return find(row, slices.Concat(nameHeadings, loginHeadings, []string{"identifier"})...) >= 0
}

func (r *Roster) student(header, row []string) (s student) {
	names, logins := cells(header, row, nameHeadings), cells(header, row, loginHeadings)
	identifier := find(header, "identifier")
	worksheet := participant.FindStringSubmatch(strings.TrimSpace(row[max(identifier, 0)]))
	maximum := strings.Join(cells(header, row, []string{"maximumgrade"}), "")
	if identifier < 0 && r.column+1 < len(row) { // in any language, it follows the mark
		maximum = strings.TrimSpace(row[r.column+1])
	}
	switch {
	case worksheet != nil && (identifier >= 0 || withDecimals.MatchString(maximum)):
		s.site, s.id, s.maximum = moodle, worksheet[1], maximum
		s.group = key(strings.Join(cells(header, row, []string{"group"}), ""))
		logins = append(logins, worksheet[0])
	case find(header, "sisloginid") >= 0 && find(header, "id") >= 0:
		s.site, s.id = canvas, strings.TrimSpace(row[find(header, "id")])
	}
	s.name = words(strings.Join(names, " "))
	for _, login := range logins {
		user, _, _ := strings.Cut(login, "@")
		s.logins = append(s.logins, strings.Join(words(user), " "))
	}
	s.label = strings.Join(names, " ")
	if s.label == "" && len(logins) > 0 {
		s.label = logins[0]
	}
	return s
}

// chooseColumn finds the column to fill, and adds one to a plain class list.
func (r *Roster) chooseColumn(top int, name string) error {
	header := r.rows[top]
	var fitting, assignments []string
	for _, heading := range header {
		isAssignment := assignment.MatchString(strings.TrimSpace(heading))
		if isAssignment {
			assignments = append(assignments, heading)
		}
		if name == "" && (isAssignment || slices.Contains(markHeadings, key(heading))) ||
			name != "" && (key(heading) == key(name) || isAssignment && strings.Contains(key(heading), key(name))) {
			fitting = append(fitting, heading)
		}
	}
	fromSite := find(header, "sisloginid", "identifier") >= 0 || len(assignments) > 0
	switch {
	case len(fitting) > 1:
		return fmt.Errorf("say which column to fill, with --roster-column: %q", fitting)
	case len(fitting) == 1:
		r.heading, r.column = strings.TrimSpace(fitting[0]), slices.Index(header, fitting[0])
	case fromSite:
		return fmt.Errorf("found no column %q to fill among %q", cmp.Or(name, "Grade"), header)
	default:
		r.heading, r.column = cmp.Or(name, "Grade"), widest(r.rows[top:])
		r.rows[top] = append(append(header, make([]string, r.column-len(header))...), r.heading)
	}
	return nil
}

func widest(rows [][]string) int {
	return len(slices.MaxFunc(rows, func(a, b []string) int { return len(a) - len(b) }))
}

// find returns the first column that has one of the headings, or -1.
func find(header []string, headings ...string) int {
	return slices.IndexFunc(header, func(heading string) bool { return slices.Contains(headings, key(heading)) })
}

// cells returns what a row holds under any of the headings.
func cells(header, row, headings []string) (found []string) {
	for i, heading := range header {
		if cell := strings.TrimSpace(row[i]); cell != "" && slices.Contains(headings, key(heading)) {
			found = append(found, cell)
		}
	}
	return found
}
