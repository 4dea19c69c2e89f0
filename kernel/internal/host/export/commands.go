package export

import (
	"fmt"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/internal/cell"
)

// A command writes a % or ! command as a statement.
type command func(f *file) string

// idle lists the commands that only concern the kernel.
var idle = strings.Fields("%ls %list %help %version %autoget %noautoget %time %trace")

func (b *book) readCommands(u *unit, c *cell.Cell) error {
	for _, from := range c.Commands {
		words, err := from.Words()
		isShell := strings.HasPrefix(from.Name, "!") || slices.Contains([]string{"%%script", "%%bash", "%%sh"}, from.Name)
		if err != nil && !isShell {
			return fmt.Errorf("on line %d, %w", from.Line, err)
		}
		line := strings.TrimSpace(c.Line(from.Line))
		if slices.Contains(idle, from.Name) || from.Name == "!*" && oneLine(from.Text) == "puzzlebook link" {
			continue
		}
		if taken := b.takeProgram(u, from, words); taken {
			continue
		}
		if translated := translate(c, from, words); translated != nil {
			u.commands = append(u.commands, translated)
		} else {
			b.note(u.number, "The command %s of cell %d is left out.", line, u.number)
		}
	}
	if len(u.steps) > 0 || u.isTest {
		u.args, b.args = b.args, nil
	}
	return nil
}

// takeProgram takes in a command if it says what to run, or with which arguments.
func (b *book) takeProgram(u *unit, from cell.Command, words []string) bool {
	switch {
	case from.Name == "%test":
		u.isTest = true
		b.note(u.number, "The tests of cell %d are in main_test.go, for go test.", u.number)
	case from.Name == "%exec" && len(words) > 0 && token.IsIdentifier(words[0]):
		call := &unit{number: u.number, text: words[0] + "()"}
		l, _ := b.parse(call, bodyPrefix, call.text, "\n}") // it is an identifier
		p := l.bodyPiece(l.body(), 0)
		p.unit = u
		u.steps, words = append(u.steps, p), words[1:]
	case from.Name != "%%" && from.Name != "%main" && from.Name != "%args":
		return false
	}
	if len(words) > 0 {
		b.args = words
	}
	return true
}

// translate returns nil for a command that means nothing in a program.
func translate(c *cell.Cell, from cell.Command, words []string) command {
	input, _ := c.Input(from)
	if input != "" && !strings.HasSuffix(input, "\n") {
		input += "\n"
	}
	switch {
	case from.Name == "!":
		return shell(from.Text, "")
	case from.Name == "%%script":
		return shell(from.Text, input)
	case from.Name == "%%bash", from.Name == "%%sh":
		return shell(strings.TrimSpace(from.Name[2:]+" "+from.Text), input)
	case from.Name == "%%writefile" && len(words) == 2 && words[0] == "-a":
		return shell("cat >> '"+strings.ReplaceAll(words[1], "'", `'\''`)+"'", input)
	case from.Name == "%%writefile" && len(words) == 1:
		return func(f *file) string {
			return f.orFatal(fmt.Sprintf("%s.WriteFile(%s, []byte(%s), 0o666)", f.pkg("os"), f.path(words[0]), literal(input)))
		}
	case from.Name == "%cd" && len(words) == 1:
		return func(f *file) string { return f.orFatal(f.pkg("os") + ".Chdir(" + f.path(words[0]) + ")") }
	case from.Name == "%env" && len(words) > 0:
		name, value, _ := strings.Cut(strings.Join(words, "="), "=")
		return func(f *file) string { return fmt.Sprintf("%s.Setenv(%q, %q)", f.pkg("os"), name, value) }
	}
	return nil
}

// path expands ~ and $VARIABLES, as the kernel does in a command.
func (f *file) path(name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		name = "${HOME}" + name[1:]
	}
	if strings.Contains(name, "$") {
		return fmt.Sprintf("%s.ExpandEnv(%q)", f.pkg("os"), name)
	}
	return strconv.Quote(name)
}

func (f *file) orFatal(call string) string {
	return fmt.Sprintf("if err := %s; err != nil {\n%s.Fatal(err)\n}", call, f.pkg("log"))
}

func shell(line, input string) command {
	return func(f *file) string {
		f.usesShell = true
		return fmt.Sprintf("%s(%s, %s)", f.names.shell, literal(line), literal(input))
	}
}

func (f *file) shellFunction() string {
	const function = `// %[1]s runs a shell command with some input.
func %[1]s(command, input string) {
	cmd := %[2]s.Command("bash", "-c", command)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = %[3]s.NewReader(input), %[4]s.Stdout, %[4]s.Stderr
	%[5]s
}
`
	return fmt.Sprintf(function, f.names.shell, f.pkg("os/exec"), f.pkg("strings"), f.pkg("os"), f.orFatal("cmd.Run()"))
}

// literal quotes text in the way that is easier to read.
func literal(text string) string {
	if strings.ContainsAny(text, "\n\"\\") && strconv.CanBackquote(strings.ReplaceAll(text, "\n", "")) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
