package cell

import (
	"errors"
	"strings"
	"unicode"
)

// commentPrefix makes a command valid Go, for editors that know nothing of notebooks.
const commentPrefix = "//gonb:"

// A Command is a line that starts with % or !.
type Command struct {
	Name string // "%ls", "%%", "%%bash", "!" or "!*"
	Text string // all that follows the name, with continued lines joined
	Line int

	end int // the offset of the next line
}

// takesCell reports whether the rest of the cell is the command's input and not Go.
func (c Command) takesCell() bool {
	return len(c.Name) > 2 && strings.HasPrefix(c.Name, "%%") && unicode.IsLetter(rune(c.Name[2]))
}

func (c Command) startsMain() bool { return c.Name == "%%" || c.Name == "%main" }

// Words splits the command's text at spaces outside double quotes.
// Inside quotes, a backslash escapes the next character.
func (c Command) Words() ([]string, error) {
	var words []string
	var word strings.Builder
	var started, quoted, escaped bool
	for _, r := range c.Text + " " {
		switch {
		case escaped:
			word.WriteRune(unescape(r))
			escaped = false
		case r == '"':
			quoted, started = !quoted, true
		case quoted && r == '\\':
			escaped = true
		case quoted || !unicode.IsSpace(r):
			word.WriteRune(r)
			started = true
		case started:
			words = append(words, word.String())
			word.Reset()
			started = false
		}
	}
	if quoted {
		return nil, errors.New("a double quote is not closed")
	}
	return words, nil
}

func unescape(r rune) rune {
	switch r {
	case 'n':
		return '\n'
	case 't':
		return '\t'
	}
	return r
}

// cutCommands returns the commands in text, and text with their lines blanked.
// It stops after a command that takes the rest of the cell.
func cutCommands(text string) (commands []Command, code string) {
	rest := []byte(text)
	closer := "" // what ends the raw string or comment that is open
	for start, number := 0, 1; start < len(text); {
		end := lineEnd(text, start)
		line := strings.TrimPrefix(text[start:end], commentPrefix)
		if closer != "" || !isCommand(line) {
			closer = openAfter(text[start:end], closer)
			start, number = end, number+1
			continue
		}
		line = strings.TrimRight(line, "\r\n")
		for strings.HasSuffix(line, `\`) && end < len(text) {
			next := lineEnd(text, end)
			line = line[:len(line)-1] + " " + strings.TrimRight(strings.TrimPrefix(text[end:next], commentPrefix), "\r\n")
			end = next
		}
		command := newCommand(line)
		if command.Name == "%%time" { // IPython's form, which unlike the others with %% is followed by Go
			command.Name = "%time"
		}
		command.Line, command.end = number, end
		commands = append(commands, command)
		if command.takesCell() {
			blank(rest[start:])
			break
		}
		blank(rest[start:end])
		start, number = end, number+strings.Count(text[start:end], "\n")
	}
	return commands, string(rest)
}

func isCommand(line string) bool {
	return strings.HasPrefix(line, "%") || strings.HasPrefix(line, "!")
}

func newCommand(line string) Command {
	nameEnd := strings.IndexFunc(line+" ", unicode.IsSpace)
	switch {
	case strings.HasPrefix(line, "!*"):
		nameEnd = 2
	case strings.HasPrefix(line, "!"):
		nameEnd = 1
	}
	return Command{Name: line[:nameEnd], Text: strings.TrimSpace(line[nameEnd:])}
}

// openAfter follows one line of Go, and returns what would close the raw string or comment left open.
func openAfter(line, closer string) string {
	for i := 0; i < len(line); i++ {
		switch rest := line[i:]; {
		case rest[0] == '\\' && (closer == `"` || closer == "'"):
			i++
		case closer != "":
			if strings.HasPrefix(rest, closer) {
				i += len(closer) - 1
				closer = ""
			}
		case strings.HasPrefix(rest, "//"):
			return ""
		case strings.HasPrefix(rest, "/*"):
			closer = "*/"
			i++
		case strings.IndexByte("`\"'", rest[0]) >= 0:
			closer = rest[:1]
		}
	}
	if closer == `"` || closer == "'" {
		return ""
	}
	return closer
}

func lineEnd(text string, start int) int {
	if i := strings.IndexByte(text[start:], '\n'); i >= 0 {
		return start + i + 1
	}
	return len(text)
}

// blank erases text but keeps every offset and line number.
func blank(text []byte) {
	for i, b := range text {
		if b != '\n' {
			text[i] = ' '
		}
	}
}
