package table

import (
	"bufio"
	"strings"
)

// csvEncoder does its own quoting, as encoding/csv cannot be told to quote the text "12", which must not read back as a number.
type csvEncoder struct {
	out   *bufio.Writer
	width int
}

func (e *csvEncoder) begin(_ string, names []string, rows [][]any, _ bool) error {
	e.width = len(names)
	e.row(asCells(names))
	for _, row := range rows {
		e.row(row)
	}
	return nil
}

func (e *csvEncoder) row(cells []any) {
	for i := range e.width {
		if i > 0 {
			put(e.out, ",")
		}
		cell := cellAt(cells, i)
		text := exact(cell)
		_, isText := cell.(string)
		if isText && needsGuard(text) {
			text = "'" + text
		}
		if (isText || text == "") && needsQuotes(text, e.width) {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		put(e.out, text)
	}
	put(e.out, "\n")
}

func (e *csvEncoder) end() {}

// needsQuotes reports whether text would read back as something else without them, in a row of so many cells.
func needsQuotes(text string, width int) bool {
	if width == 1 && (text == "" || strings.ContainsAny(text, ";|\t")) { // an empty line, or what seems several cells
		return true
	}
	if strings.ContainsAny(text, ",\"\r\n") || text != strings.TrimSpace(text) {
		return true
	}
	return isNoValue(text) || isTotal(text) || parseValue(text, '.') != nil || parseLoosely(text, '.') != nil
}

// needsGuard reports whether text must follow an apostrophe, which is how a spreadsheet marks text. That is so
// for a formula, though not for a lone operator, and for a number with a comma, which would have quotes too.
func needsGuard(text string) bool {
	text = strings.TrimSpace(strings.TrimLeft(text, "'"))
	return len(text) > 1 && strings.IndexAny(text, "=+-@") == 0 || strings.Contains(text, ",") && isNumeral(text)
}

func unguard(text string) string {
	if strings.HasPrefix(text, "'") && needsGuard(text) {
		return text[1:]
	}
	return text
}
