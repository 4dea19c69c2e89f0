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

// readCommands returns the function that a %exec names, or "".
func (r *reader) readCommands(s *section, c *cell.Cell) (exec string, err error) {
	for _, from := range c.Commands {
		words, err := from.Words()
		isShell := strings.HasPrefix(from.Name, "!") || slices.Contains([]string{"%%script", "%%bash", "%%sh"}, from.Name)
		if err != nil && !isShell {
			return "", fmt.Errorf("on line %d, %w", from.Line, err)
		}
		var args []string
		switch translated := translate(c, from, words); {
		case translated != nil:
			s.commands = append(s.commands, translated)
		case slices.Contains(idle, from.Name) || from.Name == "!*" && oneLine(from.Text) == "puzzlebook link":
		case from.Name == "%test":
			s.isTest, args = true, words
			r.notes.add(s.number, "The tests of cell %d are in main_test.go, for go test.", s.number)
		case from.Name == "%exec" && len(words) > 0 && token.IsIdentifier(words[0]):
			exec, args = words[0], words[1:]
		case from.Name == "%%" || from.Name == "%main" || from.Name == "%args":
			args = words
		default:
			r.notes.add(s.number, "The command %s of cell %d is left out.", strings.TrimSpace(c.Line(from.Line)), s.number)
		}
		if len(args) > 0 {
			r.args = args
		}
	}
	return exec, nil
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
