package table

import (
	"bufio"
	"slices"
	"strings"
)

// csvEncoder does its own quoting, as encoding/csv cannot be told to quote empty text, or a semicolon that would pass for the separator.
type csvEncoder struct {
	out   *bufio.Writer
	bare  bool
	width int

	// These are for [Table.savedCSV].
	saved   bool
	exact   bool
	guarded []bool // by column
}

func (e *csvEncoder) begin(_ string, names []string, rows [][]any, _ bool) error {
	e.width = len(names)
	// Names are read as text anyway, unless all look like numbers.
	numerals, guarded := !e.bare && allNumerals(names), e.guarded
	e.guarded = nil
	e.write(asCells(names), func(name string) bool {
		return e.exact || (!e.bare || e.width == 1) && holdsOtherSeparator(name) || numerals && looksTyped(name)
	})
	e.guarded = guarded
	for _, row := range rows {
		e.row(row)
	}
	return nil
}

func (e *csvEncoder) row(cells []any) {
	// Bare commas would pass for a spreadsheet's empty row, which is not read.
	if !e.bare && !slices.ContainsFunc(cells, func(cell any) bool { return exact(plain(cell)) != "" }) {
		cells = asCells(make([]string, e.width))
	}
	e.write(cells, func(text string) bool {
		if e.saved {
			return text == "" || holdsOtherSeparator(text)
		}
		return e.width == 1 && holdsOtherSeparator(text) || !e.bare && looksTyped(text)
	})
}

// write puts quotes round the text that needs them in any CSV, and round what would be misread by ours.
func (e *csvEncoder) write(cells []any, misread func(text string) bool) {
	for i := range e.width {
		if i > 0 {
			put(e.out, ",")
		}
		cell := cellAt(cells, i)
		text := exact(cell)
		_, isText := cell.(string)
		inGuarded := i < len(e.guarded) && e.guarded[i] && text != ""
		if isText && (inGuarded || isFormula(text) || !e.bare && needsGuard(text)) {
			text = "'" + text
		}
		emptyLine, unsafe := text == "" && e.width == 1, isText && (breaksRow(text) || misread(text))
		if emptyLine || unsafe {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		put(e.out, text)
	}
	put(e.out, "\n")
}

func (e *csvEncoder) end() {}

// breaksRow reports whether a row would be cut or trimmed wrongly, if text had no quotes.
func breaksRow(text string) bool {
	return strings.ContainsAny(text, ",\"\r\n") || text != strings.TrimSpace(text)
}

func holdsOtherSeparator(text string) bool { return strings.ContainsAny(text, ";|\t") }

// looksTyped reports whether text looks like a value or a total. Quotes tell some programs that it is text.
func looksTyped(text string) bool {
	words := []string{"", "NA", "N/A", "n/a", "#N/A", "null", "NULL", "None", "nan"}
	return isQuotedTotal(text) || slices.Contains(words, text) || parseValue(text, '.') != nil || parseLoosely(text, '.') != nil
}

// isQuotedTotal reports whether Write puts quotes round a label, to say that its row is data.
func isQuotedTotal(text string) bool {
	return slices.Contains([]string{"total", "totals", "grand total"}, strings.ToLower(strings.TrimSuffix(text, ":")))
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
