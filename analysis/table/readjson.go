package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

var errNoObjects = errors.New(`a table in JSON is a list of objects, as in [{"seed": 63, "words": 60}]`)

// readJSON takes a list of objects, or objects one after another. The columns come in the order of their first use.
func (r Reader) readJSON(text string) *Table {
	decoder := json.NewDecoder(strings.NewReader(text))
	objects := objectReader{decoder: decoder, places: map[string]int{}}
	if err := objects.readAll(); err != nil {
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			err = errors.New("the JSON ends too soon")
		}
		return failed(fmt.Errorf("line %d: %w", 1+strings.Count(text[:decoder.InputOffset()], "\n"), err))
	}
	t := &objects.table
	asText, err := r.keptAsText(t.Columns)
	if err != nil {
		return failed(err)
	}
	t.Rows = newRows(objects.rows, len(t.Columns))
	for _, c := range objects.cells {
		t.Rows[c.row][c.column] = c.value
	}
	for at := range t.Columns {
		hasFractions := slices.ContainsFunc(t.Rows, func(row []any) bool {
			_, is := row[at].(float64)
			return is
		})
		switch {
		case asText[at]:
			for _, row := range t.Rows {
				if row[at] != nil {
					row[at] = exact(row[at])
				}
			}
		case hasFractions:
			unifyNumbers(t.Rows, at, false)
		case r.Dates != 0 || !slices.ContainsFunc(t.Rows, func(row []any) bool { return !mayBeJSONDate(row[at]) }):
			makeDates(t.Rows, at, r.Dates)
		}
	}
	return t
}

// mayBeJSONDate leaves alone the strings that only a spreadsheet would take for a date, or for a missing one.
func mayBeJSONDate(cell any) bool {
	text, _ := cell.(string)
	_, isISO := parseISO(text)
	return isISO || cell == nil
}

// An objectReader lists the cells, and makes no rows until it knows that they are within the limits.
type objectReader struct {
	decoder *json.Decoder
	table   Table
	rows    int
	cells   []placedCell
	places  map[string]int
	lastRow []int // by column: the last that had it, counted from 1
	plain   bool  // a value has been neither a list nor an object
}

type placedCell struct {
	row, column int32
	value       any
}

func (o *objectReader) readAll() error {
	first, err := o.decoder.Token()
	switch {
	case err != nil:
		return err
	case first == json.Delim('{'):
		err = o.readRow()
	case first != json.Delim('['):
		return errNoObjects
	}
	for err == nil && o.decoder.More() {
		err = o.readObject()
	}
	if err == nil && first == json.Delim('[') {
		_, err = o.decoder.Token()
	}
	if err != nil {
		return err
	}
	if _, err := o.decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("there is more after the end of the JSON")
	}
	// A table by columns, as pandas writes one, or a list under a key, would pass for one row of text.
	if first == json.Delim('{') && o.rows == 1 && !o.plain {
		return fmt.Errorf("this object holds only lists or objects: %w", errNoObjects)
	}
	return nil
}

func (o *objectReader) readObject() error {
	if token, err := o.decoder.Token(); err != nil {
		return err
	} else if token != json.Delim('{') {
		return errNoObjects
	}
	return o.readRow()
}

// readRow reads an object from after its opening brace.
func (o *objectReader) readRow() error {
	o.rows++
	for o.decoder.More() {
		key, err := o.decoder.Token()
		if err != nil {
			return err
		}
		var value json.RawMessage
		if err := o.decoder.Decode(&value); err != nil {
			return err
		}
		name := fmt.Sprint(key)
		at, known := o.places[name]
		if !known {
			at, o.places[name] = len(o.lastRow), len(o.lastRow)
			o.table.Columns, o.lastRow = append(o.table.Columns, name), append(o.lastRow, 0)
		}
		if o.lastRow[at] == o.rows {
			return fmt.Errorf("an object has the key %q twice", name)
		} else if len(o.lastRow) > maxColumns {
			break
		}
		o.lastRow[at], o.cells = o.rows, append(o.cells, placedCell{int32(o.rows - 1), int32(at), jsonCell(value)})
		o.plain = o.plain || value[0] != '[' && value[0] != '{'
	}
	if err := checkSize(o.rows, len(o.lastRow)); err != nil {
		return err
	}
	_, err := o.decoder.Token()
	return err
}

// jsonCell keeps a list or an object as its text. The decoder has checked the value, so nothing here can fail.
func jsonCell(value json.RawMessage) any {
	switch value[0] {
	case 'n':
		return nil
	case '"':
		var text string
		_ = json.Unmarshal(value, &text)
		return text
	}
	if cell := parseValue(string(value), '.'); cell != nil {
		return cell
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, value)
	return compact.String()
}
