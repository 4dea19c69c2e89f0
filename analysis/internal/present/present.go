// Package present shows a study as its findings, its chart and its table.
package present

import (
	"encoding/base64"
	"fmt"
	"strings"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/markup"
	"puzzlebook/analysis/report"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/base/number"
)

// openRows is the most rows that a table under a chart has without being folded away.
const openRows = 12

// Text returns the findings, one on a line, and the table.
func Text(s report.Study) string { return text(s.Findings(), s.Table()) }

func text(findings []string, t *table.Table) string {
	var b strings.Builder
	for _, finding := range findings {
		b.WriteString(markup.Line(finding) + "\n")
	}
	if t != nil {
		b.WriteString("\n" + t.String())
	}
	return strings.Trim(b.String(), "\n")
}

// Bundle returns the study as a notebook shows it. The chart comes as a PNG too, for readers that take no HTML.
func Bundle(s report.Study) (map[string][]byte, error) {
	findings, c, t := s.Findings(), s.Chart(), s.Table()
	bundle := map[string][]byte{"text/plain": []byte(text(findings, t))}
	var page strings.Builder
	for _, finding := range findings {
		fmt.Fprintf(&page, "<p style=\"max-width:720px;margin:0 0 6px\">%s</p>\n", markup.Notebook(finding))
	}
	if c != nil {
		forms, err := c.MIMEBundle()
		if err != nil {
			return nil, err
		}
		bundle["image/png"] = forms["image/png"]
		fmt.Fprintf(&page, "<div style=\"margin:10px 0\">%s</div>\n", image(c, forms["image/svg+xml"]))
	}
	switch {
	case t == nil:
	case c != nil && len(t.Rows) > openRows:
		fmt.Fprintf(&page, "<details><summary style=\"cursor:pointer\">Table of %s</summary>\n%s</details>\n", number.Of(len(t.Rows), "row"), t.HTML())
	default:
		page.WriteString(t.HTML())
	}
	bundle["text/html"] = []byte("<div>\n" + page.String() + "</div>")
	return bundle, nil
}

// image returns HTML that holds a chart's SVG. An untrusted notebook keeps it, and would drop an svg element.
func image(c *chart.Chart, svg []byte) string {
	return fmt.Sprintf(`<img alt="%s" style="max-width:100%%;height:auto" src="data:image/svg+xml;base64,%s">`,
		markup.HTML(c.String()), base64.StdEncoding.EncodeToString(svg))
}
