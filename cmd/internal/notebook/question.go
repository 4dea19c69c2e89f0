package notebook

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	questionTag = "written"
	// AnswerPrompt stands in the cell that students get below a question.
	AnswerPrompt = "*Write your answer here.*"
	// Adjustment is a name that no question may have, since the sheet of marks uses it.
	Adjustment = "adjustment"
)

// A Question is a Markdown cell that asks for a written answer.
type Question struct {
	Name   string
	Points float64
	Cell   Cell   // as students get it
	Guide  string // the teacher's Markdown cell just below it, if there is one
}

// heading matches "### Why a map? (2.5 points)", with the word for points in any language.
var heading = regexp.MustCompile(`(.*?)\((\d{1,4}(?:[.,]\d{1,2})?)\s*[\pL\pM]+\.?\)`)

// Heading returns the first line of the cell that holds anything.
func (c Cell) Heading() string {
	line, _, _ := strings.Cut(strings.TrimSpace(string(c.Source)), "\n")
	return strings.TrimSpace(line)
}

func (c Cell) question() (Question, error) {
	q := Question{Cell: c}
	switch found := heading.FindAllStringSubmatch(c.Heading(), -1); {
	case len(found) > 1:
		return q, fmt.Errorf("%q has several numbers in brackets: keep only its points on that line", c.Heading())
	case found != nil:
		parts := found[0]
		q.Name = strings.Trim(parts[1], "#*_:. \t")
		q.Points, _ = strconv.ParseFloat(strings.Replace(parts[2], ",", ".", 1), 64) // it has matched a number
	}
	if c.Type != "markdown" || q.Name == "" || q.Points == 0 {
		return q, fmt.Errorf("a cell tagged %s is Markdown, and starts with a name and points, as in: ### Speed (2 points)", questionTag)
	}
	if !strings.ContainsFunc(q.Name, unicode.IsLetter) { // a spreadsheet would make a date of "1.2"
		q.Name = "Question " + q.Name
	}
	return q, nil
}

// Questions returns those of a worked notebook. Its error has a line for each problem.
func (n *Notebook) Questions() (all []Question, problems error) {
	for i, c := range n.Cells {
		if !c.Tagged(questionTag) || c.Tagged("teacher") {
			continue
		}
		c.Source, _ = withoutSolutions(c.Source) // ForStudents tells of stray markers
		q, err := c.question()
		isNamed := func(other Question) bool { return strings.EqualFold(other.Name, q.Name) }
		if err == nil && (slices.ContainsFunc(all, isNamed) || isNamed(Question{Name: Adjustment})) {
			err = fmt.Errorf("the name %q is taken: give the question another", q.Name)
		}
		if err != nil {
			problems = errors.Join(problems, fmt.Errorf("cell %d: %w", i+1, err))
			continue
		}
		if i+1 < len(n.Cells) && n.Cells[i+1].Type == "markdown" && n.Cells[i+1].Tagged("teacher") {
			q.Guide = string(n.Cells[i+1].Source)
		}
		all = append(all, q)
	}
	return all, problems
}

// An answerLabel says which question a cell was handed out for.
type answerLabel struct {
	Edition  int    `json:"edition"`
	Question string `json:"question"`
}

// answerCells returns the cell that students get below a question, and none for any other cell.
func (c Cell) answerCells() []Cell {
	q, err := c.question()
	if !c.Tagged(questionTag) || err != nil {
		return nil
	}
	answer := Cell{Type: "markdown", Source: AnswerPrompt, Metadata: with(nil, "puzzlebook", answerLabel{edition, q.Name})}
	if c.ID != "" {
		const longestID, prefix = 64, "answer-"
		answer.ID = prefix + c.ID[max(0, len(prefix+c.ID)-longestID):]
	}
	return []Cell{answer}
}

// Answers returns the name of the question that the cell was handed out for, or "".
func (c Cell) Answers() string {
	var metadata struct{ Puzzlebook answerLabel }
	_ = json.Unmarshal(c.Metadata, &metadata) // metadata of another shape names no question
	return metadata.Puzzlebook.Question
}
