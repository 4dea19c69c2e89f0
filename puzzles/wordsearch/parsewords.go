package wordsearch

import (
	"strings"
	"unicode"
)

// LoadWords reads a file in any form that [ParseWords] takes.
func LoadWords(path string) ([]string, error) { return load(path, ParseWords) }

// ParseWords reads a word list, in UTF-8, UTF-16 or Latin-1, and returns its entries as written.
//
// Entries stand on lines of their own or between commas, semicolons or tabs; in
// a list with none of those, between spaces. Padding, quotes, bullets and
// numbering are dropped, as are lines that start with # or end with a colon.
func ParseWords(text string) ([]string, error) {
	text, err := decode(text)
	if err != nil {
		return nil, err
	}
	text = strings.TrimSpace(text)
	if !strings.ContainsAny(text, "\n,;\t#") {
		text = strings.Join(strings.Fields(text), "\n")
	}
	words := make([]string, 0, min(strings.Count(text, "\n")+1, len(text)/4))
	for line := range strings.Lines(text) {
		line = strings.TrimFunc(line, isSeparator)
		if strings.HasPrefix(line, "#") || strings.HasSuffix(line, ":") || strings.HasPrefix(line, "sep=") {
			continue
		}
		for entry := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ',' || r == ';' || r == '\t' }) {
			if entry = trimEntry(entry); entry != "" {
				words = append(words, entry)
			}
		}
	}
	if len(words) == 0 {
		return nil, malformed("the word list is empty")
	}
	return words, nil
}

func trimEntry(entry string) string {
	isPadding := func(r rune) bool { return unicode.IsSpace(r) || r == '"' || r == '“' || r == '”' }
	entry = strings.TrimFunc(entry, isPadding)
	if rest := strings.TrimLeft(entry, "0123456789"); rest != entry && (strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, ")")) {
		entry = rest[1:]
	}
	return strings.TrimLeftFunc(entry, func(r rune) bool { return isPadding(r) || r == '-' || r == '*' || r == '•' })
}
