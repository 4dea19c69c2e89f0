// Package textfile reads text and CSV as people and spreadsheets save them.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// documents are how the files of office programs begin.
var documents = []string{"PK\x03\x04", "%PDF", `{\rtf`}

// Decode is [Read] for bytes that are already in memory. It ends all lines in \n.
func Decode(raw string) (string, error) {
	text, err := Read(strings.NewReader(raw), len(raw))
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), err
}

// LineEnds counts them, of any kind.
func LineEnds(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}

// Read takes UTF-8, or UTF-16 after a byte order mark, and returns UTF-8.
// Bytes do not tell one 8-bit encoding from another, so those are refused. The size is a hint.
func Read(from io.Reader, size int) (string, error) {
	var decoded strings.Builder
	decoded.Grow(size)
	_, err := io.Copy(&decoded, transform.NewReader(from, transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator)))
	text := decoded.String()
	before, _, hasNUL := strings.Cut(text, "\x00")
	switch {
	case slices.ContainsFunc(documents, func(magic string) bool { return strings.HasPrefix(text, magic) }):
		return "", errors.New("this is a document or a spreadsheet: save it as plain text or CSV")
	case hasNUL || errors.Is(err, encoding.ErrInvalidUTF8):
		const advice = `line %d is not UTF-8 text: save the file with the encoding UTF-8, or from a spreadsheet as "CSV UTF-8"`
		return "", fmt.Errorf(advice, 1+LineEnds(before))
	}
	return text, err
}

// ForExcel puts a byte order mark before CSV that is not ASCII. Without one, Excel takes it for an 8-bit encoding.
func ForExcel(csv []byte) []byte {
	if !bytes.ContainsFunc(csv, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return csv
	}
	return append([]byte("\ufeff"), csv...)
}
