// Package readable prepares a table for people who will not work on it: words for its columns, and a fold if it is long.
package readable

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
)

// openRows is the most rows of a table that stand open under a chart or a picture.
const openRows = 12

// Heading returns the words for a column: the table's own, or else "Mean moves" for mean_moves.
func Heading(t *table.Table, column string) string {
	if words := t.Headings[column]; words != "" {
		return words
	}
	if strings.ContainsFunc(column, func(r rune) bool { return unicode.IsUpper(r) || unicode.IsSpace(r) }) || column == "" {
		return column // a person wrote it
	}
	first, size := utf8.DecodeRuneInString(column)
	return string(unicode.ToUpper(first)) + strings.ReplaceAll(column[size:], "_", " ")
}

// Worded returns the table under its headings.
func Worded(t *table.Table) *table.Table {
	worded := *t
	worded.Columns = nil
	for _, column := range t.Columns {
		worded.Columns = append(worded.Columns, Heading(t, column))
	}
	return &worded
}

// Long reports whether a table is folded away when it stands under a chart or a picture.
func Long(t *table.Table) bool { return len(t.Rows) > openRows }

// Unfolded returns what a fold holds, and a label that says so. That is every row, unless there are more than most.
func Unfolded(t *table.Table, most int) (label string, shown *table.Table) {
	whole := *t
	if len(t.Rows) <= most {
		whole.MaxRows = -1
		return "Table of " + number.Of(len(t.Rows), "row"), &whole
	}
	whole.MaxRows = 90
	return fmt.Sprintf("The first 60 and the last 30 of %s", number.Of(len(t.Rows), "row")), &whole
}
