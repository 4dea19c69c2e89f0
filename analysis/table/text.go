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

// A textEncoder writes plain text or Markdown. tablewriter draws the top of the
// table. It is too slow for a million rows, so later ones only follow its columns.
type textEncoder struct {
	out      *bufio.Writer
	markdown bool
	columns  []column
}

func (e *textEncoder) begin(title string, names []string, rows [][]any, more bool) error {
	switch {
	case title == "":
	case e.markdown:
		put(e.out, markup.Paragraph(title), "\n\n")
	default:
		put(e.out, markup.Line(title), "\n")
	}
	if len(names) == 0 {
		return nil
	}
	top := min(len(rows), shownRows)
	for i, name := range names {
		c := survey(rows, i)
		c.width = max(width(e.escape(name)), 1)
		if more && c.numeric {
			c.width = max(c.width, streamedWidth)
		}
		for _, row := range rows {
			c.width = max(c.width, min(width(e.escape(c.show(cellAt(row, i)))), maxPadded))
		}
		e.columns = append(e.columns, c)
	}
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
	var look tw.Renderer = renderer.NewBlueprint(tw.Rendition{
		Borders: tw.BorderNone,
		Symbols: tw.NewSymbolCustom("plain").WithRow("-").WithColumn(gutter).WithCenter(gutter),
	})
	padding := tw.PaddingNone
	if e.markdown {
		look, padding = renderer.NewMarkdown(), tw.PaddingDefault
	}
	var sides tw.Alignment
	widths := tw.NewMapper[int, int]()
	for i, c := range e.columns {
		side := tw.AlignLeft
		if c.numeric {
			side = tw.AlignRight
		}
		sides = append(sides, side)
		for _, row := range rows { // it would cut a cell that is wider
			c.width = max(c.width, width(e.escape(c.show(cellAt(row, i)))))
		}
		widths.Set(i, c.width+len(padding.Left+padding.Right))
	}
	var drawn strings.Builder
	t := tablewriter.NewTable(&drawn,
		tablewriter.WithRenderer(look),
		tablewriter.WithPadding(padding),
		tablewriter.WithAlignment(sides),
		tablewriter.WithColumnWidths(widths),
		tablewriter.WithEastAsian(tw.Off), // the same bytes in any locale
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithTrimLine(tw.Off),
	)
	t.Header(e.texts(asCells(names)))
	for _, row := range rows {
		if err := t.Append(e.texts(row)); err != nil {
			return "", err
		}
	}
	err := t.Render()
	return drawn.String(), err
}

func (e *textEncoder) row(cells []any) {
	texts := e.texts(cells)
	for i, c := range e.columns {
		space := strings.Repeat(" ", max(c.width-width(texts[i]), 0))
		if c.numeric {
			texts[i] = space + texts[i]
		} else {
			texts[i] += space
		}
	}
	if e.markdown {
		put(e.out, "| ", strings.Join(texts, " | "), " |\n")
	} else {
		put(e.out, strings.TrimRight(strings.Join(texts, gutter), " "), "\n")
	}
}

func (e *textEncoder) end() {}

func (e *textEncoder) texts(cells []any) []string {
	texts := make([]string, len(e.columns))
	for i, c := range e.columns {
		texts[i] = e.escape(c.show(cellAt(cells, i)))
	}
	return texts
}

func (e *textEncoder) escape(text string) string {
	if e.markdown {
		return markup.Markdown(text)
	}
	return markup.Line(text)
}

// width is the room that text takes in a terminal, whatever the locale.
func width(text string) int {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		return len(text)
	}
	return twwidth.WidthWithOptions(text, twwidth.Options{})
}
