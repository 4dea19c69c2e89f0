package roster

// Moodle translates its grading worksheet's headings, but keeps their order:
//
//	identifier, [name, other fields], status, [group], [marker], grade, maximum or scale, …
//
// An identifier is a word for "participant" and a number. Blind marking leaves out the name and the other fields.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	participant  = regexp.MustCompile(`^(\pL\D{2,}?)(\d+)$`)
	withDecimals = regexp.MustCompile(`^\d+[.,]\d+$`)
	// The gradebook's export heads a column "Assignment: Compare (Real)", and ends each row with the time of the download.
	exportHeading = regexp.MustCompile(`.\((Real|Percentage|Letter)\)$`)
	unixTime      = regexp.MustCompile(`^\d{10}$`)
	// A zip holds "Ada Byron_123_assignsubmission_file…". The name may be a group's, and the default group has no number.
	moodleName = regexp.MustCompile(`^(.*?)(?:_(\d+))?_assignsubmission_`)
)

// readMoodle reports whether the rows are a grading worksheet, and if so reads it.
func (r *Roster) readMoodle(header []string, body []int, column string) (bool, error) {
	rows := len(body)
	if rows == 0 {
		return false, nil
	}
	if r.isGradebookExport(header, body) {
		return false, errors.New("this is Moodle's gradebook export, which does not say what a column is out of: " +
			"use the assignment's Download grading worksheet")
	}
	identifier := max(0, find(header, "identifier"))
	word := func(row int) string { return key(participant.ReplaceAllString(r.cell(row, identifier), "$1")) }
	// A teacher may have added a row, such as an average.
	body = slices.DeleteFunc(slices.Clone(body), func(i int) bool { return !participant.MatchString(r.cell(i, identifier)) })
	if 2*len(body) < rows || !all(body, func(i int) bool { return word(i) == word(body[0]) }) {
		return false, nil
	}
	grade, maximum := find(header, "grade"), find(header, "maximumgrade", "scale")
	if grade < 0 || maximum < 0 {
		columns := r.maximumColumns(header, body)
		switch {
		case len(columns) == 1:
			grade, maximum = columns[0]-1, columns[0]
		case len(columns) > 1 || find(header, "identifier") >= 0 && find(header, "status") >= 0:
			return false, errors.New("it looks like Moodle's grading worksheet, but no one column is a grade with its maximum")
		default:
			return false, nil
		}
	}
	r.site, r.participant, r.column, r.heading = moodle, word(body[0]), grade, strings.TrimSpace(header[grade])
	if key(header[maximum]) == "scale" || strings.Contains(r.cell(body[0], maximum), "\n") {
		return true, fmt.Errorf("%q is on a scale of words, which points cannot fill: set the assignment's grade type to Point", r.heading)
	}
	if column != "" && spaced(column) != spaced(r.heading) {
		return true, fmt.Errorf("found no column %q to fill: Moodle reads this worksheet's marks from %q", column, r.heading)
	}
	// In English the groups' column is known. The one beside it names markers, and a marker may have handed in a trial.
	for j := grade - 1; j > 1; j-- {
		if find(header, "identifier") < 0 || key(header[j]) == "group" {
			r.groupColumns = append(r.groupColumns, j)
		}
	}
	hasNames := r.hasNames(body)
	for _, i := range body {
		names, logins := r.under(header, i, nameHeadings), []string{r.cell(i, identifier)}
		if names == nil && hasNames {
			names = []string{r.cell(i, 1)}
		}
		for j := 1; j < grade; j++ {
			if strings.Contains(r.cell(i, j), "@") || slices.Contains(loginHeadings, key(header[j])) {
				logins = append(logins, r.cell(i, j))
			}
		}
		s := newStudent(i, names, logins)
		s.id, s.maximum = participant.FindStringSubmatch(logins[0])[2], r.cell(i, maximum)
		r.students = append(r.students, s)
	}
	return true, nil
}

func (r *Roster) isGradebookExport(header []string, body []int) bool {
	last := len(header) - 1
	isTimed := last > 0 && strings.HasSuffix(header[last-1], ")") &&
		all(body, func(i int) bool {
			return unixTime.MatchString(r.cell(i, last)) && r.cell(i, last) == r.cell(body[0], last)
		})
	return isTimed || slices.ContainsFunc(header, exportHeading.MatchString) && find(header, "lastname", "surname") >= 0
}

// maximumColumns returns the columns that have the place and the look of a maximum, or of a scale, which has a word a line.
func (r *Roster) maximumColumns(header []string, body []int) (columns []int) {
	isNumber := func(row, column int) bool { _, ok := decimal(r.cell(row, column)); return ok }
	for j := 3; j < len(header); j++ {
		first := r.cell(body[0], j)
		if !all(body, func(i int) bool { return r.cell(i, j) == first }) {
			continue
		}
		if strings.Contains(first, "\n") {
			return append(columns, j) // later ones are comments
		}
		// A site may show no decimals. But so does a class list's year, which no "grade can be changed" and date follow.
		isWhole := isNumber(body[0], j) && find(header, markHeadings...) < 0 && j+2 < len(header) && r.cell(body[0], j+1) != ""
		followsMarks := all(body, func(i int) bool { return (r.cell(i, j-1) == "" || isNumber(i, j-1)) && !isNumber(i, j+1) })
		if followsMarks && (withDecimals.MatchString(first) || isWhole) {
			if withDecimals.MatchString(first) {
				return []int{j}
			}
			columns = append(columns, j)
		}
	}
	return columns
}

// hasNames tells a second column of names from one of statuses, which repeat.
func (r *Roster) hasNames(body []int) bool {
	distinct := map[string]bool{}
	for _, i := range body {
		distinct[r.cell(i, 1)] = true
	}
	return r.column > 2 && 2*len(distinct) > len(body)
}

// moodleOwners returns the student or the group that a zip's name and number stand for.
// Groups are numbered apart from students, so a number alone could name a stranger.
func (r *Roster) moodleOwners(name, id string) (owners []int, doubt string) {
	if owners = r.where(func(s student) bool { return s.id == id && key(s.label) == key(name) }); owners != nil {
		return owners, ""
	}
	for _, column := range r.groupColumns {
		for _, form := range []func(string) string{strings.TrimSpace, key} { // a file's name loses some signs
			group := r.where(func(s student) bool { return key(name) != "" && form(r.cell(s.row, column)) == form(name) })
			groupOf := func(i int) string { return r.cell(r.students[i].row, column) }
			if !all(group, func(i int) bool { return groupOf(i) == groupOf(group[0]) }) {
				return nil, ": it fits several groups"
			}
			if group != nil {
				return group, ""
			}
		}
	}
	// Older sites put the group before the name, and blind marking puts "Participant" in its place.
	return r.where(func(s student) bool {
		isBlind := strings.HasSuffix(key(name), r.participant) || len(s.name) == 0 && r.column == 2
		isShortened := len(words(name)) > 1 && holdsAll(s.name, words(name))
		return s.id == id && (isBlind || isShortened || len(s.name) > 0 && holdsAll(words(name), s.name))
	}), ""
}

func all(items []int, holds func(int) bool) bool {
	return !slices.ContainsFunc(items, func(i int) bool { return !holds(i) })
}
