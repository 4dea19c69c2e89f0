// Package report writes findings, charts and tables as a folder that reads without any other program.
package report

import (
	"context"
	"errors"
	"reflect"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/table"
)

// A Report is chapters under a title.
type Report struct {
	Title string
	// Intro is plain text, as is all text in a report. An empty line starts a paragraph.
	Intro string
	// Command, if it is set, is shown at the end, as the way to make the report again.
	Command string
	// Formats are those that each chart is saved in, besides SVG.
	Formats  []chart.Format
	Chapters []Chapter
}

// A Chapter is the sections on one subject.
type Chapter struct {
	Title string
	Intro string
	// Settings record what it takes to repeat the work, such as seeds, rules and dictionary.
	Settings []Setting
	Sections []Section
}

// A Setting is one choice that the results depend on.
type Setting struct{ Name, Value string }

// A Section is findings beside what shows them. Any part may be left out.
type Section struct {
	Title string
	// Headline, if it is set, is one of the main findings with which the report opens. In a
	// report of four sections or more where none has one, each section's first finding serves.
	Headline string
	// Findings are whole sentences. The first is the main one.
	Findings []string
	Picture  Picture
	Chart    *chart.Chart
	Table    *table.Table
}

// A Picture is a drawing, such as package board makes. Its HTML is trusted.
type Picture interface {
	HTML() string
	String() string
}

// A Study is a result that can fill a section, as those of wordcounts, solvability and straights can.
// Its chart and its table may be nil.
type Study interface {
	Findings() []string
	Chart() *chart.Chart
	Table() *table.Table
}

// StandardIntro is the Intro of the report that the command writes, for one made of the studies' chapters.
const StandardIntro = "Each finding leads to its chart and data, where figures from samples have 95% intervals."

// New returns a report of one untitled chapter.
func New(title string, sections ...Section) *Report {
	return &Report{Title: title, Chapters: []Chapter{{Sections: sections}}}
}

// Save writes index.html, which needs no other file, and report.md. Charts go
// in the subfolder charts, and whole tables in data, as CSV. The same report
// always gives the same bytes.
//
// An earlier report in the folder is replaced, or on an error is left whole.
// Other files are never changed: one that is in the way is an error.
//
// A long table under a chart or a picture is folded away, and is not printed. It opens to
// every row, or past 20,000 to the first and the last.
func (r *Report) Save(dir string) error { return r.SaveContext(context.Background(), dir) }

// SaveContext is Save for work that can be cancelled.
func (r *Report) SaveContext(ctx context.Context, dir string) error {
	if r == nil {
		return errors.New("the report is nil")
	}
	if dir == "" {
		return errors.New("the report's folder has no name")
	}
	doc, err := compose(ctx, r)
	if err != nil {
		return err
	}
	return publish(ctx, dir, doc.files())
}

// SectionOf returns a section with a study's findings, chart and table.
func SectionOf(title string, study Study) Section {
	if v := reflect.ValueOf(study); !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		return Section{Title: title}
	}
	return Section{Title: title, Findings: study.Findings(), Chart: study.Chart(), Table: study.Table()}
}
