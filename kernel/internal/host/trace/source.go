package trace

import (
	"fmt"
	"go/scanner"
	"go/token"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/steps"
)

// sourceReach is how many lines are shown before the marked one, and after it.
const sourceReach = 60

// A listing is a cell's source as HTML.
type listing struct {
	lines []string
	runs  map[int]bool // the lines that have a step
}

func place(c *cell.Cell, line int) string {
	if c == nil {
		return ""
	}
	return fmt.Sprint(generated.Hash(c.File), ":", line)
}

func (d *renderer) listSources() {
	d.listings = map[*cell.Cell]*listing{}
	d.numbersAreCharacters = true
	for _, s := range d.steps {
		c := s.site.Cell
		if c == nil {
			continue
		}
		if d.listings[c] == nil {
			d.listings[c] = &listing{coloured(c.Text), map[int]bool{}}
		}
		d.listings[c].runs[s.site.Line] = true
	}
	for _, site := range d.code.Sites {
		if site.Cell != nil && (strings.Contains(site.Cell.Text, "int32") || strings.Contains(site.Cell.Text, "uint8")) {
			d.numbersAreCharacters = false
			break
		}
	}
}

// coloured returns each line as HTML, with keywords bold and comments faint.
func coloured(source string) []string {
	source = strings.ReplaceAll(strings.TrimRight(source, "\r\n\t "), "\r", "")
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	s.Init(file, []byte(source), nil, scanner.ScanComments)
	var page strings.Builder
	from := 0
	for pos, kind, text := s.Scan(); kind != token.EOF; pos, kind, text = s.Scan() {
		style := "font-weight:700"
		if kind == token.COMMENT {
			style = faint
		} else if !kind.IsKeyword() {
			continue
		}
		page.WriteString(escape(source[from:file.Offset(pos)]))
		for line := range strings.Lines(text) {
			words := strings.TrimSuffix(line, "\n")
			page.WriteString(span(style, words) + line[len(words):])
		}
		from = file.Offset(pos) + len(text)
	}
	return strings.Split(strings.ReplaceAll(page.String()+escape(source[from:]), "\t", "   "), "\n")
}

func (s stepView) sourcePanel() string {
	shown, marked := s.site.Cell, s.site.Line
	around := marked
	if shown == nil && s.previous != nil { // past the cell's last line
		shown, around = s.previous.site.Cell, s.previous.site.Line
	}
	if shown == nil {
		return ""
	}
	source := s.listings[shown]
	var rows strings.Builder
	for line := max(around-sourceReach, 1); line <= min(around+sourceReach, len(source.lines)); line++ {
		sign, class, style, attribute := " ", "", "", ""
		if line == marked {
			sign, class, style = "▶", "pb-here", currentStyle
			if s.Kind == steps.Return {
				sign = "↩"
			} else if s.Kind != steps.Line {
				sign, style = "✗", wrongStyle
			}
		}
		if source.runs[line] {
			attribute = ` data-place="` + place(shown, line) + `"`
		}
		// A long line wraps under its own start.
		text := source.lines[line-1]
		hang := 62 + 8*min(len(text)-len(strings.TrimLeft(text, " ")), 24)
		const row = `<div class="%s" style="white-space:pre-wrap;overflow-wrap:anywhere;` +
			`padding:0 4px 0 %dpx;text-indent:-%[2]dpx;%s"%s>%s%s %s</div>`
		fmt.Fprintf(&rows, row, class, hang, style, attribute, span(faint, fmt.Sprintf("%3d", line)), gutter(sign), text)
	}
	return heading(fmt.Sprintf("Cell [%d]", shown.Count)) + element("div", "pb-source pb-scroll", panel+"padding:4px 0", rows.String())
}

func gutter(sign string) string {
	return span("display:inline-block;width:14px;text-indent:0;text-align:right", sign)
}
