package report

import (
	"bytes"
	_ "embed"
	"fmt"
	"regexp"
	"strings"

	"puzzlebook/analysis/internal/markup"
)

//go:embed style.css
var styleSheet string

// manifestTag lists a report's other files, so that the next report knows which it may replace.
const manifestTag = `<meta name="puzzlebook-files" content="`

// A page escapes each value that is put on it.
type page struct{ bytes.Buffer }

func (p *page) put(format string, texts ...string) {
	escaped := make([]any, len(texts))
	for i, text := range texts {
		escaped[i] = markup.HTML(text)
	}
	fmt.Fprintf(p, format+"\n", escaped...)
}

func (p *page) paragraphs(texts []string) {
	for _, text := range texts {
		p.put("<p>%s</p>", text)
	}
}

func (d *document) html(others []string) []byte {
	var p page
	p.put(`<!DOCTYPE html>` + "\n" + `<html lang="en">` + "\n<head>\n" + `<meta charset="utf-8">`)
	p.put(`<meta name="viewport" content="width=device-width, initial-scale=1">`)
	p.put(manifestTag+`%s">`, strings.Join(others, " "))
	p.put("<title>%s</title>", d.title())
	p.WriteString("<style>\n" + styleSheet + "</style>\n</head>\n<body>\n<header>\n")
	p.put("<h1>%s</h1>", d.title())
	p.paragraphs(paragraphs(d.Intro))
	d.summary(&p)
	p.put("</header>")
	d.contents(&p)
	p.put("<main>")
	for _, c := range d.chapters {
		d.htmlChapter(&p, c)
	}
	p.put("</main>")
	if d.Command != "" {
		p.put("<footer>"+repeatText+" <code>%s</code></footer>", d.Command)
	}
	p.put("</body>\n</html>")
	return p.Bytes()
}

// figures matches the numbers in a sentence, but not those in a name such as 4×4 or search:4.
var figures = regexp.MustCompile(`(^|\s)(\d+(?:[.,]\d+)*%?)([.,:;]?(?:\s|$))`)

// summary lists each chapter's main findings, beside the paragraph that says what it is about.
func (d *document) summary(p *page) {
	for _, c := range d.chapters {
		headlines := d.headlines(c)
		if len(headlines) == 0 {
			continue
		}
		p.put(`<div class="summary">`)
		if c.Title != "" {
			p.put("<div><h2>%s</h2>", c.Title)
			intro := paragraphs(c.Intro)
			p.paragraphs(intro[:min(len(intro), 1)])
			p.put("</div>")
		}
		p.put("<ul>")
		for _, l := range headlines {
			fmt.Fprintf(p, `<li><a href="%s">%s</a></li>`+"\n", l.path, figures.ReplaceAllString(markup.HTML(l.text), "$1<b>$2</b>$3"))
		}
		p.put("</ul>\n</div>")
	}
}

func (d *document) contents(p *page) {
	if !d.isLong() {
		return
	}
	p.put(`<nav aria-label="Contents">`)
	for _, c := range d.chapters {
		p.put("<div>")
		if c.Title != "" {
			p.put(`<a href="#%s"><b>%s</b></a>`, c.name, c.Title)
		}
		for _, s := range c.sections {
			if s.Title != "" {
				p.put(`<a href="#%s">%s</a>`, s.name, s.Title)
			}
		}
		p.put("</div>")
	}
	p.put("</nav>")
}

func (d *document) htmlChapter(p *page, c chapter) {
	p.put(`<article id="%s">`, c.name)
	if c.Title != "" {
		p.put("<h2>%s</h2>", c.Title)
	}
	p.paragraphs(paragraphs(c.Intro))
	if len(c.Settings) > 0 {
		p.put("<dl>")
		for _, setting := range c.Settings {
			p.put("<dt>%s</dt><dd>%s</dd>", setting.Name, setting.Value)
		}
		p.put("</dl>")
	}
	for _, s := range c.sections {
		d.htmlSection(p, s)
	}
	p.put("</article>")
}

func (d *document) htmlSection(p *page, s section) {
	p.put(`<section id="%s">`+"\n"+`<div class="lead">`+"\n"+`<div class="findings">`, s.name)
	if s.Title != "" {
		p.put("<h3>%s</h3>", s.Title)
	}
	p.paragraphs(s.Findings)
	p.put("</div>\n<figure>")
	if s.Picture != nil {
		p.picture(s.Picture.HTML())
	}
	if s.narrow != nil {
		fmt.Fprintf(p, `<div class="wide">%s</div>`+"\n"+`<div class="narrow">%s</div>`+"\n", s.wide, s.narrow)
	} else {
		p.Write(s.wide)
	}
	p.put("</figure>\n</div>")
	switch {
	case s.Table == nil:
	case s.folded():
		label, whole := unfolded(withHeadings(s.Table), reportRows)
		p.put("<details><summary>%s</summary>", label)
		p.table(s.name, whole)
		p.put("</details>")
	default:
		p.table(s.name, withHeadings(s.Table))
	}
	if len(s.links) > 0 {
		p.put(`<p class="files">`)
		for _, l := range s.links {
			p.put(`<a href="%s">%s</a>`, l.path, l.text)
		}
		p.put("</p>")
	}
	p.put("</section>")
}
