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

// Decode is [Read] for bytes that are already in memory.
func Decode(raw string) (string, error) { return Read(strings.NewReader(raw), len(raw)) }

// Read takes UTF-8, or UTF-16 after a byte order mark, and returns UTF-8 whose lines all end in \n.
// Bytes do not tell one 8-bit encoding from another, so those are refused. The size is a hint.
func Read(from io.Reader, size int) (string, error) {
	var decoded strings.Builder
	decoded.Grow(size)
	_, err := io.Copy(&decoded, transform.NewReader(from, transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator)))
	text := strings.ReplaceAll(strings.ReplaceAll(decoded.String(), "\r\n", "\n"), "\r", "\n")
	before, _, hasNUL := strings.Cut(text, "\x00")
	switch {
	case slices.ContainsFunc(documents, func(magic string) bool { return strings.HasPrefix(text, magic) }):
		return "", errors.New("this is a document or a spreadsheet: save it as plain text or CSV")
	case hasNUL || errors.Is(err, encoding.ErrInvalidUTF8):
		const advice = `line %d is not UTF-8 text: save the file with the encoding UTF-8, or from a spreadsheet as "CSV UTF-8"`
		return "", fmt.Errorf(advice, 1+strings.Count(before, "\n"))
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
