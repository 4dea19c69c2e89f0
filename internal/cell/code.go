package cell

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// Code is the Go in a cell.
type Code struct {
	Cell       *Cell
	Imports    []Import
	Decls      []*Decl
	Statements []Statement // outside any function and before %%
	Main       *Fragment   // the lines after %%, or nil
	MainCall   *Fragment   // a line that only calls main, or nil. It is not among the Statements.
}

// A Fragment is a stretch of a cell's Go code.
type Fragment struct {
	Cell       *Cell
	Start, End int
	Refs       []Ref // in order of offset
}

// Text returns the fragment's code.
func (f Fragment) Text() string { return f.Cell.code[f.Start:f.End] }

// Parse reads the cell's Go code. An error is in the compiler's form. Beside it come
// the imports and declarations that could be made out, for code that is still being typed.
func (c *Cell) Parse() (*Code, error) {
	layers := c.Layers()
	code := &Code{Cell: c}
	file, err := c.parseLayer("package main;", layers.Declarations, "")
	code.Imports, code.Decls = file.declarations()
	if err != nil {
		return code, err
	}
	for _, chunk := range layers.chunks {
		if chunk.kind == mainCallChunk {
			start := chunk.start + strings.LastIndex(c.code[chunk.start:chunk.end], "main")
			code.MainCall = &Fragment{Cell: c, Start: start, End: chunk.end}
		}
	}
	if layers.HasStatements {
		if file, err = c.parseBody(layers.withVariables(code.Decls)); err != nil {
			return code, err
		}
		code.Statements = file.statements(!layers.HasMain)
	}
	if layers.HasMain {
		if file, err = c.parseBody(layers.Main); err != nil {
			return code, cmp.Or(c.functionInMain(), err)
		}
		file.findRefs(nil)
		main := file.between(c.mainStart, len(c.code))
		code.Main = &main
	}
	return code, nil
}

// functionInMain explains a function that is declared below %%. It returns nil if there is none.
func (c *Cell) functionInMain() error {
	body := c.code[c.mainStart:]
	depth, last := 0, token.SEMICOLON
	for t := range tokens(body, nil) {
		depth += t.nesting()
		if depth < 0 {
			break
		}
		if t.kind == token.FUNC && last == token.SEMICOLON && depth == 0 && splitChunks(body[t.offset:])[0].kind == declarationChunk {
			return c.Errorf(c.mainStart+t.offset, "move this function above %%%%: the lines below %%%% are the body of main")
		}
		last = t.kind
	}
	return nil
}

// A layerFile is one of a cell's layers, parsed.
type layerFile struct {
	cell *Cell
	ast  *ast.File
	base int // the token.Pos of the cell's first byte
	refs []Ref
}

func (c *Cell) parseBody(layer string) (*layerFile, error) {
	file, err := c.parseLayer("package main;func _(){", layer, "\n}")
	if err == nil && len(file.ast.Decls) > 1 {
		err = c.Errorf(file.offset(file.ast.Decls[0].End())-1, "this } closes nothing")
	}
	return file, err
}

func (c *Cell) parseLayer(prefix, layer, suffix string) (*layerFile, error) {
	prefix += "\n"
	parsed, err := parser.ParseFile(token.NewFileSet(), "", prefix+layer+suffix, parser.ParseComments)
	file := &layerFile{cell: c, ast: parsed, base: int(parsed.FileStart) + len(prefix)}
	var list scanner.ErrorList
	if !errors.As(err, &list) {
		return file, err
	}
	// Only the first error is sure to be real. One past the end belongs to the last line of code.
	offset := min(list[0].Pos.Offset-len(prefix), len(strings.TrimRight(layer, " \t\r\n")))
	return file, c.Errorf(offset, "syntax error: %s%s", list[0].Msg, syntaxHints[list[0].Msg])
}

var syntaxHints = map[string]string{
	"expected 1 expression":              ". To show several values, use nb.Show(a, b)",
	"expected statement, found '%'":      ". A command must start its line, with no space before it",
	"expected statement, found 'import'": ". Imports go above %%",
}

func (f *layerFile) offset(pos token.Pos) int {
	return min(max(int(pos)-f.base, 0), len(f.cell.code))
}

func (f *layerFile) fragment(from, to token.Pos) Fragment {
	return f.between(f.offset(from), f.offset(to))
}

func (f *layerFile) between(start, end int) Fragment {
	end = max(start, end)
	byOffset := func(r Ref, offset int) int { return r.Offset - offset }
	first, _ := slices.BinarySearchFunc(f.refs, start, byOffset)
	last, _ := slices.BinarySearchFunc(f.refs, end, byOffset)
	return Fragment{Cell: f.cell, Start: start, End: end, Refs: f.refs[first:last:last]}
}
