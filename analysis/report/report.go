// Package report writes findings, charts and tables as a folder that reads without any other program.
package report

import (
	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/table"
)

// A Report is chapters under a title.
type Report struct {
	Title string
	// Intro is plain text, as is all text in a report. An empty line starts a paragraph.
	Intro string
	// Command, if it is set, is shown as the way to make the report again.
	Command  string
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
type Study interface {
	Findings() []string
	Chart() *chart.Chart
	Table() *table.Table
}

// SectionOf returns a section with a study's findings, chart and table.
func SectionOf(title string, study Study) Section {
	if study == nil {
		return Section{Title: title}
	}
	return Section{Title: title, Findings: study.Findings(), Chart: study.Chart(), Table: study.Table()}
}
