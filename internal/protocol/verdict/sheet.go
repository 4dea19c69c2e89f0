package verdict

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"puzzlebook/internal/number"
)

// A Sheet is the verdicts of a whole lesson.
type Sheet []Verdict

// Score returns the points earned, and full marks.
func (s Sheet) Score() (earned, possible float64) {
	for _, v := range s {
		earned, possible = earned+v.Earned(), possible+v.Points
	}
	return earned, possible
}

// Names returns the exercises that have a status.
func (s Sheet) Names(status Status) (names []string) {
	for _, v := range s {
		if v.Status == status {
			names = append(names, v.Name)
		}
	}
	return names
}

func (s Sheet) heading() (tone, string) {
	earned, possible := s.Score()
	status := NotWritten
	if earned == possible {
		status = Passed
	}
	return status.tone(), fmt.Sprintf("Score: %g of %g points", earned, possible)
}

// remarks tell a student what to do next.
func (s Sheet) remarks() (remarks []string) {
	if missing := s.Names(Missing); missing != nil {
		remarks = append(remarks, "Go does not know "+number.List(missing)+" yet. A function counts once its cell has run with no "+
			"pink error, "+
			"under the name that the lesson gave it. Choose Run ▸ Run All Above Selected Cell, and mend the first cell that fails.")
	}
	for _, v := range s {
		if v.Stale != nil {
			remarks = append(remarks, fmt.Sprintf("%s (%s) will not count while its code is in error. The last cell that declared %s "+
				"failed, so this score is for an earlier version, which marking will not have. Mend that cell, and run it again.",
				v.Name, Points(v.Earned()), number.List(v.Stale)))
		}
		if v.Renamed != "" {
			remarks = append(remarks, fmt.Sprintf("The cell that last checked %s declares %s instead, so this score is for a version "+
				"that the kernel remembers. If you have renamed it, name it %[1]s again, or marking will not find it.",
				v.Function, v.Renamed))
		}
	}
	if i := slices.IndexFunc(s, func(v Verdict) bool { return v.Status != Passed && v.Status != Shortcut }); i >= 0 {
		remarks = append(remarks, fmt.Sprintf("Go on with %s, in step %d. "+
			"Running its cell shows what is left to do.", s[i].Name, s[i].Step))
	}
	if slices.ContainsFunc(s, Verdict.mayOnlyFollow) {
		remarks = append(remarks, "A function that fails only because an earlier one does gets its points when it is marked.")
	}
	if slices.ContainsFunc(s, func(v Verdict) bool { return v.Withheld > 0 }) {
		remarks = append(remarks, "This lesson also has hidden cases, which are tried when it is marked.")
	}
	return remarks
}

func (v Verdict) mayOnlyFollow() bool {
	return v.Status == Waiting || slices.ContainsFunc(v.Advice, func(advice string) bool { return strings.HasPrefix(advice, ReliesOn) })
}

type row struct{ step, name, points, result string }

// rows has one for each exercise, and under it one for each of its groups.
func (s Sheet) rows() (rows []row) {
	add := func(step, name string, v Verdict) {
		points := fmt.Sprintf("%g of %g", v.Earned(), v.Points)
		if v.Status == Withheld {
			points = fmt.Sprintf("? of %g", v.Points)
		}
		result := v.Status.tone().sign + " " + string(v.Status)
		if v.Stale != nil {
			result += ", but by an earlier version"
		}
		rows = append(rows, row{step, name, points, result})
	}
	for _, v := range s {
		add(fmt.Sprint("Step ", v.Step), v.Name, v)
		for _, group := range v.Groups {
			add("", "  "+group.Group, group)
		}
	}
	return rows
}

// HTML returns the table of points, with remarks under it.
func (s Sheet) HTML(remarks ...string) string {
	var rows [][]string
	for _, r := range s.rows() {
		rows = append(rows, []string{
			cell("opacity:.7", r.step), cell(codeStyle, r.name), cell("text-align:right", r.points), cell("", r.result),
		})
	}
	t, heading := s.heading()
	return framed(t, heading, table(rows)+paragraphs(remarks))
}

// MIMEBundle returns the sheet as a student sees it, for nb.Show.
func (s Sheet) MIMEBundle() (map[string][]byte, error) {
	_, heading := s.heading()
	lines := []string{heading}
	for _, r := range s.rows() {
		lines = append(lines, fmt.Sprintf("%-6s  %-14s %8s  %s", r.step, r.name, r.points, r.result))
	}
	remarks := s.remarks()
	return bundle(s.HTML(remarks...), strings.Join(append(lines, remarks...), "\n")), nil
}

// EnvSheet names a file to which a score appends each Verdict, as a line of JSON.
// Marking reads that file, so nothing that a notebook prints counts.
const EnvSheet = "PUZZLEBOOK_CHECK_RESULTS"

// EnvFailed holds, with spaces between them, the names whose last cell ended in an error. Our kernel sets it.
const EnvFailed = "PUZZLEBOOK_CHECK_FAILED"

// Record tells the marking, if there is one.
func (v Verdict) Record() error {
	path := os.Getenv(EnvSheet)
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(v), file.Close())
}

// ReadSheet reads what was recorded.
func ReadSheet(data []byte) (s Sheet) {
	for line := range bytes.Lines(data) {
		var v Verdict
		if json.Unmarshal(line, &v) == nil { // the time limit may have cut a line short
			s = append(s, v)
		}
	}
	return s
}
