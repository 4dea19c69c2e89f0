// Package draw makes the HTML and the text of boards, still or clickable.
//
// JupyterLab strips style sheets, inline SVG, transforms and theme variables
// from an untrusted notebook. So every style is inline, lines are a background
// image behind real text, and each fill is translucent or has its own text
// colour, to suit both themes.
package draw

import (
	"fmt"
	"html"
	"strings"
)

// Colours that colour-blind readers can tell apart, and that show on white and on black.
const (
	blue      = "#2b8cd6"
	orange    = "#e69f00"
	green     = "#00a878"
	purple    = "#cc6fb0"
	vermilion = "#e5602a"
	grey      = "#888888"

	wash = "rgba(128,128,128,.1)"
	rule = "1px solid rgba(128,128,128,.35)"
	sans = "system-ui,sans-serif"
	mono = "ui-monospace,Menlo,Consolas,monospace"
)

// A Figure is one drawing in its two forms. Text has no final line end.
type Figure struct{ HTML, Text string }

// MIMEBundle returns both forms, for nb.Show.
func (f Figure) MIMEBundle() (map[string][]byte, error) {
	return map[string][]byte{"text/html": []byte(f.HTML), "text/plain": []byte(f.Text)}, nil
}

func escape(text string) string { return html.EscapeString(strings.ToValidUTF8(text, "\ufffd")) }

func styled(tag, style, content string) string {
	return "<" + tag + ` style="` + style + `">` + content + "</" + tag + ">"
}

// table holds rows of cells, without the stripes and borders that notebooks add.
func table(class, style string, rows []string) string {
	if len(rows) == 0 {
		return ""
	}
	const row = `<tr style="background:none;border:none">`
	const plain = "border-collapse:collapse;border:none;color:inherit;table-layout:auto;width:auto;margin:0;"
	return `<table class="` + class + `" style="` + plain + style + `">` + row + strings.Join(rows, "</tr>"+row) + "</tr></table>"
}

func td(style, content string) string { return styled("td", style, content) }

// Heading is a line that says what a figure shows.
func Heading(text string) Figure {
	if text == "" {
		return Figure{}
	}
	return Figure{styled("div", "font-size:15px;margin:6px 0", "<b>"+escape(text)+"</b>"), text}
}

// Line is a line of ordinary text.
func Line(text string) Figure { return Figure{styled("div", "margin:4px 0", escape(text)), text} }

// Note is a line of small print. It wraps to the width of what it stands with.
func Note(text string) Figure {
	return Figure{styled("div", "font-size:12px;opacity:.75;margin:4px 0;"+wrapToFit, escape(text)), text}
}

// wrapToFit keeps a block's text from widening its parent, unless that is very narrow.
const wrapToFit = "width:180px;min-width:100%"

// Stack puts figures one above another, leaving out empty ones.
func Stack(figures ...Figure) Figure {
	var page strings.Builder
	var lines []string
	for _, f := range figures {
		page.WriteString(f.HTML)
		if f.Text != "" {
			lines = append(lines, f.Text)
		}
	}
	return Figure{"<div>" + page.String() + "</div>", strings.Join(lines, "\n")}
}

// Beside puts figures side by side, as far as the page is wide. As text they follow one another.
func Beside(figures ...Figure) Figure {
	var page strings.Builder
	var texts []string
	for _, f := range figures {
		if f.HTML == "" {
			continue
		}
		page.WriteString(styled("div", "max-width:100%", f.HTML))
		if f.Text != "" {
			texts = append(texts, f.Text)
		}
	}
	return Figure{
		styled("div", "display:flex;flex-wrap:wrap;align-items:flex-start;gap:10px 22px", page.String()),
		strings.Join(texts, "\n\n"),
	}
}

// Frame finishes a figure for a notebook. The classes name its kind, and keep MathJax from users' dollar signs.
func Frame(kind string, f Figure) Figure {
	const style = "font-family:" + sans + ";font-size:14px;line-height:1.35;margin:4px 0;print-color-adjust:exact"
	f.HTML = fmt.Sprintf(`<div class="pb-board pb-%s tex2jax_ignore mathjax_ignore" style="%s">%s</div>`, kind, style, f.HTML)
	return f
}
