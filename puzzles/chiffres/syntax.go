package chiffres

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxNesting is far more than eight tiles need, and keeps the parser's stack small.
const maxNesting = 100

// A line is one expression of an answer, such as "(100 + 6) * 3 = 318".
type line struct {
	postfix []token
	claim   int // the result that the line states, or noClaim
}

const noClaim = -1

// A token is a number, or else an operator.
type token struct {
	number int
	op     Op
}

// parseAnswer reads expressions that are separated by semicolons or line ends.
func parseAnswer(text string) ([]line, error) {
	p := parser{text: text}
	var lines []line
	for p.peek() != "" {
		if p.atLineEnd() {
			p.advance()
			continue
		}
		l, err := p.line()
		if err != nil {
			return nil, err
		}
		lines = append(lines, l)
	}
	if len(lines) == 0 {
		return nil, malformed("the answer is empty: write an expression such as (100 + 6) * 3")
	}
	return lines, nil
}

type parser struct {
	text    string
	at      int // in bytes
	nesting int
	postfix []token
}

// peek skips spacing and returns the next number or character, or "" at the end.
func (p *parser) peek() string {
	rest := strings.TrimLeftFunc(p.text[p.at:], func(r rune) bool { return isSpacing(r) && r != '\n' && r != '\r' })
	p.at = len(p.text) - len(rest)
	length := len(rest) - len(strings.TrimLeftFunc(rest, isDigit))
	if length == 0 {
		_, length = utf8.DecodeRuneInString(rest)
	}
	return rest[:length]
}

func (p *parser) advance() { p.at += len(p.peek()) }

func (p *parser) atLineEnd() bool { return strings.Trim(p.peek(), ";\r\n") == "" }

func (p *parser) line() (line, error) {
	left, err := p.side()
	if err != nil {
		return line{}, err
	}
	l := line{left, noClaim}
	if p.peek() == "=" {
		p.advance()
		if len(left) == 1 { // the result comes first
			l.claim = left[0].number
			l.postfix, err = p.side()
		} else {
			l.claim, err = p.number("the result")
		}
		if err == nil && len(left) > 1 && !p.atLineEnd() {
			err = p.expected(`";" before another step`)
		}
	}
	if err == nil && !p.atLineEnd() {
		err = p.expected("an operator")
	}
	return l, err
}

func (p *parser) side() ([]token, error) {
	p.postfix = nil
	err := p.sum()
	return p.postfix, err
}

func (p *parser) sum() error     { return p.chain(Add, Subtract, p.product) }
func (p *parser) product() error { return p.chain(Multiply, Divide, p.operand) }

// chain reads operands with either operator between them.
func (p *parser) chain(op, inverse Op, operand func() error) error {
	err := operand()
	for err == nil {
		next, _ := ParseOp(p.peek()) // anything else ends the chain
		if next != op && next != inverse {
			break
		}
		p.advance()
		err = operand()
		p.postfix = append(p.postfix, token{op: next})
	}
	return err
}

func (p *parser) operand() error {
	closer := ")"
	switch p.peek() {
	case "(":
	case "[":
		closer = "]"
	default:
		number, err := p.number(`a number or "("`)
		p.postfix = append(p.postfix, token{number: number})
		return err
	}
	if p.nesting++; p.nesting > maxNesting {
		return malformed("syntax error at character %d: brackets nest deeper than the limit of %d", p.place(), maxNesting)
	}
	p.advance()
	if err := p.sum(); err != nil {
		return err
	}
	if p.peek() != closer {
		return p.expected("an operator or " + strconv.Quote(closer))
	}
	p.advance()
	p.nesting--
	return nil
}

func (p *parser) number(what string) (int, error) {
	digits := p.peek()
	if digits == "" || !isDigit(rune(digits[0])) {
		return 0, p.expected(what)
	}
	number, err := strconv.Atoi(digits)
	if err != nil {
		return 0, illegal("the number at character %d is too large", p.place())
	}
	p.advance()
	return number, nil
}

func (p *parser) expected(what string) error {
	if p.atLineEnd() {
		return malformed("syntax error at character %d: expected %s, but the expression ends", p.place(), what)
	}
	return malformed("syntax error at character %d: expected %s, found %.20q", p.place(), what, p.peek())
}

// place counts characters from 1.
func (p *parser) place() int { return utf8.RuneCountInString(p.text[:p.at]) + 1 }

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// isSpacing includes the invisible marks that come with pasted text.
func isSpacing(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }
