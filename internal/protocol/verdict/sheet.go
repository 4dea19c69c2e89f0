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
func (s Sheet) Score() (earned, possible int) {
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
	return status.tone(), fmt.Sprintf("Score: %d of %d points", earned, possible)
}

// remarks tell a student what to do next.
func (s Sheet) remarks() (remarks []string) {
	if missing := s.Names(Missing); missing != nil {
		remarks = append(remarks, "Go does not know "+number.List(missing)+" yet. A function counts once its cell has run with no "+
			"pink error, "+
			"under the name that the lesson gave it. Choose Run ▸ Run All Above Selected Cell, and mend the first cell that fails.")
	}
	for _, v := range s {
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
	if slices.ContainsFunc(s, func(v Verdict) bool { return v.Withheld > 0 }) {
		remarks = append(remarks, "This lesson also has hidden cases, which are tried when it is marked.")
	}
	return remarks
}

func (s Sheet) row(v Verdict) (step, points, result string) {
	return fmt.Sprint("Step ", v.Step), fmt.Sprintf("%d of %d", v.Earned(), v.Points), v.Status.tone().sign + " " + string(v.Status)
}

// HTML returns the table of points, with remarks under it.
func (s Sheet) HTML(remarks ...string) string {
	var rows [][]string
	for _, v := range s {
		step, points, result := s.row(v)
		rows = append(rows, []string{cell("opacity:.7", step), cell(codeStyle, v.Name), cell("text-align:right", points), cell("", result)})
	}
	t, heading := s.heading()
	return framed(t, heading, table(rows)+paragraphs(remarks))
}

// MIMEBundle returns the sheet as a student sees it, for nb.Show.
func (s Sheet) MIMEBundle() (map[string][]byte, error) {
	_, heading := s.heading()
	lines := []string{heading}
	for _, v := range s {
		step, points, result := s.row(v)
		lines = append(lines, fmt.Sprintf("%s  %-14s %8s  %s", step, v.Name, points, result))
	}
	remarks := s.remarks()
	return bundle(s.HTML(remarks...), strings.Join(append(lines, remarks...), "\n")), nil
}

// EnvSheet names a file to which a score appends each Verdict, as a line of JSON.
// Marking reads that file, so nothing that a notebook prints counts.
const EnvSheet = "PUZZLEBOOK_CHECK_RESULTS"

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
