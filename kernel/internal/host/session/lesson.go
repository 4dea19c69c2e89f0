package session

import (
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/verdict"
	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/instrument"
)

// The kernel does four things for the lessons: it counts their work, it keeps prints from burying a card,
// it lets a score be given with functions missing, and it tells the score of cells that have failed.

// linesBesideCard is how many lines a cell that shows a card may print.
const linesBesideCard = 200

var (
	checkers = []string{"puzzlebook/notebooks/check", "puzzlebook/notebooks/check/lesson"}
	// scoreCall also matches the names under which marking imports those packages.
	scoreCall = regexp.MustCompile(`\b(` + generated.Prefix + `)?(check|lesson)\.Score\(`)
	cardCall  = regexp.MustCompile(`\b(check\.Exercise|lesson\.Check|(check|lesson)\.Score)\(`)
)

// buildMetered builds a program, which counts its work if it can check an exercise.
func (e *execution) buildMetered(settings build.Settings, source build.Source) (binary string, err error) {
	if !canCheck(source) {
		return e.module.Build(e.ctx, settings, source)
	}
	plain := source.Text
	source.Text, source.Imports = instrument.Meter(plain), append(slices.Clip(source.Imports), instrument.Counter)
	if binary, err = e.module.Build(e.ctx, settings, source); err != nil {
		return "", err
	}
	// The checks quote main.go, so it has to hold what the student wrote.
	return binary, os.WriteFile(filepath.Join(e.module.Dir(), "main.go"), []byte(plain), 0o600)
}

// runScoring is runGo, but that a function which Score is given, and which the notebook lacks, becomes nil.
func (e *execution) runScoring() (err error) {
	if page, ok := e.out.Frontend.(interface{ LimitLines(int) }); ok && cardCall.MatchString(e.cell.Text) {
		page.LimitLines(linesBesideCard)
	}
	declared := declaredNames(e.cell)
	e.noteFailure(declared, false)
	defer func() { e.noteFailure(declared, err != nil) }()
	for {
		err := e.runGo()
		if err == nil {
			return nil
		}
		text := withoutMissing(e.cell, err.Error())
		if text == e.cell.Text {
			return err
		}
		e.cell = cell.New(e.cell.Count, text)
		e.sources[e.cell.File] = e.cell
	}
}

func declaredNames(c *cell.Cell) (names []string) {
	code, _ := c.Parse() // beside an error comes what could be made out
	for _, d := range code.Decls {
		for _, name := range d.Names {
			names = append(names, name.Name)
		}
	}
	for _, s := range code.Statements {
		for _, name := range s.Defines {
			names = append(names, name.Name)
		}
	}
	return names
}

// noteFailure keeps the list of the names whose last cell failed. What is remembered under them is older than the notebook's text.
func (s *Session) noteFailure(names []string, failed bool) {
	s.failed = slices.DeleteFunc(s.failed, func(name string) bool { return slices.Contains(names, name) })
	if failed {
		s.failed = append(s.failed, names...)
	}
}

// failedEnv is that list, for a program that can check an exercise.
func (s *Session) failedEnv(source build.Source) []string {
	if !canCheck(source) {
		return nil
	}
	return []string{verdict.EnvFailed + "=" + strings.Join(s.failed, " ")}
}

func canCheck(source build.Source) bool {
	return slices.ContainsFunc(source.Imports, func(path string) bool { return slices.Contains(checkers, path) })
}

// withoutMissing returns a cell's text with nil for each function of a Score at which the compiler has complained.
func withoutMissing(c *cell.Cell, complaints string) string {
	text := c.Text
	for _, argument := range slices.Backward(scoredFunctions(c.Text)) {
		from, to := c.Position(argument[0]), c.Position(argument[1])
		blamed := slices.ContainsFunc(placePattern.FindAllStringSubmatch(complaints, -1), func(place []string) bool {
			line, _ := strconv.Atoi(place[2])
			column, _ := strconv.Atoi(place[3]) // 0 if there is none
			return place[1] == c.File && line == from.Line && from.Column <= column && column < to.Column
		})
		if blamed {
			text = text[:argument[0]] + "nil" + text[argument[1]:]
		}
	}
	return text
}

// scoredFunctions returns where each argument of a cell's last Score starts and ends, but for the first, which is the lesson.
func scoredFunctions(text string) (arguments [][2]int) {
	calls := scoreCall.FindAllStringIndex(text, -1)
	if calls == nil {
		return nil
	}
	base := calls[len(calls)-1][1]
	file := token.NewFileSet().AddFile("", -1, len(text)-base)
	var s scanner.Scanner
	s.Init(file, []byte(text[base:]), nil, 0)
	start, afterComma := -1, false
	for depth := 0; depth >= 0; {
		pos, kind, _ := s.Scan()
		at := base + file.Offset(pos)
		ends := depth == 0 && (kind == token.COMMA || kind == token.RPAREN)
		if ends && start >= 0 {
			arguments = append(arguments, [2]int{start, start + len(strings.TrimSpace(text[start:at]))})
			start = -1
		} else if !ends && afterComma {
			start = at
		}
		afterComma = ends
		switch kind {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth--
		case token.EOF:
			return nil
		}
	}
	return arguments
}
