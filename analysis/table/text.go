package table

import (
	"bufio"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"puzzlebook/analysis/internal/markup"
)

const (
	gutter = "  "
	// streamedWidth leaves room in a column of numbers for the rows that have not come yet.
	streamedWidth = 10
	// maxPadded keeps one very long cell from widening every row.
	maxPadded = 200
)

// A layout is the columns of a table in a fixed-width font.
type layout struct {
	columns []column
	escape  func(string) string
}

func newLayout(names []string, rows [][]any, more bool, escape func(string) string) layout {
	l := layout{make([]column, len(names)), escape}
	for i, name := range names {
		c := survey(rows, i)
		c.width = max(width(escape(name)), 1)
		if more && c.numeric {
			c.width = max(c.width, streamedWidth)
		}
		for _, row := range rows {
			c.width = max(c.width, min(width(escape(c.show(cellAt(row, i)))), maxPadded))
		}
		l.columns[i] = c
	}
	return l
}

// padded returns a row's cells, each as wide as its column.
func (l layout) padded(cells []any) []string {
	texts := make([]string, len(l.columns))
	for i, c := range l.columns {
		text := l.escape(c.show(cellAt(cells, i)))
		if space := strings.Repeat(" ", max(c.width-width(text), 0)); c.numeric {
			texts[i] = space + text
		} else {
			texts[i] = text + space
		}
	}
	return texts
}

// width is the room that text takes in a terminal, whatever the locale.
func width(text string) int {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		return len(text)
	}
	return twwidth.WidthWithOptions(text, twwidth.Options{})
}

type textEncoder struct {
	out *bufio.Writer
	layout
}

func (e *textEncoder) begin(title string, names []string, rows [][]any, more bool) error {
	if title != "" {
		put(e.out, markup.Line(title), "\n")
	}
	if len(names) == 0 {
		return nil
	}
	e.layout = newLayout(names, rows, more, markup.Line)
	// tablewriter is too slow for a million rows, so it draws the top and later rows follow its columns.
	top := min(len(rows), shownRows)
	drawn, err := e.drawTop(names, rows[:top])
	for line := range strings.Lines(drawn) {
		put(e.out, strings.TrimRight(line, " \n"), "\n")
	}
	for _, row := range rows[top:] {
		e.row(row)
	}
	return err
}

// drawTop must not be inlined: tablewriter would then be compiled into each cell.
//
//go:noinline
func (e *textEncoder) drawTop(names []string, rows [][]any) (string, error) {
	var drawn strings.Builder
	t := tablewriter.NewTable(&drawn,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders: tw.BorderNone,
			Symbols: tw.NewSymbolCustom("plain").WithRow("-").WithColumn(gutter).WithCenter(gutter),
		})),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithHeaderAlignment(tw.AlignLeft),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithTrimLine(tw.Off),
		tablewriter.WithPadding(tw.PaddingNone),
	)
	t.Header(e.padded(asCells(names)))
	for _, row := range rows {
		if err := t.Append(e.padded(row)); err != nil {
			return "", err
		}
	}
	err := t.Render()
	return drawn.String(), err
}

func (e *textEncoder) row(cells []any) {
	put(e.out, strings.TrimRight(strings.Join(e.padded(cells), gutter), " "), "\n")
}

func (e *textEncoder) end() {}

type markdownEncoder struct {
	out *bufio.Writer
	layout
}

func (e *markdownEncoder) begin(title string, names []string, rows [][]any, more bool) error {
	if title != "" {
		put(e.out, markup.Paragraph(title), "\n\n")
	}
	if len(names) == 0 {
		return nil
	}
	e.layout = newLayout(names, rows, more, markup.Markdown)
	e.row(asCells(names))
	for _, c := range e.columns {
		if rule := strings.Repeat("-", c.width+1); c.numeric {
			put(e.out, "|", rule, ":")
		} else {
			put(e.out, "|:", rule)
		}
	}
	put(e.out, "|\n")
	for _, row := range rows {
		e.row(row)
	}
	return nil
}

func (e *markdownEncoder) row(cells []any) {
	put(e.out, "| ", strings.Join(e.padded(cells), " | "), " |\n")
}

func (e *markdownEncoder) end() {}
