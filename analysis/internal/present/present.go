// Package present holds what the studies have in common in showing themselves.
package present

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"puzzlebook/analysis/report"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
)

// Text returns the findings, one on a line, and the table.
func Text(s report.Study) string {
	return report.Section{Findings: s.Findings(), Table: s.Table()}.String()
}

// Bundle returns the study as a notebook shows it.
func Bundle(s report.Study) (map[string][]byte, error) { return report.SectionOf("", s).MIMEBundle() }

// Main returns a study's section, with its chart's title among the report's main findings.
func Main(title string, s report.Study) report.Section {
	section := report.SectionOf(title, s)
	section.Headline = section.Chart.Title
	return section
}

// Title makes a chart's title of a finding.
func Title(finding string) string { return strings.TrimSuffix(finding, ".") }

// Table returns an empty table, with headings for the columns that are among the words. All studies call an interval low and high.
func Table(words map[string]string, columns ...string) *table.Table {
	t := table.New(columns...)
	t.Headings = map[string]string{}
	for _, column := range columns {
		if heading := cmp.Or(words[column], intervalWords[column]); heading != "" {
			t.Headings[column] = heading
		}
	}
	return t
}

var intervalWords = map[string]string{"low": "95% interval from", "high": "95% interval to"}

// Leaders returns every item that no other beats, so that a finding does not call a tie a win.
func Leaders[T any](items []T, order func(a, b T) int) []T {
	if len(items) == 0 {
		return nil
	}
	best := slices.MaxFunc(items, order)
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return order(item, best) != 0 })
}

// Few lists the names of the first items, and counts the rest.
func Few[T any](items []T, name func(T) string) string {
	const shown = 4
	var names []string
	for i, item := range items {
		if i == shown && len(items) > shown+1 {
			names = append(names, number.Count(len(items)-shown)+" others")
			break
		}
		names = append(names, name(item))
	}
	return number.List(names)
}

// Labelled names a study's progress bar, unless the caller's options do.
func Labelled(label string, options []sweep.Option) []sweep.Option {
	return append([]sweep.Option{sweep.Label(label)}, options...)
}

// Map returns what f gives for each item.
func Map[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// Cause returns a sweep's error without the item's number, for a fault that every item has alike.
func Cause(err error) error {
	if failed, ok := errors.AsType[*sweep.ItemError](err); ok {
		return failed.Err
	}
	return err
}
