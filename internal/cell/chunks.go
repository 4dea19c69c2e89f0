package cell

import (
	"cmp"
	"go/scanner"
	"go/token"
	"iter"
)

type lexeme struct {
	kind   token.Token
	text   string
	offset int
}

func (t lexeme) nesting() int {
	switch t.kind {
	case token.LPAREN, token.LBRACK, token.LBRACE:
		return 1
	case token.RPAREN, token.RBRACK, token.RBRACE:
		return -1
	}
	return 0
}

func tokens(code string, onError scanner.ErrorHandler) iter.Seq[lexeme] {
	return scan(code, onError, 0)
}

func scan(code string, onError scanner.ErrorHandler, mode scanner.Mode) iter.Seq[lexeme] {
	return func(yield func(lexeme) bool) {
		file := token.NewFileSet().AddFile("", -1, len(code))
		var s scanner.Scanner
		s.Init(file, []byte(code), onError, mode)
		for {
			pos, kind, text := s.Scan()
			if kind == token.EOF || !yield(lexeme{kind, text, file.Offset(pos)}) {
				return
			}
		}
	}
}

type chunkKind int

const (
	statementChunk chunkKind = iota
	declarationChunk
	packageChunk
	mainCallChunk // main(), which other kernels need after func main
)

// A chunk is one declaration or one line of statements, with the comments before it.
type chunk struct {
	kind       chunkKind
	start, end int
}

// splitChunks divides code by its tokens alone, so that it also works on code that is still being typed.
func splitChunks(code string) []chunk {
	var chunks []chunk
	var outline []token.Token // the chunk's tokens outside brackets
	start, depth := 0, 0
	for t := range tokens(code, nil) {
		// A written semicolon may belong to the header of an if or a for.
		if depth == 0 && t.kind == token.SEMICOLON && (t.text == "\n" || kindOf(outline) != statementChunk) {
			end := min(t.offset+1, len(code))
			if end > t.offset && code[t.offset] != '\n' && code[t.offset] != ';' {
				end = t.offset
			}
			chunks = append(chunks, newChunk(code, outline, start, end))
			start, outline = end, nil
			continue
		}
		if depth == 0 {
			outline = append(outline, t.kind)
		}
		depth = max(depth+t.nesting(), 0)
	}
	if len(outline) > 0 {
		chunks = append(chunks, newChunk(code, outline, start, len(code)))
	}
	return chunks
}

func newChunk(code string, outline []token.Token, start, end int) chunk {
	if len(outline) == 2 || len(outline) == 3 && outline[2] == token.SEMICOLON {
		spelled := ""
		for t := range tokens(code[start:end], nil) {
			if t.kind != token.SEMICOLON {
				spelled += cmp.Or(t.text, t.kind.String())
			}
		}
		if spelled == "main()" {
			return chunk{mainCallChunk, start, end}
		}
	}
	return chunk{kindOf(outline), start, end}
}

func kindOf(outline []token.Token) chunkKind {
	at := func(i int) token.Token {
		if i < len(outline) {
			return outline[i]
		}
		return token.EOF
	}
	switch at(0) {
	case token.PACKAGE:
		return packageChunk
	case token.IMPORT, token.CONST, token.TYPE, token.VAR:
		return declarationChunk
	case token.FUNC:
		hasParameters := at(3) == token.LPAREN || at(3) == token.LBRACK && at(4) == token.LPAREN // Go 1.27 has generic methods
		isMethod := at(1) == token.LPAREN && at(2) == token.IDENT && hasParameters
		if at(1) == token.IDENT || isMethod {
			return declarationChunk
		}
	}
	return statementChunk
}

// Layers holds a cell's Go code three times over, each copy with all but one
// part blanked, so that offsets and lines are the cell's own.
type Layers struct {
	Declarations, Statements, Main string
	HasStatements, HasMain         bool

	chunks []chunk
}

// Layers separates the declarations, the statements outside functions, and the body of %%.
func (c *Cell) Layers() Layers {
	head := c.code
	if c.mainStart >= 0 {
		head = c.code[:c.mainStart]
	}
	l := Layers{HasMain: c.mainStart >= 0, chunks: splitChunks(head)}
	declarations, statements, main := []byte(head), []byte(head), []byte(c.code)
	blank(main[:len(head)])
	end := 0
	for _, chunk := range l.chunks {
		if chunk.kind != declarationChunk {
			blank(declarations[chunk.start:chunk.end])
		}
		if chunk.kind != statementChunk {
			blank(statements[chunk.start:chunk.end])
		}
		l.HasStatements = l.HasStatements || chunk.kind == statementChunk
		end = chunk.end
	}
	blank(statements[end:]) // comments, which are checked with the declarations
	l.Declarations, l.Statements, l.Main = string(declarations), string(statements), string(main)
	return l
}

// At returns the layer that holds a cursor.
func (l *Layers) At(cursor int) *string {
	if l.HasMain && cursor >= len(l.Statements) {
		return &l.Main
	}
	for _, chunk := range l.chunks {
		if cursor < chunk.end || cursor == chunk.end && chunk.end == len(l.Statements) {
			if chunk.kind == declarationChunk {
				return &l.Declarations
			}
			break
		}
	}
	return &l.Statements
}

// Qualifiers returns each name in the cell that stands before a dot, and so may be a package.
func (c *Cell) Qualifiers() []string {
	var names []string
	var last, beforeLast lexeme
	for t := range tokens(c.code, nil) {
		if t.kind == token.PERIOD && last.kind == token.IDENT && beforeLast.kind != token.PERIOD {
			names = append(names, last.text)
		}
		last, beforeLast = t, last
	}
	return names
}

// Comments yields the offset and text of each comment in the cell's Go code.
func (c *Cell) Comments() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for t := range scan(c.code, nil, scanner.ScanComments) {
			if t.kind == token.COMMENT && !yield(t.offset, t.text) {
				return
			}
		}
	}
}
