package wordsearch

import (
	"fmt"
	"io"
	"os"
	"strings"

	"puzzlebook/internal/textfile"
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

// decode turns a file's bytes, in UTF-8 or UTF-16, into lines with nothing invisible in them.
func decode(raw string) (string, error) {
	if err := checkBytes(int64(len(raw))); err != nil {
		return "", err
	}
	text, err := textfile.Decode(raw)
	if err != nil {
		return "", malformed("%v", err)
	}
	text = strings.Map(plainRune, text)
	if at := strings.IndexFunc(text, func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' }); at >= 0 {
		return "", malformed("line %d holds the control character %q: save the file as UTF-8 text", 1+strings.Count(text[:at], "\n"),
			text[at])
	}
	return text, nil
}

func plainRune(r rune) rune {
	switch {
	case r == '\f', r == '\v', r == '\u0085', r == '\u2028', r == '\u2029':
		return '\n'
	case isInvisible(r):
		return -1
	}
	return r
}
