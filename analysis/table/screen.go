package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"puzzlebook/analysis/internal/markup"
	"puzzlebook/internal/clip"
	"puzzlebook/internal/number"
)

// What a screen shows of a large table.
const (
	shownRows    = 100
	excerptRows  = 30 // of a table past shownRows: nobody reads a hundred rows of an excerpt
	shownColumns = 40
	shownRunes   = 120
	ellipsis     = "…"
)

// String returns the table as text. It shortens a large one, and says what it left out.
//
// A screen gets the first 20 and the last 10 of over 100 rows, 40 columns, and 120 characters of a cell.
func (t *Table) String() string { return t.onScreen(Text, "%s") }

// Markdown returns the table as Markdown, shortened like String.
func (t *Table) Markdown() string { return t.onScreen(Markdown, "\n%s") }

// HTML returns the table as HTML, shortened like String. Where scripts run, a click on a heading sorts it
// and a box searches it. Those cover the rows left out too, if the table has up to 20,000 cells.
// A name such as mean_moves is shown as words, and pointing at them gives the name.
func (t *Table) HTML() string {
	html := t.onScreen(HTML, "<p><small>%s</small></p>")
	if t.Err() != nil {
		return html
	}
	head, tail := t.shownEnds()
	before, after := t.index(min(len(t.header()), shownColumns), head, tail).tags()
	return before + html + after
}

// MIMEBundle returns the table as a notebook shows it.
func (t *Table) MIMEBundle() (map[string][]byte, error) {
	if err := t.Err(); err != nil {
		return nil, err
	}
	return map[string][]byte{"text/plain": []byte(t.String()), "text/html": []byte(t.HTML())}, nil
}

func (t *Table) onScreen(format Format, noteFormat string) string {
	if t == nil {
		return ""
	}
	if t.err != nil && format == HTML {
		return "<p>error: " + markup.Notebook(t.err.Error()) + "</p>"
	} else if t.err != nil {
		return "error: " + (&textEncoder{markdown: format == Markdown}).escape(t.err.Error())
	}
	part, notes := t.excerpt()
	var b strings.Builder
	out := NewWriter(&b, format, part.Columns...)
	if page, ok := out.encoder.(*htmlEncoder); ok {
		page.words = t.words(part.Columns)
	}
	if err := part.writeTo(out); err != nil {
		return err.Error()
	}
	if len(notes) > 0 {
		fmt.Fprintf(&b, noteFormat, strings.Join(notes, " "))
	}
	return strings.TrimSuffix(b.String(), "\n")
}

// words returns the columns' headings, or nil if their names are all words already.
func (t *Table) words(names []string) []string {
	words, needed := make([]string, len(names)), false
	for i, name := range names {
		words[i] = markup.Heading(t.Headings, name)
		needed = needed || !strings.EqualFold(words[i], name)
	}
	if !needed {
		return nil
	}
	return words
}

// excerpt returns the part of the table that fits a screen, and says what is missing.
func (t *Table) excerpt() (part *Table, notes []string) {
	part = &Table{Title: t.Title, Columns: t.header()}
	if all := len(part.Columns); all > shownColumns {
		part.Columns = part.Columns[:shownColumns]
		notes = append(notes, leftOut(all-shownColumns, all, "columns"))
	}
	rows := t.Rows
	if head, tail := t.shownEnds(); head+tail < len(rows) {
		all := len(rows)
		gap := slices.Repeat([]any{ellipsis}, len(part.Columns))
		rows = slices.Concat(rows[:head], [][]any{gap}, rows[all-tail:])
		notes = append(notes, leftOut(all-head-tail, all, "rows"))
	}
	for _, row := range rows {
		cells := plainRow(row, len(part.Columns))
		for i, cell := range cells {
			if text, ok := cell.(string); ok {
				cells[i] = clip.Text(text, shownRunes)
			}
		}
		part.Rows = append(part.Rows, cells)
	}
	if len(rows) == 0 {
		notes = append(notes, "No rows.")
	}
	return part, notes
}

// shownEnds returns how many of the first rows, and of the last, a screen shows.
func (t *Table) shownEnds() (head, tail int) {
	if t.MaxRows < 0 || len(t.Rows) <= cmp.Or(t.MaxRows, shownRows) {
		return len(t.Rows), 0
	}
	kept := cmp.Or(t.MaxRows, excerptRows)
	return kept - kept/3, kept / 3
}

func leftOut(missing, all int, what string) string {
	return fmt.Sprintf("Left out: %s of %s %s.", number.Count(missing), number.Count(all), what)
}
