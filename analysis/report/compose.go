package report

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/markup"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
	"puzzlebook/internal/textfile"
)

const (
	htmlName     = "index.html"
	markdownName = "report.md"
	chartsFolder = "charts"
	dataFolder   = "data"
	repeatText   = "To make this report again:"
	maxName      = 60
	// reportRows is the most rows that a folded table brings into the page.
	reportRows = 20_000
)

// A document is a report with its charts drawn and its files named.
type document struct {
	*Report
	chapters []chapter
	assets   map[string][]byte // by their paths in the folder
	taken    map[string]bool
}

type chapter struct {
	Chapter
	name     string
	sections []section
}

type section struct {
	Section
	name  string // its anchor, and the stem of its files
	links []link
	// The chart as HTML, and laid out again for a phone, where shrinking it would leave its text too small.
	wide, narrow []byte
}

type link struct{ text, path string }

func (s section) chartPath(format chart.Format) string {
	return chartsFolder + "/" + s.name + "." + string(format)
}

func (s Section) folded() bool {
	return (s.Chart != nil || s.Picture != nil) && len(s.Table.Rows) > openRows
}

func compose(ctx context.Context, r *Report) (*document, error) {
	doc := &document{Report: r, assets: map[string][]byte{}, taken: map[string]bool{}}
	for _, c := range r.Chapters {
		composed := chapter{Chapter: c, name: doc.uniqueName(c.Title, "chapter")}
		for _, s := range c.Sections {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			next := section{Section: s, name: doc.uniqueName(c.Title+" "+s.Title, "section")}
			if err := doc.addAssets(&next); err != nil {
				return nil, fmt.Errorf("section %q: %w", s.Title, err)
			}
			composed.sections = append(composed.sections, next)
		}
		doc.chapters = append(doc.chapters, composed)
	}
	return doc, nil
}

func (d *document) addAssets(s *section) error {
	if s.Chart != nil {
		for _, format := range slices.Concat([]chart.Format{chart.SVG}, d.Formats) {
			if d.assets[s.chartPath(format)] != nil {
				continue
			}
			var drawn bytes.Buffer
			if err := s.Chart.Write(&drawn, format); err != nil {
				return err
			}
			d.assets[s.chartPath(format)] = drawn.Bytes()
			s.links = append(s.links, link{"chart as " + strings.ToUpper(string(format)), s.chartPath(format)})
		}
	}
	if s.Chart != nil {
		var wide, narrow bytes.Buffer
		err := s.Chart.Write(&wide, chart.HTML)
		if forPhone := *s.Chart; err == nil && (forPhone.Width == 0 || forPhone.Width > phoneWidth) {
			forPhone.Width = phoneWidth
			err = forPhone.Write(&narrow, chart.HTML)
		}
		if err != nil {
			return err
		}
		s.wide, s.narrow = wide.Bytes(), narrow.Bytes()
	}
	if s.Table != nil {
		var csv bytes.Buffer
		if err := s.Table.Write(&csv, table.CSV); err != nil {
			return err
		}
		path := dataFolder + "/" + s.name + ".csv"
		d.assets[path] = textfile.ForExcel(csv.Bytes())
		s.links = append(s.links, link{number.Of(len(s.Table.Rows), "row") + " as CSV", path})
	}
	return nil
}

// uniqueName turns a title into a name that is safe in any file system and in a link.
func (d *document) uniqueName(title, fallback string) string {
	words := strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsMark(r), r == '\'', r == '’':
			return -1
		case r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFD.String(title)))
	stem := cmp.Or(strings.Join(words, "-"), fallback)
	stem = stem[:min(len(stem), maxName)]
	name := stem
	for n := 2; d.taken[name]; n++ {
		name = fmt.Sprint(stem, "-", n)
	}
	d.taken[name] = true
	return name
}

// isLong reports whether the report needs contents and a summary.
func (d *document) isLong() bool {
	return len(d.chapters) > 1 || len(d.chapters) == 1 && len(d.chapters[0].sections) >= 4
}

// headlines returns a chapter's main findings, each with its section's anchor.
func (d *document) headlines(c chapter) (links []link) {
	chosen := slices.ContainsFunc(d.Chapters, func(c Chapter) bool {
		return slices.ContainsFunc(c.Sections, func(s Section) bool { return s.Headline != "" })
	})
	for _, s := range c.sections {
		switch {
		case s.Headline != "":
			links = append(links, link{s.Headline, "#" + s.name})
		case !chosen && d.isLong() && len(s.Findings) > 0:
			links = append(links, link{s.Findings[0], "#" + s.name})
		}
	}
	return links
}

func (d *document) title() string { return cmp.Or(d.Title, "Report") }

func (d *document) files() map[string][]byte {
	files := maps.Clone(d.assets)
	files[markdownName] = d.markdown()
	files[htmlName] = d.html(slices.Sorted(maps.Keys(files)))
	return files
}

func paragraphs(text string) []string {
	all := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n\n")
	return slices.DeleteFunc(all, func(p string) bool { return strings.TrimSpace(p) == "" })
}

// openRows is the most rows of a table that stand open under a chart or a picture.
const openRows = 12

// withHeadings returns the table under its headings.
func withHeadings(t *table.Table) *table.Table {
	worded := *t
	worded.Columns = nil
	for _, column := range t.Columns {
		worded.Columns = append(worded.Columns, markup.Heading(t.Headings, column))
	}
	return &worded
}

// unfolded returns what a fold holds, and a label that says so. That is every row, unless there are more than most.
func unfolded(t *table.Table, most int) (label string, shown *table.Table) {
	whole := *t
	if len(t.Rows) <= most {
		whole.MaxRows = -1
		return "Table of " + number.Of(len(t.Rows), "row"), &whole
	}
	whole.MaxRows = 90
	return fmt.Sprintf("The first 60 and the last 30 of %s", number.Of(len(t.Rows), "row")), &whole
}
