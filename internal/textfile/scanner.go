package textfile

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// A Scanner reads CSV, and knows which cells were quoted. A line with quotes goes
// through encoding/csv. Any other is cut in place, which takes a quarter of the time.
type Scanner struct {
	rest        string // from the next record on
	separator   rune
	line, ended int // the last record's first and last lines
	record      []string

	quoted string      // the last record, if it had quotes
	csv    *csv.Reader // it has read up to rest, or is nil
	source strings.Reader
	buffer *bufio.Reader
}

// NewScanner returns a Scanner at the start of text.
func NewScanner(text string, separator rune) *Scanner {
	return &Scanner{rest: text, separator: separator, buffer: bufio.NewReader(nil)}
}

// Next returns a record that is valid until the next call, or io.EOF. Cells may start and end with spaces.
func (s *Scanner) Next() ([]string, error) {
	if s.rest == "" {
		return nil, io.EOF
	}
	s.line = s.ended + 1
	s.record, s.quoted = s.record[:0], ""
	rest, start, end := s.rest, 0, 0
	for ; end < len(rest) && rest[end] != '\n'; end++ {
		switch rune(rest[end]) {
		case '"':
			return s.nextQuoted()
		case s.separator:
			s.record, start = append(s.record, rest[start:end]), end+1
		}
	}
	s.record = append(s.record, strings.TrimSuffix(rest[start:end], "\r"))
	s.rest, s.ended, s.csv = rest[min(end+1, len(rest)):], s.line, nil
	return s.record, nil
}

// CanSeparate reports whether a Scanner takes this separator.
func CanSeparate(r rune) bool {
	return r > 0 && r < utf8.RuneSelf && !strings.ContainsRune("\"\r\n", r)
}

func (s *Scanner) nextQuoted() ([]string, error) {
	if s.csv == nil {
		s.source.Reset(s.rest)
		s.buffer.Reset(&s.source)
		s.csv = csv.NewReader(s.buffer)
		s.csv.Comma, s.csv.FieldsPerRecord, s.csv.ReuseRecord = s.separator, -1, true
		s.csv.TrimLeadingSpace = s.separator != '\t' && s.separator != ' '
	}
	start := s.csv.InputOffset()
	record, err := s.csv.Read()
	if _, malformed := errors.AsType[*csv.ParseError](err); malformed {
		return nil, fmt.Errorf(`line %d has a stray or an unclosed quote: put quotes round the cell, and write " inside it as ""`, s.line)
	}
	length := s.csv.InputOffset() - start
	s.quoted, s.rest = s.rest[:length], s.rest[length:]
	s.ended += strings.Count(s.quoted, "\n")
	return record, err
}

// Line returns the line on which the last record starts.
func (s *Scanner) Line() int { return s.line }

// HasQuotes reports whether any cell of the last record stood in quotes.
func (s *Scanner) HasQuotes() bool { return s.quoted != "" }

// Quoted reports whether a cell of the last record stood in quotes.
func (s *Scanner) Quoted(cell int) bool {
	if !s.HasQuotes() {
		return false
	}
	first, _ := s.csv.FieldPos(0)
	line, column := s.csv.FieldPos(cell)
	text := s.quoted
	for range line - first {
		_, text, _ = strings.Cut(text, "\n")
	}
	return strings.HasPrefix(text[min(column-1, len(text)):], `"`)
}
