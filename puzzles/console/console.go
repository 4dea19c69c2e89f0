// Package console is where a typed game meets its player, so that one game
// loop serves a terminal and a notebook.
package console

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A Console shows a game and reads the player's answers.
type Console interface {
	// Say shows text exactly as given, with its own line ends.
	Say(text string)
	// Draw shows a position: as a picture where it can, and otherwise as the given text.
	Draw(position any, text string)
	// Ask shows a prompt and returns one line without its line end, or io.EOF when input has ended.
	Ask(prompt string) (string, error)
}

// New returns a Console of plain text, such as a terminal.
func New(in io.Reader, out io.Writer) Console {
	t := &terminal{lines: bufio.NewScanner(in), out: out}
	t.lines.Split(t.splitLine)
	return t
}

type terminal struct {
	lines    *bufio.Scanner
	out      io.Writer
	writeErr error // reported by the next Ask, which ends the game
	afterCR  bool  // the last line ended with CR, so an LF that comes next belongs to it
}

// splitLine ends a line at LF, CRLF or CR. It does not wait to see what follows a CR, as nothing may until the reply is shown.
func (t *terminal) splitLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if t.afterCR && bytes.HasPrefix(data, []byte("\n")) {
		advance, data = 1, data[1:]
	}
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		t.afterCR = data[end] == '\r'
		return advance + end + 1, data[:end], nil
	}
	if atEOF && len(data) > 0 {
		return advance + len(data), data, nil
	}
	return 0, nil, nil
}

func (t *terminal) Say(text string) {
	if t.writeErr == nil {
		_, t.writeErr = io.WriteString(t.out, text)
	}
}

func (t *terminal) Draw(_ any, text string) { t.Say(text) }

func (t *terminal) Ask(prompt string) (string, error) {
	if t.Say(prompt); t.writeErr != nil {
		return "", t.writeErr
	}
	if t.lines.Scan() {
		return strings.TrimPrefix(t.lines.Text(), "\ufeff"), nil
	}
	t.Say("\n") // nobody pressed Enter after the prompt
	switch err := t.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return "", fmt.Errorf("a line of input is longer than %d bytes", bufio.MaxScanTokenSize)
	case err != nil:
		return "", err
	}
	return "", io.EOF
}
