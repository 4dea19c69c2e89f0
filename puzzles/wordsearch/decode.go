package wordsearch

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

func checkBytes(size int64) error {
	if size > maxBytes {
		return illegal("the text is over the limit of %d MB", maxBytes>>20)
	}
	return nil
}

// load parses a file, reading no more of it than the limit, and names the file in any error.
func load[T any](path string, parse func(text string) (T, error)) (result T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return result, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return result, err
	}
	if err := checkBytes(info.Size()); err != nil {
		return result, fmt.Errorf("%s: %w", path, err)
	}
	var text strings.Builder
	text.Grow(int(info.Size()))
	if _, err := io.Copy(&text, io.LimitReader(file, maxBytes+1)); err != nil { // a pipe has no size
		return result, err
	}
	if result, err = parse(text.String()); err != nil {
		return result, fmt.Errorf("%s: %w", path, err)
	}
	return result, nil
}

// decode turns a file's bytes, in UTF-8, UTF-16 or Latin-1, into UTF-8 with \n line ends.
func decode(raw string) (string, error) {
	if err := checkBytes(int64(len(raw))); err != nil {
		return "", err
	}
	text := raw
	switch order := utf16Order(raw); {
	case strings.HasPrefix(raw, "PK\x03\x04"), strings.HasPrefix(raw, "%PDF"), strings.HasPrefix(raw, `{\rtf`), strings.HasPrefix(raw, "\xd0\xcf\x11\xe0"):
		return "", malformed("this is a document or a spreadsheet: save it as plain text or CSV")
	case order != nil:
		units := make([]uint16, len(raw)/2)
		if _, err := binary.Decode([]byte(raw), order, units); err != nil || len(raw)%2 == 1 {
			return "", malformed("this is neither UTF-8, Latin-1 nor whole UTF-16: save it as UTF-8 text")
		}
		text = string(utf16.Decode(units))
	case !utf8.ValidString(raw):
		text = fromLatin1(raw)
	}
	text = strings.Map(plainRune, strings.ReplaceAll(text, "\r\n", "\n"))
	if at := strings.IndexFunc(text, func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' }); at >= 0 {
		return "", malformed("line %d holds the control character %q: save the file as UTF-8 text", 1+strings.Count(text[:at], "\n"), text[at])
	}
	return text, nil
}

func plainRune(r rune) rune {
	switch {
	case r == '\r', r == '\f', r == '\v', r == '\u0085', r == '\u2028', r == '\u2029':
		return '\n'
	case isInvisible(r):
		return -1
	}
	return r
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
