package report

import (
	"fmt"
	"slices"
	"strings"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/markup"
)

// blocks are the parts of a Markdown file that empty lines set apart.
type blocks []string

func (b *blocks) add(block string) {
	if block != "" {
		*b = append(*b, block)
	}
}

func (b *blocks) heading(level int, title string) {
	if title != "" {
		b.add(strings.Repeat("#", level) + " " + markup.Markdown(title))
	}
}

func (b *blocks) text(paragraphs []string) {
	for _, paragraph := range paragraphs {
		b.add(markup.Paragraph(paragraph))
	}
}

func (b *blocks) code(text string) {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	b.add(fence + "text\n" + strings.TrimRight(text, "\n") + "\n" + fence)
}

func (d *document) markdown() []byte {
	var b blocks
	b.heading(1, d.title())
	b.text(paragraphs(d.Intro))
	for _, c := range d.chapters {
		var items []string
		for _, l := range d.headlines(c) {
			items = append(items, fmt.Sprintf("- [%s](%s)", markup.Markdown(l.text), l.path))
		}
		if items != nil && c.Title != "" {
			b.add("**" + strings.TrimSpace(markup.Markdown(c.Title)) + "**")
		}
		b.add(strings.Join(items, "\n"))
	}
	for _, c := range d.chapters {
		b.heading(2, c.Title)
		b.text(paragraphs(c.Intro))
		var settings []string
		for _, setting := range c.Settings {
			settings = append(settings, fmt.Sprintf("- %s: %s", markup.Paragraph(setting.Name), markup.Markdown(setting.Value)))
		}
		b.add(strings.Join(settings, "\n"))
		for _, s := range c.sections {
			if slices.ContainsFunc(d.headlines(c), func(l link) bool { return l.path == "#"+s.name }) {
				b.add(fmt.Sprintf("<a id=%q></a>", s.name))
			}
			b.section(s)
		}
	}
	if d.Command != "" {
		b.add(repeatText)
		b.code(d.Command)
	}
	return []byte(strings.Join(b, "\n\n") + "\n")
}

func (b *blocks) section(s section) {
	b.heading(3, s.Title)
	b.text(s.Findings)
	if s.Picture != nil {
		b.code(s.Picture.String())
	}
	if s.Chart != nil {
		b.add(fmt.Sprintf("![%s](%s)", markup.Markdown(s.Chart.String()), s.chartPath(chart.SVG)))
	}
	if s.Table != nil && !s.folded() {
		b.add(withHeadings(s.Table).Markdown())
	}
	var links []string
	for _, l := range s.links {
		links = append(links, fmt.Sprintf("[%s](%s)", l.text, l.path))
	}
	b.add(strings.Join(links, " · "))
}
