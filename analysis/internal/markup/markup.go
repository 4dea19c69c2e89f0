// Package markup keeps a user's text as text, wherever it is written.
package markup

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line returns the text as valid UTF-8 on one line, with nothing that steers a terminal.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t', r == '\n', r == '\r', r == '\u2028', r == '\u2029':
			return ' '
		case unicode.IsControl(r), r == 0xfffe, r == 0xffff:
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// HTML returns the text as one line of HTML or XML.
func HTML(text string) string { return html.EscapeString(Line(text)) }

// Notebook is HTML for a notebook's output, where text between two dollar signs would be typeset as TeX.
func Notebook(text string) string {
	return strings.ReplaceAll(HTML(text), "$", "<span>$</span>")
}

// Markdown returns the text as Markdown that stays inside a line or a table's cell.
func Markdown(text string) string {
	runes := []rune(Line(text))
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var b strings.Builder
	for i, r := range runes {
		switch {
		case r == '<' || r == '>' || r == '&':
			b.WriteString(html.EscapeString(string(r)))
		case r == '_' && inWord(i-1) && inWord(i+1):
			b.WriteRune(r)
		case strings.ContainsRune("\\`*_[]|~$#", r):
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Paragraph is Markdown for text that starts a line, where it could also open a list or a rule.
func Paragraph(text string) string {
	line := strings.TrimSpace(Markdown(text))
	rest := strings.TrimLeft(line, "0123456789")
	numbered := rest != line && (rest == "." || rest == ")" || strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") "))
	if numbered || strings.IndexAny(line, "-+=") == 0 {
		return line[:len(line)-len(rest)] + `\` + rest
	}
	return line
}

// Heading returns the words for a column: those that a table gives it, or else "Mean moves" for mean_moves.
func Heading(headings map[string]string, column string) string {
	if words := headings[column]; words != "" {
		return words
	}
	if strings.ContainsFunc(column, func(r rune) bool { return unicode.IsUpper(r) || unicode.IsSpace(r) }) || column == "" {
		return column // a person wrote it
	}
	first, size := utf8.DecodeRuneInString(column)
	return string(unicode.ToUpper(first)) + strings.ReplaceAll(column[size:], "_", " ")
}
