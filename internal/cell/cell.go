// Package cell reads the text of one notebook cell: its commands, declarations and statements.
package cell

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/generated"
)

// A Cell is the text of a cell, split into commands and Go code.
type Cell struct {
	// File names the cell in line directives. It depends on the text alone,
	// so that running a cell again makes the same program.
	File     string
	Count    int // Jupyter's execution count
	Text     string
	Commands []Command

	code      string // Text with the commands blanked
	mainStart int    // where the lines after %% begin, or -1
	lines     *token.File
}

// New splits a cell's text.
func New(count int, text string) *Cell {
	sum := sha256.Sum256([]byte(text))
	c := &Cell{File: generated.File(hex.EncodeToString(sum[:4])), Count: count, Text: text, mainStart: -1}
	c.Commands, c.code = cutCommands(text)
	if i := slices.IndexFunc(c.Commands, Command.startsMain); i >= 0 {
		c.mainStart = c.Commands[i].end
	}
	c.lines = token.NewFileSet().AddFile(c.File, -1, len(text)+1)
	c.lines.SetLinesForContent([]byte(text + " "))
	return c
}

// Input returns the text that a whole-cell command such as %%bash takes,
// and whether the command is on the cell's first line, as it must be.
func (c *Cell) Input(command Command) (text string, first bool) {
	return c.Text[command.end:], command.Line == 1
}

// Go returns the text with its commands blanked, so that offsets are the cell's own.
func (c *Cell) Go() string { return c.code }

// HasGo reports whether there is a program to run.
func (c *Cell) HasGo() bool { return c.mainStart >= 0 || len(splitChunks(c.code)) > 0 }

// Line returns the text of a line, counted from 1.
func (c *Cell) Line(number int) string {
	if number < 1 || number > c.lines.LineCount() {
		return ""
	}
	start := c.lines.Offset(c.lines.LineStart(number))
	return strings.TrimRight(c.Text[start:lineEnd(c.Text, start)], "\r\n")
}

// Position turns an offset into a file, line and column.
func (c *Cell) Position(offset int) token.Position {
	return c.lines.Position(c.lines.Pos(min(max(offset, 0), len(c.Text))))
}

// Place names the line of an offset, in the form that the kernel turns into a cell's number.
func (c *Cell) Place(offset int) string { return fmt.Sprintf("%s:%d", c.File, c.Position(offset).Line) }

// Errorf returns an error at an offset, in the form that the compiler uses.
func (c *Cell) Errorf(offset int, format string, args ...any) error {
	return fmt.Errorf("%s: %s", c.Position(offset), fmt.Sprintf(format, args...))
}

// InGo reports whether a cursor stands in Go code and not in a command or its input.
func (c *Cell) InGo(cursor int) bool {
	line := c.Position(cursor).Line
	for _, command := range c.Commands {
		if line >= command.Line && (command.takesCell() || line <= c.Position(command.end-1).Line) {
			return false
		}
	}
	return true
}

// Complete reports whether a console should run the text, or wait for more lines.
// The body of %% and the input of a whole-cell command end at an empty line.
func (c *Cell) Complete() bool {
	trimmed := strings.TrimRight(c.Text, " \t")
	if len(c.Commands) > 0 && strings.HasSuffix(trimmed, `\`) {
		return false
	}
	if slices.ContainsFunc(c.Commands, Command.takesCell) {
		return strings.HasSuffix(trimmed, "\n")
	}
	depth, last, unterminated := 0, token.SEMICOLON, false
	onError := func(_ token.Position, message string) {
		unterminated = unterminated || message == "raw string literal not terminated" || message == "comment not terminated"
	}
	for t := range tokens(c.code, scanner.ErrorHandler(onError)) {
		depth, last = depth+t.nesting(), t.kind
	}
	if unterminated || depth > 0 || depth == 0 && last != token.SEMICOLON && last.IsOperator() {
		return false
	}
	return c.mainStart < 0 || strings.HasSuffix(trimmed, "\n")
}
