// Package textfile reads text and CSV as people and spreadsheets save them.
package textfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// documents are how the files of office programs begin.
var documents = []string{"PK\x03\x04", "%PDF", `{\rtf`, "\xd0\xcf\x11\xe0"}

// Decode turns a file's bytes, in UTF-8, UTF-16 or Latin-1, into UTF-8 with no byte order mark.
func Decode(raw string) (string, error) {
	text := raw
	switch order := utf16Order(raw); {
	case slices.ContainsFunc(documents, func(magic string) bool { return strings.HasPrefix(raw, magic) }):
		return "", errors.New("this is a document or a spreadsheet: save it as plain text or CSV")
	case order != nil:
		units := make([]uint16, len(raw)/2)
		if _, err := binary.Decode([]byte(raw), order, units); err != nil || len(raw)%2 == 1 {
			return "", errors.New("this is neither UTF-8, Latin-1 nor whole UTF-16: save it as UTF-8 text")
		}
		text = string(utf16.Decode(units))
	case !utf8.ValidString(raw):
		text = fromLatin1(raw)
	}
	return strings.TrimPrefix(text, "\ufeff"), nil
}

// utf16Order returns nil for text that is not UTF-16. Without a byte order mark,
// the zero bytes of line ends and Latin letters give the order away.
func utf16Order(raw string) binary.ByteOrder {
	switch {
	case strings.HasPrefix(raw, "\xff\xfe"):
		return binary.LittleEndian
	case strings.HasPrefix(raw, "\xfe\xff"):
		return binary.BigEndian
	}
	sample := []byte(raw[:min(len(raw), 4096)])
	if bytes.Count(sample, []byte{0}) == 0 {
		return nil
	}
	var zeros [2]int
	for i, b := range sample {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case zeros[0]+zeros[1] <= bytes.Count(sample, []byte{'\n'})/2: // stray zeros in 8-bit text
		return nil
	case zeros[0] > zeros[1]:
		return binary.BigEndian
	}
	return binary.LittleEndian
}

// fromLatin1 reads each line that is not UTF-8 as Windows-1252, which extends Latin-1.
func fromLatin1(raw string) string {
	var text strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(raw, "\ufeff")) {
		if utf8.ValidString(line) {
			text.WriteString(line)
			continue
		}
		for i := range len(line) {
			text.WriteRune(charmap.Windows1252.DecodeByte(line[i]))
		}
	}
	return text.String()
}
