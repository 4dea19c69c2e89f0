package report

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"puzzlebook/analysis/internal/markup"
	"puzzlebook/analysis/table"
)

// What fits across a phone's screen of 390 pixels.
const (
	phoneWidth      = 274 // in points
	phonePixels     = 360
	phoneCharacters = 46
)

// fitsPhone reports whether the columns can stand side by side, with their headings wrapped.
func fitsPhone(t *table.Table) bool {
	probe := &table.Table{Rows: t.Rows}
	for _, heading := range t.Columns {
		words := strings.Split(heading, " ")
		probe.Columns = append(probe.Columns, slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) }))
	}
	_, rest, _ := strings.Cut(probe.String(), "\n")
	rule, _, _ := strings.Cut(rest, "\n")
	return len(rule) <= phoneCharacters
}

var fixedWidth = regexp.MustCompile(`[;"]width:(\d+)px`)

// picture lets a phone shrink a board until its widest part fits, though not past reading.
func (p *page) picture(html string) {
	zoom := 0.85
	for _, match := range fixedWidth.FindAllStringSubmatch(html, -1) {
		if pixels, err := strconv.Atoi(match[1]); err == nil && pixels > 0 {
			zoom = max(min(zoom, float64(phonePixels)/float64(pixels)), 0.3)
		}
	}
	fmt.Fprintf(p, `<div class="picture" style="--phone-zoom:%.2f">%s</div>`+"\n", zoom, html)
}

// table has a phone show each row of a wide table as a card, with a heading on each cell.
func (p *page) table(section string, t *table.Table) {
	class := "table"
	if !fitsPhone(t) {
		class += " cards"
		p.WriteString("<style>")
		for i, heading := range t.Columns {
			fmt.Fprintf(p, `[id="%s"] td:nth-child(%d){--heading:"%s"}`, section, i+1, cssText(heading))
		}
		p.WriteString("</style>\n")
	}
	// The style sheet aligns the cells, which halves the size of a long table.
	html := strings.NewReplacer(` style="text-align:right"`, "", ` style="text-align:left"`, ` class="text"`).Replace(t.HTML())
	fmt.Fprintf(p, "<div class=%q>%s</div>\n", class, html)
}

// cssText escapes all but letters, digits and spaces.
func cssText(text string) string {
	var b strings.Builder
	for _, r := range markup.Line(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == ' ' {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, `\%x `, r)
		}
	}
	return b.String()
}
