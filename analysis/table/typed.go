package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"puzzlebook/internal/base/textfile"
)

// maxShared is how many different texts of a column share their memory.
const maxShared = 4096

// fields are one column of a file, as it is written there.
type fields struct {
	name    string
	texts   []string
	literal []bool // for the first texts: it is known to be text
}

func (f *fields) add(text string, literal bool) {
	if literal {
		f.literal = append(append(f.literal, make([]bool, len(f.texts)-len(f.literal))...), true)
	}
	f.texts = append(f.texts, text)
}

func (f *fields) isLiteral(row int) bool { return row < len(f.literal) && f.literal[row] }

// typed makes a table of columns of text. With usualPoint, 1.234 needs no proof to be a little over 1.
func (r Reader) typed(columns []fields, usualPoint bool) *Table {
	columns = slices.DeleteFunc(columns, func(f fields) bool { return f.name == "" && textfile.Used(f.texts) == 0 })
	t := &Table{}
	for _, f := range columns {
		t.Columns = append(t.Columns, f.name)
	}
	t.Columns = distinct(t.Columns)
	asText, err := r.keptAsText(t.Columns)
	if err != nil {
		return failed(err)
	}
	marks, unsure := make([]rune, len(columns)), make([]string, len(columns))
	for i := range columns {
		if !asText[i] && r.Decimal == 0 {
			marks[i], unsure[i] = columns[i].decimalMark()
		}
	}
	ofFile := cmp.Or(marks...)
	if len(columns) > 0 {
		t.Rows = newRows(len(columns[0].texts), len(columns))
	}
	for i := range columns {
		mark := cmp.Or(r.Decimal, marks[i])
		// Among commas, a number with a point has no quotes to show that it came from elsewhere.
		if mark == 0 && (!usualPoint || strings.Contains(unsure[i], ",")) {
			mark = ofFile
		}
		switch {
		case asText[i]:
			columns[i].fillWithText(t.Rows, i)
		case mark == 0 && unsure[i] != "" && !usualPoint:
			return failed(fmt.Errorf("%q in column %q may have decimals or thousands: say which, with table.Reader{Decimal: '.'} or {Decimal: ','}",
				unsure[i], t.Columns[i]))
		default:
			columns[i].fill(t.Rows, i, cmp.Or(mark, '.'))
		}
	}
	return t
}

// decimalMark returns the mark of the first number that allows only one. Failing that, it returns a number that allows both.
func (f *fields) decimalMark() (mark rune, unsure string) {
	for row, text := range f.texts {
		if strings.IndexByte(text, '.') < 0 && strings.IndexByte(text, ',') < 0 || f.isLiteral(row) {
			continue
		}
		switch withPoint, withComma := parseNumber(text, '.') != nil, parseNumber(text, ',') != nil; {
		case withPoint && withComma:
			unsure = cmp.Or(unsure, text)
		case withPoint:
			return '.', ""
		case withComma:
			return ',', ""
		}
	}
	return 0, unsure
}

func (f *fields) fillWithText(rows [][]any, at int) {
	for row, text := range f.texts {
		rows[row][at] = nil
		if text != "" {
			rows[row][at] = unguard(text)
		}
	}
}

// fill reads each cell by itself, and then lets the column as a whole settle the doubtful ones.
func (f *fields) fill(rows [][]any, at int, decimal rune) {
	var wholes, fractions, others, words int
	shared := map[string]any{}
	for row, text := range f.texts {
		if text == "" {
			continue
		}
		var cell any
		if !f.isLiteral(row) {
			if isCode(text) {
				f.fillWithText(rows, at)
				return
			}
			cell = parseValue(text, decimal)
		}
		switch cell.(type) {
		case int:
			wholes++
		case float64:
			fractions++
		case nil:
			cell = share(shared, text)
			if !f.isLiteral(row) && !isNoValue(text) {
				words++
			}
		default:
			others++
		}
		rows[row][at] = cell
	}
	values := wholes + fractions + others
	if values > 0 && (len(shared) > 0 || wholes > 0 && fractions > 0) {
		f.settle(rows, at, words > values, fractions > 0)
	}
}

func (f *fields) settle(rows [][]any, at int, mostlyWords, hasFractions bool) {
	const exactInFloat = 1 << 53
	for row, text := range f.texts {
		cell := &rows[row][at]
		whole, isWhole := (*cell).(int)
		_, isText := (*cell).(string)
		switch {
		case mostlyWords && !isText && exact(*cell) != text:
			*cell = text // such as version 1.10
		case mostlyWords:
		case isText && isNoValue(text) && !f.isLiteral(row):
			*cell = nil
		case isWhole && hasFractions && whole > -exactInFloat && whole < exactInFloat:
			*cell = float64(whole)
		}
	}
}

func share(shared map[string]any, text string) any {
	cell, found := shared[text]
	if !found {
		cell = unguard(text)
		if len(shared) < maxShared {
			shared[text] = cell
		}
	}
	return cell
}
