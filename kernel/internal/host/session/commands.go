package session

import (
	_ "embed"
	"errors"
	"fmt"
	"go/token"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/library"
	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/host/state"
)

//go:embed help.md
var helpPage string

// A lineCommand takes from least to most words.
type lineCommand struct {
	usage       string
	least, most int
	run         func(e *execution, words []string) error
}

const many = 1 << 30

var lineCommands = map[string]lineCommand{
	"%%":         {"[ARGS]", 0, many, (*execution).addArgs},
	"%main":      {"[ARGS]", 0, many, (*execution).addArgs},
	"%args":      {"ARGS", 0, many, func(e *execution, words []string) error { e.args = words; return nil }},
	"%exec":      {"FUNCTION [ARGS]", 1, many, (*execution).setExec},
	"%test":      {"[FLAGS]", 0, many, func(e *execution, words []string) error { e.test = true; return e.addArgs(words) }},
	"%time":      {"", 0, many, (*execution).startClock},
	"%timeit":    {"STATEMENT", 1, many, nil}, // newCell has replaced it
	"%trace":     {"[STEPS]", 0, 1, (*execution).setTrace},
	"%ls":        {"", 0, 0, (*execution).list},
	"%list":      {"", 0, 0, (*execution).list},
	"%rm":        {"NAME...", 1, many, (*execution).remove},
	"%remove":    {"NAME...", 1, many, (*execution).remove},
	"%reset":     {"[go.mod]", 0, 1, (*execution).reset},
	"%cd":        {"[FOLDER]", 0, 1, (*execution).changeDir},
	"%env":       {"NAME VALUE", 1, 2, (*execution).changeEnv},
	"%goflags":   {"[FLAGS]", 0, many, (*execution).changeFlags},
	"%autoget":   {"", 0, 0, func(e *execution, _ []string) error { e.autoGet = true; return nil }},
	"%noautoget": {"", 0, 0, func(e *execution, _ []string) error { e.autoGet = false; return nil }},
	"%capture":   {"[-a] FILE", 1, 2, (*execution).startCapture},
	"%version":   {"", 0, 0, (*execution).version},
	"%help":      {"", 0, 0, (*execution).help},
}

const (
	editsAreSeen = "edits to local modules are seen without it"
	useInput     = "ask with nb.Input in Go code"
)

// unsupported gives, for each of GoNB's commands that is left out, what to do instead.
var unsupported = map[string]string{
	"%wasm":          "cells run as ordinary programs",
	"%widgets":       "nb.Interact shows sliders, and nb.Play boards that can be clicked",
	"%widgets_hb":    "nb.Interact shows sliders, and nb.Play boards that can be clicked",
	"%track":         editsAreSeen,
	"%untrack":       editsAreSeen,
	"%goworkfix":     "use !*go mod edit -replace, or a go.work alone",
	"%with_inputs":   useInput,
	"%with_password": useInput,
}

// Commands returns the names of the % commands, in order.
func Commands() []string {
	names := slices.Concat(slices.Collect(maps.Keys(lineCommands)), slices.Collect(maps.Keys(cellCommands)))
	slices.Sort(names)
	return names
}

func (e *execution) command(command cell.Command) error {
	err := e.ctx.Err()
	if err == nil {
		err = e.dispatch(command)
	}
	switch {
	case err == nil:
		return nil
	case e.ctx.Err() != nil:
		return e.ctx.Err()
	}
	return newError("CommandError", place(e.cell, command.Line)+": "+err.Error(), quote(e.cell, command.Line, 0)...)
}

func (e *execution) dispatch(command cell.Command) error {
	if strings.HasPrefix(command.Name, "!") {
		return e.shellLine(command)
	}
	if run, ok := cellCommands[command.Name]; ok {
		input, first := e.cell.Input(command)
		if !first {
			return fmt.Errorf("%s must be on the cell's first line", command.Name)
		}
		if input != "" && !strings.HasSuffix(input, "\n") {
			input += "\n"
		}
		return run(e, command, input)
	}
	if instead, ok := unsupported[command.Name]; ok {
		return fmt.Errorf("GoNB's %s is not supported here: %s", command.Name, instead)
	}
	if command.Name == "%timeit" {
		return refuseTimeit(command)
	}
	known, ok := lineCommands[command.Name]
	if !ok {
		return fmt.Errorf("unknown command %s: %%help lists the commands", command.Name)
	}
	words, err := command.Words()
	if err != nil {
		return err
	}
	if len(words) < known.least || len(words) > known.most {
		return errors.New(strings.TrimSpace("usage: " + command.Name + " " + known.usage))
	}
	return known.run(e, words)
}

// addArgs lets a bare %% follow %args.
func (e *execution) addArgs(words []string) error {
	if len(words) > 0 {
		e.args = words
	}
	return nil
}

func (e *execution) setExec(words []string) error {
	if !token.IsIdentifier(words[0]) {
		return fmt.Errorf("%q is not the name of a function", words[0])
	}
	e.exec = words[0]
	return e.addArgs(words[1:])
}

func (e *execution) list([]string) error {
	e.out.printf("%s", e.state.Load())
	return nil
}

func (e *execution) remove(names []string) error {
	for _, name := range names {
		next, notes := e.state.Load().Remove(name)
		if len(notes) == 0 {
			notes = []string{"Nothing is remembered as " + name}
		}
		e.state.Store(&next)
		e.out.printf("%s\n", strings.Join(notes, "\n"))
	}
	e.dropUnusedValues()
	return nil
}

func (e *execution) reset(words []string) error {
	if len(words) > 0 && words[0] != "go.mod" {
		return errors.New("usage: %reset [go.mod]")
	}
	if len(words) == 0 {
		e.state.Store(&state.State{})
		e.dropUnusedValues()
		e.out.printf("All declarations and kept values are forgotten.\n")
	}
	return e.module.Reset()
}

func (e *execution) changeDir(words []string) error {
	if len(words) > 0 {
		dir := e.path(words[0])
		info, err := os.Stat(dir)
		if err != nil {
			return err
		}
		if !info.IsDir() {
			return fmt.Errorf("%s is not a folder", dir)
		}
		e.setDir(dir)
	}
	e.out.printf("Working folder: %s\n", e.WorkDir())
	return nil
}

func (e *execution) changeEnv(words []string) error {
	name, value, ok := strings.Cut(words[0], "=")
	if name == "" || ok == (len(words) == 2) {
		return errors.New("usage: %env NAME VALUE")
	}
	if !ok {
		value = words[1]
	}
	if strings.ContainsRune(name+value, 0) {
		return errors.New("the environment cannot hold a zero byte")
	}
	e.setEnv(name, value)
	e.out.printf("Set: %s=%q\n", name, value)
	return nil
}

func (e *execution) changeFlags(words []string) error {
	if len(words) > 0 {
		e.flags = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	}
	e.out.printf("%%goflags=%q\n", e.flags)
	return nil
}

func (e *execution) startCapture(words []string) error {
	if err := e.out.close(); err != nil {
		return err
	}
	var err error
	e.out.capture, err = e.create(words)
	return err
}

// create opens the file of "[-a] FILE".
func (e *execution) create(words []string) (*os.File, error) {
	mode := os.O_TRUNC
	if len(words) > 0 && words[0] == "-a" {
		mode, words = os.O_APPEND, words[1:]
	}
	if len(words) != 1 {
		return nil, errors.New("name one file, with -a before it to append")
	}
	return os.OpenFile(e.path(words[0]), os.O_WRONLY|os.O_CREATE|mode, 0o666)
}

func (e *execution) version([]string) error {
	e.out.printf("Puzzlebook %s, built with %s for %s/%s\n", library.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return nil
}

func (e *execution) help([]string) error {
	e.out.Display(pipe.Display{Data: pipe.Bundle{"text/markdown": helpPage, "text/plain": helpPage}})
	return nil
}
