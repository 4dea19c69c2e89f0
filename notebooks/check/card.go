package check

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"puzzlebook/internal/base/lesson"
	"puzzlebook/notebooks/check/internal/sandbox"
)

// A tone is a colour that shows in both themes, and a sign that says the same without it.
type tone struct{ colour, sign string }

func toneOf(status lesson.Status) tone {
	switch status {
	case lesson.Passed:
		return tone{"#00a878", "✓"}
	case lesson.NotWritten, lesson.Waiting:
		return tone{"#888888", "○"}
	case lesson.Borrowed:
		return tone{"#2b8cd6", "→"}
	}
	return tone{"#e5602a", "✗"}
}

// A card is the feedback under a cell.
type card struct {
	tone    tone
	heading string
	evidence
}

func (v verdict) card() card {
	e := v.exercise
	heading := map[lesson.Status]string{
		lesson.Passed:     fmt.Sprintf("passes all %d cases", v.cases),
		lesson.NotWritten: "is not written yet",
		lesson.Waiting:    "needs a function that is not written yet",
		lesson.Wrong:      "gives a wrong answer",
		lesson.Crashed:    "crashes",
		lesson.Endless:    "does not finish",
		lesson.Borrowed:   "works, but earns no points as it is",
		lesson.Mistyped:   "does not have the parameters and results that the lesson asks for",
		lesson.Unchecked:  "could not be checked",
	}[v.status]
	switch {
	case v.status == lesson.Passed && e.Points > 0:
		heading += fmt.Sprintf(": %d points", e.Points)
	case v.Call != "" && v.cases == 2:
		heading += ", after getting one case right"
	case v.Call != "" && v.cases > 2:
		heading += fmt.Sprintf(", after getting %d cases right", v.cases-1)
	}
	return card{toneOf(v.status), e.Name + " " + heading, v.evidence}
}

func tryCard(outcome sandbox.Outcome) card {
	if name, unwritten := unwrittenFunction(outcome); unwritten {
		return card{toneOf(lesson.Waiting), "This cell needs " + name, evidence{Advice: []string{writeFirst(name)}}}
	}
	status, e := mishap(outcome, loadSource())
	return card{toneOf(status), "This code " + string(status), e}
}

// facts returns the labelled lines that have something to say.
func (c card) facts() (facts [][2]string) {
	for _, fact := range [][2]string{{"Case", c.Call}, {"Expected", c.Want}, {"Got", c.Got}, {"Where", c.Where}, {"Printed", c.Printed}} {
		if fact[1] != "" {
			facts = append(facts, fact)
		}
	}
	return facts
}

func (c card) String() string {
	lines := []string{c.tone.sign + " " + c.heading}
	for _, fact := range c.facts() {
		lines = append(lines, fmt.Sprintf("%-10s%s", fact[0], strings.ReplaceAll(fact[1], "\n", "\n          ")))
	}
	return strings.TrimSpace(strings.Join(slices.Concat(lines, c.Advice, []string{c.Picture.Text}), "\n"))
}

// Styles are inline, because JupyterLab strips style sheets from a notebook that it does not yet trust.
const (
	plainRow  = `<tr style="background:none">`
	cellStyle = "text-align:left;vertical-align:top;padding:2px 14px 2px 0;max-width:none;"
	codeStyle = "font-family:ui-monospace,Menlo,Consolas,monospace;white-space:pre-wrap;"
)

func cell(style, text string) string {
	return `<td style="` + cellStyle + style + `">` + html.EscapeString(text) + "</td>"
}

func htmlTable(rows string) string {
	return `<table style="margin:6px 0;font-size:13px;table-layout:auto">` + rows + "</table>"
}

func (c card) MIMEBundle() (map[string][]byte, error) {
	var rows, body string
	for _, fact := range c.facts() {
		rows += plainRow + cell("opacity:.7;white-space:nowrap", fact[0]) + cell(codeStyle, fact[1]) + "</tr>"
	}
	if rows != "" {
		body = htmlTable(rows)
	}
	for _, advice := range c.Advice {
		body += `<div style="margin:6px 0">` + html.EscapeString(advice) + "</div>"
	}
	return framed(c.tone, c.heading, body+c.Picture.HTML, c.String()), nil
}

func framed(t tone, heading, body, text string) map[string][]byte {
	page := fmt.Sprintf(`<div class="pb-check tex2jax_ignore mathjax_ignore" style="border-left:5px solid %s;background-color:%[1]s14;`+
		`padding:8px 12px;margin:4px 0;font-size:14px"><b>%s %s</b>%s</div>`, t.colour, t.sign, html.EscapeString(heading), body)
	return map[string][]byte{"text/html": []byte(page), "text/plain": []byte(text)}
}

// A scoreSheet is the verdicts of a whole lesson.
type scoreSheet []verdict

func (v verdict) earned() int {
	if v.status != lesson.Passed {
		return 0
	}
	return v.exercise.Points
}

func (s scoreSheet) heading() (tone, string) {
	earned, possible := 0, 0
	for _, v := range s {
		earned, possible = earned+v.earned(), possible+v.exercise.Points
	}
	status := lesson.NotWritten
	if earned == possible {
		status = lesson.Passed
	}
	return toneOf(status), fmt.Sprintf("Score: %d of %d points", earned, possible)
}

func (s scoreSheet) MIMEBundle() (map[string][]byte, error) {
	t, heading := s.heading()
	text, rows := heading, ""
	for _, v := range s {
		step, points := fmt.Sprint("Step ", v.exercise.Step), fmt.Sprintf("%d of %d", v.earned(), v.exercise.Points)
		result := toneOf(v.status).sign + " " + string(v.status)
		text += fmt.Sprintf("\n%s  %-14s %8s  %s", step, v.exercise.Name, points, result)
		rows += plainRow + cell("opacity:.7", step) + cell(codeStyle, v.exercise.Name) + cell("text-align:right", points) + cell("", result) + "</tr>"
	}
	return framed(t, heading, htmlTable(rows), text), nil
}
