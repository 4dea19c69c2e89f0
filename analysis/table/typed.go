package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// maxShared is how many different texts of a column share their memory.
const maxShared = 4096

// fields are one column of a file, as it is written there. They lie end to
// end in one string, which the garbage collector does not have to look into.
type fields struct {
	name    string
	joined  *strings.Builder
	ends    []uint32
	literal []bool // for the first texts: it is known to be text
}

func newFields(name string, rows int) fields {
	return fields{name: name, joined: new(strings.Builder), ends: make([]uint32, 0, rows)}
}

func (f *fields) add(text string, literal bool) {
	const sampled = 1000
	if literal {
		f.literal = append(append(f.literal, make([]bool, len(f.ends)-len(f.literal))...), true)
	}
	if len(f.ends) == sampled { // enough to guess the room that the rest will take
		f.joined.Grow(min(cap(f.ends)*(f.joined.Len()/sampled+1), maxFileBytes/16))
	}
	f.joined.WriteString(text)
	f.ends = append(f.ends, uint32(f.joined.Len()))
}

// texts gives each with its row.
func (f *fields) texts(yield func(row int, text string) bool) {
	joined, start := f.joined.String(), uint32(0)
	for row, end := range f.ends {
		if !yield(row, joined[start:end]) {
			return
		}
		start = end
	}
}

// last returns the last text, of at least two.
func (f *fields) last() string { return f.joined.String()[f.ends[len(f.ends)-2]:] }

func (f *fields) isLiteral(row int) bool { return row < len(f.literal) && f.literal[row] }

// typed makes a table of columns of text. With usualPoint, 1.234 needs no proof to be a little over 1.
func (r Reader) typed(columns []fields, usualPoint bool) *Table {
	columns = slices.DeleteFunc(columns, func(f fields) bool { return f.name == "" && f.joined.Len() == 0 })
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
		t.Rows = newRows(len(columns[0].ends), len(columns))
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
		case asText[i] || mixesCurrencies(columns[i].joined.String()):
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
	if joined := f.joined.String(); !strings.Contains(joined, ".") && !strings.Contains(joined, ",") {
		return 0, ""
	}
	for row, text := range f.texts {
		if !strings.ContainsAny(text, ".,") || f.isLiteral(row) {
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

func (f *fields) fillWithText(rows [][]any, at int) {
	for row, text := range f.texts {
		rows[row][at] = nil
		if text != "" || f.isLiteral(row) {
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
		if text == "" && !f.isLiteral(row) {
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
