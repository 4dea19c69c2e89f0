package notebook

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

//go:generate go run ../generate ../../../notebooks/lessons

const (
	beginSolution = "// BEGIN SOLUTION"
	endSolution   = "// END SOLUTION"
	placeholder   = "panic(check.ToDo()) // Replace this line with your code."
)

// StudentCopy turns a worked notebook into the one that is handed out. It takes out the
// solutions, the cells tagged "teacher", and all outputs but those of cells tagged "picture".
func StudentCopy(worked []byte) ([]byte, error) {
	n, err := Parse(worked)
	if err != nil {
		return nil, err
	}
	cells := []Cell{}
	for i, cell := range n.Cells {
		if cell.Tagged("teacher") {
			continue
		}
		if cell.Type == "code" {
			if cell.Source, err = withoutSolutions(cell.Source); err != nil {
				return nil, fmt.Errorf("cell %d: %w", i+1, err)
			}
			cell.ExecutionCount = json.RawMessage("null")
			if !cell.Tagged("picture") {
				cell.Outputs = json.RawMessage("[]")
			}
		}
		cells = append(cells, cell)
	}
	n.Cells = cells
	return marshal(n)
}

// withoutSolutions leaves a placeholder for a solution inside a function, which is
// indented, and nothing for one that is a whole helper function.
func withoutSolutions(source Text) (Text, error) {
	var out strings.Builder
	inside := false
	for line := range strings.Lines(string(source)) {
		marker := strings.TrimSpace(line)
		switch {
		case marker == beginSolution && !inside:
			inside = true
			if indent, _, _ := strings.Cut(line, marker); indent != "" {
				out.WriteString(indent + placeholder + "\n")
			}
		case marker == endSolution && inside:
			inside = false
		case marker == beginSolution || marker == endSolution:
			return "", fmt.Errorf("%q is out of place", marker)
		case !inside:
			out.WriteString(line)
		}
	}
	if inside {
		return "", errors.New("a solution has no " + endSolution)
	}
	return Text(strings.Trim(out.String(), "\n")), nil
}
