package draw

// Pages are laid out here, from estimated widths of text, since a file to print runs no script.
// A browser's fonts may be wider than the estimate. The style sheet then shrinks the board to make up for it.

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/clipperhouse/displaywidth"
)

// The room that A4 and Letter paper both have inside margins of 12 mm, in pixels, with a little to spare.
const (
	paperWidth  = 684
	paperHeight = 945
	lineSpacing = 1.3
)

// Wording is a sheet's own few words. An empty field keeps the English.
type Wording struct{ Name, Task, Key string }

// A Page is a sheet laid out for paper.
type Page struct {
	Figure
	title       string
	width       int // if more than the paper's
	rightToLeft bool
	overflows   bool
}

// A Head is what stands at the top of every kind of sheet.
type Head struct {
	Title   string
	Number  int // in a set, or 0
	Answers bool
	Wording Wording
}

func (h Head) title() string {
	title := h.Title
	if h.Number > 0 {
		title = strings.TrimSpace(title + " #" + strconv.Itoa(h.Number))
	}
	if h.Answers {
		title += ": " + cmp.Or(h.Wording.Key, "answer key")
	}
	return title
}

// task returns the instruction for n words or puzzles.
func (h Head) task(n int, english string) string {
	return cmp.Or(strings.ReplaceAll(h.Wording.Task, "{n}", strconv.Itoa(n)), english)
}

// onPaper returns the line for a name and the title, and their height. A long title gets smaller type.
func (h Head) onPaper() (f Figure, height int) {
	const bold, margins, nameHeight = 1.1, 12, 30
	size := 26
	for size > 14 && lineCount(h.title(), bold*float64(size), paperWidth) > 1+(26-size)/6 {
		size -= 2
	}
	f = Figure{styled("h1", fmt.Sprintf("font-size:%dpx", size), isolated(h.title())), h.title()}
	height = textHeight(lineCount(h.title(), bold*float64(size), paperWidth), size) + margins
	if !h.Answers {
		f.HTML = `<p class="name">` + isolated(cmp.Or(h.Wording.Name, "Name")) + "</p>" + f.HTML
		height += nameHeight
	}
	return f, height
}

// isolated is text that keeps its own direction, as English does on a Hebrew sheet.
func isolated(text string) string { return "<bdi>" + escape(text) + "</bdi>" }

func textHeight(lines, size int) int { return int(math.Ceil(float64(lines*size) * lineSpacing)) }

// textWidth estimates the width of text in Arial, a little on the wide side.
func textWidth(text string, size float64) float64 {
	ems := 0.0
	for _, r := range text {
		switch {
		case strings.ContainsRune(" fijlrtI.,:;'!()-/", r):
			ems += .32
		case strings.ContainsRune("mwMW@", r) || displaywidth.Rune(r) > 1:
			ems++
		case unicode.IsUpper(r):
			ems += .74
		case r <= unicode.MaxLatin1:
			ems += .57
		case !unicode.Is(unicode.Mn, r):
			ems += .66
		}
	}
	return ems * size
}

// lineCount estimates how many lines text takes when it wraps at spaces, and inside a word only if it must.
func lineCount(text string, size, room float64) int {
	lines, used := 1, 0.0
	for word := range strings.FieldsSeq(text) {
		width := textWidth(word, size)
		if used > 0 && used+width > room {
			lines, used = lines+1, 0
		}
		broken := math.Floor(width / room)
		lines += int(broken)
		used += width - broken*room + textWidth(" ", size)
	}
	return lines
}

// Document joins pages into a whole HTML document, which needs no other file.
func Document(pages []Page) Figure {
	var body strings.Builder
	var texts []string
	for _, p := range pages {
		class := "page single"
		if p.overflows {
			class = "page"
		}
		fmt.Fprintf(&body, "<div class=%q dir=%q style=\"width:%dpx\">%s</div>\n", class, p.direction(), max(p.width, paperWidth), p.HTML)
		texts = append(texts, p.Text)
	}
	first := Page{}
	if len(pages) > 0 {
		first = pages[0]
	}
	framed := Frame("sheet", Figure{HTML: body.String()})
	return Figure{fmt.Sprintf(document, first.direction(), escape(first.title), paperHeight, framed.HTML), strings.Join(texts, "\n\n")}
}

func (p Page) direction() string {
	if p.rightToLeft {
		return "rtl"
	}
	return "ltr"
}

const document = `<!DOCTYPE html>
<html dir="%s">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<title>%s</title>
<style>
@page { margin: 12mm }
body { margin: 0; color: #000; background: #fff; -webkit-print-color-adjust: exact }
.page { margin: 24px auto 64px; font: 14px/1.3 Arial, Helvetica, "Liberation Sans", sans-serif; overflow-wrap: anywhere }
.page + .page { break-before: page }
.single { display: flex; flex-direction: column; max-height: %dpx }
.single > * { flex: none }
h1 { text-align: center; margin: 8px 0 4px }
.name { margin: 8px 0 0; margin-inline-start: auto; min-width: 280px; width: fit-content; border-bottom: 1px solid #000 }
.board div { overflow: visible !important }
.pb-grid { margin: 0 auto !important; white-space: nowrap }
.pb-grid tr:first-child td, .pb-grid td:first-child { font-size: min(11px, .72em) !important }
@supports (height: round(down, 1cqh, 1px)) {
  .single .board { flex: 0 1 calc(var(--rows) * var(--side)); min-height: 0; container-type: size }
  .single .pb-grid { --fit: round(down, min(var(--side), (100cqh + .5px) / var(--rows)), 1px) }
  .single .pb-grid { width: calc(var(--columns) * var(--fit)) !important; font-size: calc(var(--fit) * .52 + 3px) !important }
  .single .pb-grid tr { height: var(--fit) !important }
}
@media print { .page { margin: 0 auto } .pb-board { margin: 0 !important } }
</style>
</head>
<body>
%s
</body>
</html>
`
