package notebook

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

//go:generate go run puzzlebook assign ../../../notebooks/lessons/solutions/compare.ipynb --out ../../../notebooks/lessons
//go:generate go run puzzlebook assign ../../../notebooks/lessons/solutions/chiffres.ipynb --out ../../../notebooks/lessons
//go:generate go run puzzlebook assign ../../../notebooks/lessons/solutions/pousse.ipynb --out ../../../notebooks/lessons
//go:generate go run puzzlebook assign ../../../notebooks/lessons/solutions/wrap.ipynb --out ../../../notebooks/lessons

const (
	endSolution = "// END SOLUTION"
	placeholder = "panic(check.ToDo()) // Replace this line with your code."
	noFields    = "// Put the fields of your own design here."
)

// goOnAfterError is the tag with which JupyterLab's Run All goes on past a broken cell, as marking does, and so reaches the score.
const goOnAfterError = "raises-exception"

// marker forgives capitals and spaces, since a marker that went unseen would hand out a solution.
var marker = regexp.MustCompile(`(?i)^(.*?)(//\s*(begin|end)[ _-]*solution\b)`)

// ForStudents turns a worked notebook into the one that is handed out. It takes out the
// solutions, the cells tagged "teacher", and all outputs but those of cells tagged "picture".
// Below each written question it adds a cell for the answer.
func (n *Notebook) ForStudents() (*Notebook, error) {
	student := *n
	student.Cells, student.Metadata = []Cell{}, with(n.Metadata, "widgets", nil) // which holds outputs too
	var problems []error
	for i, cell := range n.Cells {
		if cell.Tagged("teacher") {
			continue
		}
		var err error
		if cell.Source, err = withoutSolutions(cell.Source); err != nil {
			problems = append(problems, fmt.Errorf("cell %d: %w", i+1, err))
		}
		if strings.TrimSpace(string(cell.Source)) != strings.TrimSpace(string(n.Cells[i].Source)) {
			// other tools' word that it holds a solution is no longer true
			cell.Metadata = with(cell.Metadata, "nbgrader", nil)
			cell.untag("otter_assign_solution_cell")
		}
		if cell.Type == "code" {
			cell.tag(goOnAfterError)
			cell.ExecutionCount = json.RawMessage("null")
			if !cell.Tagged("picture") {
				cell.Outputs = json.RawMessage("[]")
			}
		}
		if cell.Source != "" || n.Cells[i].Source == "" { // and not a cell that was all solution
			student.Cells = append(append(student.Cells, cell), cell.answerCells()...)
		}
	}
	if problems != nil {
		return nil, errors.Join(problems...)
	}
	return &student, nil
}

// HasSolutions reports whether any code cell marks a solution.
func (n *Notebook) HasSolutions() bool {
	return slices.ContainsFunc(n.Cells, func(c Cell) bool {
		return c.Type == "code" && slices.ContainsFunc(strings.Split(string(c.Source), "\n"), marker.MatchString)
	})
}

// withoutSolutions leaves a placeholder for a solution inside a function or a type, which is
// indented, and nothing for one that is a whole helper function.
func withoutSolutions(source Text) (Text, error) {
	var out strings.Builder
	inside, inType := false, false
	for line := range strings.Lines(string(source)) {
		match := marker.FindStringSubmatch(line)
		if match == nil || strings.HasSuffix(match[1], "`") { // Markdown may speak of a marker
			if !inside {
				out.WriteString(line)
				inType = strings.HasPrefix(line, "type ") || inType && strings.TrimLeft(line, " \t\r\n") != line
			}
			continue
		}
		indent, begins := match[1], strings.EqualFold(match[3], "begin")
		switch {
		case strings.TrimSpace(indent) != "":
			return "", fmt.Errorf("%q needs a line of its own", match[2])
		case begins == inside:
			return "", fmt.Errorf("%q is out of place", match[2])
		case begins && indent != "" && inType:
			out.WriteString(indent + noFields + "\n")
		case begins && indent != "":
			out.WriteString(indent + placeholder + "\n")
		}
		inside = begins
	}
	if inside {
		return "", errors.New("a solution has no " + endSolution)
	}
	return Text(strings.Trim(out.String(), "\n")), nil
}
