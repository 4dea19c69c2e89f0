package chiffres

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A scanner cuts the text of an answer into numbers, a few words, and single characters.
type scanner struct {
	text string
	at   int // in bytes
}

// peek skips spacing and returns the next number, word or character, or "" at the end.
func (s *scanner) peek() string {
	rest := strings.TrimLeftFunc(s.text[s.at:], func(r rune) bool { return isSpacing(r) && r != '\n' && r != '\r' })
	s.at = len(s.text) - len(rest)
	for _, word := range []string{"then", "and"} {
		if len(rest) >= len(word) && strings.EqualFold(rest[:len(word)], word) {
			return rest[:len(word)]
		}
	}
	if digits := leadingDigits(rest); digits != "" {
		return digits
	}
	_, length := utf8.DecodeRuneInString(rest)
	return rest[:length]
}

func (s *scanner) advance() {
	length := len(s.peek())
	s.at += length
}

func (s *scanner) accept(next string) bool {
	found := s.peek() == next
	if found {
		s.advance()
	}
	return found
}

// atStepEnd reports whether what comes next can only part two steps. A comma or a dot before a digit may be part of a number.
func (s *scanner) atStepEnd() bool {
	switch strings.ToLower(s.peek()) {
	case "", ";", "\n", "\r", "!", "then", "and":
		return true
	case ",", ".":
		return leadingDigits(s.text[s.at+1:]) == ""
	}
	return false
}

func (s *scanner) atOperand() bool { return closerOf(s.peek()) != "" || leadingDigits(s.peek()) != "" }

func (s *scanner) afterSpace() bool {
	last, _ := utf8.DecodeLastRuneInString(s.text[:s.at])
	return isSpacing(last)
}

func (s *scanner) afterBracket() bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(s.text[:s.at], isSpacing))
	return strings.ContainsRune(")]}", last)
}

// closerOf returns the bracket that closes one, or "".
func closerOf(opener string) string {
	switch opener {
	case "(":
		return ")"
	case "[":
		return "]"
	case "{":
		return "}"
	}
	return ""
}

// number reads one, with any thousands separators. Since "100,100" and "100 100" may be one number or two,
// it ends where it has an expected value. If it never has, a comma joins groups, and a space or a dot does not.
func (s *scanner) number(isExpected func(int) bool) (int, error) {
	digits := leadingDigits(s.peek())
	if digits == "" {
		return 0, s.expected(`a number or "("`)
	}
	value, err := strconv.Atoi(digits)
	if err != nil {
		return 0, illegal("the number at character %d is too large", s.place())
	}
	s.advance()
	const mostGroups = 5 // after the first, which keeps the number within 18 digits
	grouped, end, joins := value, s.at, true
	for groups := 0; len(digits) <= 3 && value > 0 && groups < mostGroups && !isExpected(grouped); groups++ {
		separator, size := utf8.DecodeRuneInString(s.text[end:])
		group := leadingDigits(s.text[end+size:])
		if len(group) != 3 || !strings.ContainsRune(",. \u00a0\u2009\u202f", separator) {
			break
		}
		units, _ := strconv.Atoi(group)
		grouped, end = grouped*1000+units, end+size+len(group)
		joins = joins && (separator == ',' || group[0] == '0') // no number starts with 0
		if joins || isExpected(grouped) {
			value, s.at = grouped, end
		}
	}
	return value, nil
}

func (s *scanner) expected(what string) error {
	if next := s.peek(); strings.Trim(next, ";\r\n") != "" {
		return malformed("syntax error at character %d: expected %s, found %.20q", s.place(), what, next)
	}
	return malformed("syntax error at character %d: expected %s, but the expression ends", s.place(), what)
}

// place counts characters from 1.
func (s *scanner) place() int { return utf8.RuneCountInString(s.text[:s.at]) + 1 }

func leadingDigits(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isDigit))]
}

// isSpacing includes the invisible marks that come with pasted text.
func isSpacing(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

func isDigit(r rune) bool { return r >= '0' && r <= '9' }
