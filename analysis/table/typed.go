package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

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
	var filling sync.WaitGroup
	defer filling.Wait()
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
			const open = "%q in column %q may have decimals or thousands: say which, with table.Reader{Decimal: '.'} or {Decimal: ','}"
			return failed(fmt.Errorf(open, unsure[i], t.Columns[i]))
		default:
			filling.Go(func() { columns[i].fill(t.Rows, i, cmp.Or(mark, '.')) })
		}
	}
	return t
}

// decimalMark returns the mark of the first number that allows only one. Failing that, it returns a number that allows both.
func (f *fields) decimalMark() (mark rune, unsure string) {
	for row, text := range f.texts {
		if !hasMark(text) || f.isLiteral(row) {
			continue
		}
		switch withPoint, withComma := parseLoosely(text, '.') != nil, parseLoosely(text, ',') != nil; {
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

// hasMark is much quicker than strings.ContainsAny on a short text.
func hasMark(text string) bool {
	for i := range len(text) {
		if text[i] == '.' || text[i] == ',' {
			return true
		}
	}
	return false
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
	var values, words int
	var hasWholes, hasFractions bool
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
			values, hasWholes = values+1, true
		case float64:
			values, hasFractions = values+1, true
		case nil:
			cell = share(shared, text)
			if !f.isLiteral(row) && !isNoValue(text) {
				words++
			}
		default:
			values++
		}
		rows[row][at] = cell
	}
	if values > 0 && len(shared) > 0 {
		f.settle(rows, at, decimal, words > values)
	}
	if hasWholes && hasFractions && words <= values {
		unifyNumbers(rows, at)
	}
}

// settle goes through a column that has both text and values.
func (f *fields) settle(rows [][]any, at int, decimal rune, mostlyWords bool) {
	for row, text := range f.texts {
		cell := &rows[row][at]
		_, isText := (*cell).(string)
		switch {
		case mostlyWords && !isText && exact(*cell) != text:
			*cell = text // such as version 1.10
		case mostlyWords || !isText || f.isLiteral(row):
		case isNoValue(text):
			*cell = nil
		default:
			*cell = cmp.Or(parseLoosely(text, decimal), *cell)
		}
	}
}

// unifyNumbers makes 7 a float in a column that also has 7.5.
func unifyNumbers(rows [][]any, at int) {
	const exactInFloat = 1 << 53
	for _, row := range rows {
		if whole, isWhole := row[at].(int); isWhole && whole > -exactInFloat && whole < exactInFloat {
			row[at] = float64(whole)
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
