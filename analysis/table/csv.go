package table

import (
	"bufio"
	"strings"
)

// csvEncoder does its own quoting, as encoding/csv cannot be told to quote the text "12", which must not read back as a number.
type csvEncoder struct {
	out   *bufio.Writer
	bare  bool
	width int
}

func (e *csvEncoder) begin(_ string, names []string, rows [][]any, _ bool) error {
	e.width = len(names)
	// Names are read as text anyway, unless all look like numbers.
	e.write(asCells(names), e.bare || !allNumerals(names))
	for _, row := range rows {
		e.row(row)
	}
	return nil
}

func (e *csvEncoder) row(cells []any) { e.write(cells, e.bare) }

func (e *csvEncoder) write(cells []any, bare bool) {
	for i := range e.width {
		if i > 0 {
			put(e.out, ",")
		}
		cell := cellAt(cells, i)
		text := exact(cell)
		_, isText := cell.(string)
		if isText && (isFormula(text) || !e.bare && needsGuard(text)) {
			text = "'" + text
		}
		if (isText || text == "") && (breaksRow(text, e.width) || !bare && looksTyped(text)) {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		put(e.out, text)
	}
	put(e.out, "\n")
}

func (e *csvEncoder) end() {}

// breaksRow reports whether a row of so many cells would be cut or trimmed wrongly, if text had no quotes.
func breaksRow(text string, width int) bool {
	if width == 1 && (text == "" || strings.ContainsAny(text, ";|\t")) { // an empty line, or what seems several cells
		return true
	}
	return strings.ContainsAny(text, ",\"\r\n") || text != strings.TrimSpace(text)
}

// looksTyped reports whether text would read back as something else, if it had no quotes.
func looksTyped(text string) bool {
	return isNoValue(text) || isTotal(text) || parseValue(text, '.') != nil || parseLoosely(text, '.') != nil
}

// isFormula reports whether a spreadsheet would compute the text. A lone operator is harmless.
func isFormula(text string) bool {
	text = strings.TrimSpace(text)
	return len(text) > 1 && strings.IndexAny(text, "=+-@") == 0
}

// needsGuard reports whether text must follow an apostrophe, which is how a spreadsheet marks text. That is so
// for a formula, and for a number with a comma, which would have quotes too.
func needsGuard(text string) bool {
	text = strings.TrimSpace(strings.TrimLeft(text, "'"))
	return isFormula(text) || strings.Contains(text, ",") && isNumeral(text)
}

func unguard(text string) string {
	if strings.HasPrefix(text, "'") && needsGuard(text) {
		return text[1:]
	}
	return text
}
