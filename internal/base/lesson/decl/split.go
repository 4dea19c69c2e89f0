package decl

import (
	"go/scanner"
	"go/token"
	"strings"
)

// split cuts a cell into its top-level declarations and statements. It leaves out
// the kernel's commands and all that follows %%, and copes with code that does not parse.
func split(cell string) []string {
	cell = strings.ReplaceAll("\n"+cell, "\n//gonb:", "\n")
	var chunks []string
	for {
		found, rest := splitUntilCommand(cell)
		chunks = append(chunks, found...)
		if rest == "" || strings.HasPrefix(rest, "%%") || strings.HasPrefix(rest, "%main") {
			return chunks
		}
		_, cell, _ = strings.Cut(strings.ReplaceAll(rest, "\\\n", " "), "\n")
	}
}

func splitUntilCommand(code string) (chunks []string, rest string) {
	file := token.NewFileSet().AddFile("", -1, len(code))
	var s scanner.Scanner
	s.Init(file, []byte(code), nil, 0)
	start, depth := -1, 0
	for {
		pos, tok, _ := s.Scan()
		at := file.Offset(pos)
		command := (tok == token.REM || tok == token.NOT && start < 0) && (at == 0 || code[at-1] == '\n')
		last := command || tok == token.EOF
		if start >= 0 && (last || tok == token.SEMICOLON && depth <= 0) {
			chunks = append(chunks, code[start:at])
			start, depth = -1, 0
		} else if start < 0 && tok != token.SEMICOLON {
			start = at
		}
		if last {
			return chunks, code[at:]
		}
		switch tok {
		case token.LBRACE, token.LPAREN, token.LBRACK:
			depth++
		case token.RBRACE, token.RPAREN, token.RBRACK:
			depth--
		}
	}
}

// asDeclaration returns a chunk as a declaration, if it is one. A value that
// a cell keeps with := becomes a variable, since functions may use it.
func asDeclaration(chunk string) (string, bool) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(chunk)), []byte(chunk), nil, 0)
	_, tok, _ := s.Scan()
	switch tok {
	case token.FUNC, token.VAR, token.CONST, token.TYPE, token.IMPORT:
		return chunk, true
	}
	for tok == token.IDENT || tok == token.COMMA {
		_, tok, _ = s.Scan()
	}
	return "var " + strings.Replace(chunk, ":=", "=", 1), tok == token.DEFINE
}
