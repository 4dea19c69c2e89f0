package editor

import (
	"go/scanner"
	"go/token"
	"strings"
	"unicode"
)

func inName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// nameStart returns where the name that ends at the cursor starts, or the cursor if there is none.
func nameStart(code string, cursor int) int {
	return len(strings.TrimRightFunc(code[:cursor], inName))
}

// nameAt returns the name that the cursor is in or next to, and where it starts.
func nameAt(code string, cursor int) (name string, start int) {
	start = nameStart(code, cursor)
	return code[start : len(code)-len(strings.TrimLeftFunc(code[cursor:], inName))], start
}

// commandStart returns where the % command starts whose name ends at the cursor.
func commandStart(code string, cursor int) (start int, ok bool) {
	before := code[:nameStart(code, cursor)]
	start = len(strings.TrimRight(before, "%"))
	lead := strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1 : start])
	return start, start < len(before) && (lead == "" || lead == "//gonb:")
}

// callee returns the offset of the name of the function whose call the cursor is in, or has just left.
func callee(source string, cursor int) (offset int, ok bool) {
	const none = -1
	type bracket struct {
		kind token.Token
		name int // the offset of the name before it
	}
	var open []bracket
	name, left := none, none

	file := token.NewFileSet().AddFile("", -1, cursor)
	var s scanner.Scanner
	s.Init(file, []byte(source[:cursor]), nil, 0)
	for previous := token.ILLEGAL; ; {
		pos, kind, _ := s.Scan()
		if kind == token.EOF || file.Offset(pos) == cursor { // the second is the semicolon that the scanner adds
			break
		}
		before := name
		name, left = none, none
		switch kind {
		case token.IDENT:
			name = file.Offset(pos)
		case token.LPAREN, token.LBRACK, token.LBRACE:
			inLiteral := previous == token.IDENT || previous == token.LBRACE || previous == token.COMMA
			if kind == token.LBRACE && !inLiteral {
				kind = token.FUNC // a body, not a literal: calls outside it are not what is being typed
			}
			open = append(open, bracket{kind, before})
		case token.RPAREN, token.RBRACK, token.RBRACE:
			if len(open) == 0 {
				break
			}
			closed := open[len(open)-1]
			open = open[:len(open)-1]
			switch closed.kind {
			case token.LBRACK:
				name = closed.name // f[int](
			case token.LPAREN:
				left = closed.name
			}
		}
		previous = kind
	}
	for i := len(open) - 1; i >= 0 && open[i].kind != token.FUNC; i-- {
		if open[i].kind == token.LPAREN && open[i].name != none {
			return open[i].name, true
		}
	}
	return left, left != none
}

// A textKind is a part of Go source in which names mean nothing.
type textKind int

const (
	notText textKind = iota
	inComment
	inString
	inImportPath
)

// textAt tells whether the cursor is in a comment or a string, and where that string's content starts.
func textAt(code string, cursor int) (kind textKind, start int) {
	// A letter at the cursor becomes part of whatever is open there.
	source := code[:cursor] + "x"
	file := token.NewFileSet().AddFile("", -1, len(source))
	var s scanner.Scanner
	s.Init(file, []byte(source), nil, scanner.ScanComments)
	importing, grouped := false, false
	for {
		pos, next, _ := s.Scan()
		if next == token.EOF {
			return kind, start
		}
		if file.Offset(pos) > cursor { // the semicolon that the scanner adds
			continue
		}
		kind = notText
		switch next {
		case token.IMPORT:
			importing, grouped = true, false
		case token.LPAREN:
			grouped = true
		case token.RPAREN, token.SEMICOLON:
			importing = importing && grouped && next != token.RPAREN
		case token.COMMENT, token.CHAR:
			kind = inComment
		case token.STRING:
			if kind, start = inString, file.Offset(pos)+1; importing {
				kind = inImportPath
			}
		}
	}
}
