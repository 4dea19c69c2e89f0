package session

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/kernel/internal/host/run"
)

// cellCommands take the rest of the cell as their input.
var cellCommands = map[string]func(e *execution, command cell.Command, input string) error{
	"%%writefile": (*execution).writeFile,
	"%%script":    (*execution).script,
	"%%bash":      (*execution).script,
	"%%sh":        (*execution).script,
}

func (e *execution) shellLine(command cell.Command) error {
	if command.Name == "!" {
		return e.shell(command.Text, e.WorkDir(), e.env, nil)
	}
	// Notebooks open with this line for stock GoNB. It must work here with no puzzlebook on PATH.
	if slices.Equal(strings.Fields(command.Text), []string{"puzzlebook", "link"}) {
		return e.module.Link()
	}
	return e.shell(command.Text, e.module.Dir(), e.module.ShellEnv(e.ctx, e.settings(e.out.note)), nil)
}

func (e *execution) script(command cell.Command, input string) error {
	line := command.Text
	if command.Name != "%%script" {
		line = strings.TrimPrefix(command.Name, "%%") + " " + line
	} else if line == "" {
		return errors.New("usage: %%script COMMAND")
	}
	return e.shell(line, e.WorkDir(), e.env, strings.NewReader(input))
}

func (e *execution) shell(line, dir string, env []string, input io.Reader) error {
	job := run.Job{Shell: line, Dir: dir, Env: append(slices.Clip(env), "PWD="+dir), Stdin: input}
	if err := e.runner.Run(e.ctx, job, e.out); err != nil {
		return fmt.Errorf("the command failed: %w", err)
	}
	return nil
}

func (e *execution) writeFile(command cell.Command, input string) error {
	words, err := command.Words()
	if err != nil {
		return err
	}
	file, err := e.create(words)
	if err != nil {
		return err
	}
	_, err = file.WriteString(input)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	verb := "Wrote"
	if len(words) > 1 {
		verb = "Appended to"
	}
	e.out.printf("%s %s\n", verb, strings.TrimPrefix(file.Name(), e.WorkDir()+"/"))
	return nil
}
