package verdict

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"puzzlebook/internal/number"
)

// A tone is a colour that shows in both themes, and a sign that says the same without it.
type tone struct{ colour, sign string }

func (s Status) tone() tone {
	switch s {
	case Passed:
		return tone{"#00a878", "✓"}
	case NotWritten, Waiting, Missing, Withheld:
		return tone{"#888888", "○"}
	case Shortcut:
		return tone{"#2b8cd6", "→"}
	}
	return tone{"#e5602a", "✗"}
}

// A Card is the feedback under a cell.
type Card struct {
	Status  Status
	Heading string
	Evidence
}

var headings = map[Status]string{
	NotWritten: "is not written yet",
	Waiting:    "needs a function that is not written yet",
	Wrong:      "gives a wrong answer",
	Crashed:    "crashes",
	Endless:    "does not finish",
	Shortcut:   "works, but earns no points as it is",
	Mistyped:   "does not have the parameters and results that the lesson asks for",
	Unchecked:  "could not be checked",
	Missing:    "is not found",
	Broken:     "does not compile or start",
	Withheld:   "has only hidden cases, which are tried when it is marked",
}

// Card returns the verdict as a student sees it.
func (v Verdict) Card() Card {
	heading := headings[v.Status]
	switch {
	case v.Status == Passed:
		heading = v.passHeading()
	case v.Call != "" && v.Cases == 2:
		heading += ", after getting one case right"
	case v.Call != "" && v.Cases > 2:
		heading += fmt.Sprintf(", after getting %d cases right", v.Cases-1)
	}
	subject, evidence := v.Name, v.Evidence
	if v.Group != "" {
		subject += " (" + v.Group + ")"
	}
	if v.WithMethods && v.Call != "" {
		subject += ", or a method that the case calls,"
	}
	if v.Call != "" && len(v.Advice) > 0 && !strings.HasPrefix(v.Advice[0], ReliesOn) { // one failed case cannot prove its cause
		evidence.Advice = append([]string{"Hint (a guess): " + v.Advice[0]}, v.Advice[1:]...)
	}
	return Card{v.Status, subject + " " + heading, evidence}
}

// Cards returns the verdict's card or, if it earns only some of its points, the total and a card for each group.
func (v Verdict) Cards() []Card {
	if v.Groups == nil || v.Status == Passed {
		return []Card{v.Card()}
	}
	cards := []Card{{Status: v.Status, Heading: fmt.Sprintf("%s earns %g of %s", v.Name, v.Earned(), Points(v.Points))}}
	for _, group := range v.Groups {
		cards = append(cards, group.Card())
	}
	return cards
}

func (v Verdict) passHeading() string {
	heading := fmt.Sprintf("passes all %d cases", v.Cases)
	if v.Cases == 1 {
		heading = "passes its case"
	}
	if v.Points > 0 {
		heading += ": " + Points(v.Points)
	}
	if v.Withheld > 0 {
		heading += fmt.Sprintf(", if it also passes %s when it is marked", number.Of(v.Withheld, "hidden case"))
	}
	return heading
}

// facts returns the labelled lines that have something to say.
func (c Card) facts() [][2]string {
	facts := [][2]string{
		{"Case", c.Call}, {"Input", c.Input}, {"Expected", c.Want}, {"Got", c.Got}, {"Where", c.Where}, {"Printed", c.Printed},
	}
	if c.Hidden {
		facts[0][0] = "Hidden"
	}
	return slices.DeleteFunc(facts, func(fact [2]string) bool { return fact[1] == "" })
}

func (c Card) String() string {
	lines := []string{c.Status.tone().sign + " " + c.Heading}
	for _, fact := range c.facts() {
		lines = append(lines, fmt.Sprintf("%-10s%s", fact[0], strings.ReplaceAll(fact[1], "\n", "\n          ")))
	}
	return strings.TrimSpace(strings.Join(slices.Concat(lines, c.Advice, []string{c.Picture.Text}), "\n"))
}

// HTML returns the card as a fragment of a page.
func (c Card) HTML() string {
	var rows [][]string
	for _, fact := range c.facts() {
		rows = append(rows, []string{cell("opacity:.7;white-space:nowrap", fact[0]), cell(codeStyle, fact[1])})
	}
	return framed(c.Status.tone(), c.Heading, table(rows)+paragraphs(c.Advice)+c.Picture.HTML)
}

// MIMEBundle returns both forms, for nb.Show.
func (c Card) MIMEBundle() (map[string][]byte, error) { return bundle(c.HTML(), c.String()), nil }

// Styles are inline, because JupyterLab strips style sheets from a notebook that it does not yet trust.
const (
	cellStyle = "text-align:left;vertical-align:top;padding:2px 14px 2px 0;max-width:none;"
	codeStyle = "font-family:ui-monospace,Menlo,Consolas,monospace;white-space:pre-wrap;"
)

func cell(style, text string) string {
	return `<td style="` + cellStyle + style + `">` + html.EscapeString(text) + "</td>"
}

func table(rows [][]string) string {
	if rows == nil {
		return ""
	}
	page := `<table style="margin:6px 0;font-size:13px;table-layout:auto">`
	for _, cells := range rows {
		page += `<tr style="background:none">` + strings.Join(cells, "") + "</tr>"
	}
	return page + "</table>"
}

func paragraphs(texts []string) (page string) {
	for _, text := range texts {
		page += `<div style="margin:6px 0">` + html.EscapeString(text) + "</div>"
	}
	return page
}

func framed(t tone, heading, body string) string {
	return fmt.Sprintf(`<div class="pb-check tex2jax_ignore mathjax_ignore" style="border-left:5px solid %s;background-color:%[1]s14;`+
		`padding:8px 12px;margin:4px 0;font-size:14px"><b>%s %s</b>%s</div>`, t.colour, t.sign, html.EscapeString(heading), body)
}

func bundle(page, text string) map[string][]byte {
	return map[string][]byte{"text/html": []byte(page), "text/plain": []byte(text)}
}
