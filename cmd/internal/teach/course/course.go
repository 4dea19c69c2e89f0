// Package course reads lessons as code: what a teacher's notebook sets, and what a student's notebook answers. It runs nothing.
package course

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/verdict"
	"puzzlebook/notebooks/check"
)

// Marking imports the checks under names that no student's declaration hides.
const (
	checkImport  = "import " + generated.Prefix + `check "puzzlebook/notebooks/check"`
	lessonImport = "import " + generated.Prefix + `lesson "puzzlebook/notebooks/check/lesson"`
)

// A Course is a lesson, ready to be marked.
type Course struct {
	Name      string
	Exercises []verdict.Exercise
	Own       bool // it is a teacher's, and not one of ours

	root      string // the name of a teacher's lesson in the notebook
	scoreCall string
	scoring   Cell         // what that call needs
	types     declarations // that it needs too, and which belong to the student's notebook
	worked    []Cell
	given     []Cell // the students' copy
	prose     map[string]bool
}

// Shipped returns our three lessons, with their worked copies from the library's folder.
func Shipped(library string) (all []*Course, err error) {
	for _, l := range check.Lessons() {
		c := &Course{Name: l.Name, scoring: Cell{Imports: []string{checkImport}}}
		arguments := []string{fmt.Sprintf("%q", l.Name)}
		for _, e := range l.Exercises {
			exercise := verdict.Exercise{Name: e.Name, Function: cmp.Or(e.Function, e.Name), Step: e.Step, Points: e.Points}
			c.Exercises, arguments = append(c.Exercises, exercise), append(arguments, exercise.Expression())
		}
		c.scoreCall = generated.Prefix + "check.Score(" + strings.Join(arguments, ", ") + ")"
		path := filepath.Join(library, "notebooks/lessons/solutions", l.Name+".ipynb")
		worked, err := notebook.Read(path)
		if err == nil {
			err = c.setWorked(worked)
		}
		// A teacher may have deleted the worked copies. Marks do not depend on them.
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		all = append(all, c)
	}
	return all, nil
}

func (c *Course) setWorked(worked *notebook.Notebook) error {
	given, err := worked.ForStudents()
	if err != nil {
		return err
	}
	c.worked, c.given, c.prose = ReadCode(worked), ReadCode(given), map[string]bool{}
	for _, cell := range given.Cells {
		c.prose[string(cell.Source)] = cell.Type != "code"
	}
	return nil
}

// Steps returns the number of steps.
func (c *Course) Steps() int {
	return slices.MaxFunc(c.Exercises, func(a, b verdict.Exercise) int { return a.Step - b.Step }).Step
}

// Scoring returns a plain cell, and a body to run after it, that score a notebook which has some declarations.
func (c *Course) Scoring(has func(name string) bool) (Cell, string) {
	lacking := slices.DeleteFunc(slices.Clone(c.types), func(d Decl) bool { return has(cmp.Or(d.Receiver, d.Name())) })
	return c.scoring.Only(slices.Concat(lacking, c.scoring.Decls)...), c.scoreCall
}

// Packages returns the paths and names of the packages that scoring and the worked solutions may need.
func (c *Course) Packages() []string { return Packages(c.worked) }

// Solution returns a plain cell with the worked solution of an exercise, and those of its helpers that a notebook lacks.
func (c *Course) Solution(e verdict.Exercise, has func(name string) bool) (Cell, bool) {
	all := latest(c.worked)
	solution, found := all.find(e.Function)
	if !found {
		return Cell{}, false
	}
	isHad := func(d Decl) bool { return has(d.Name()) || d.overlaps(solution) }
	helpers := slices.DeleteFunc(all.mentioned(solution.tokens, isHad), isHad)
	return Cell{Imports: importsOf(c.worked)}.Only(append(helpers, solution)...), true
}

func importsOf(cells []Cell) (imports []string) {
	for _, c := range cells {
		imports = append(imports, c.Imports...)
	}
	return imports
}

func (c *Course) isExercise(d Decl) bool {
	return slices.ContainsFunc(c.Exercises, func(e verdict.Exercise) bool { return d.declares(e.Function) })
}

// isGiven reports whether a declaration is as the student was handed it.
func (c *Course) isGiven(d Decl) bool {
	return slices.ContainsFunc(c.given, func(given Cell) bool { return slices.ContainsFunc(given.Decls, d.same) })
}

// IsBlank reports whether a function still has its placeholder, and nothing of the student's.
func (c *Course) IsBlank(d Decl) bool {
	const placeholder = "panic ( check . ToDo ( ) )"
	text := strings.Join(d.tokens, " ")
	isAll := strings.Count(text, "{") == 1 && strings.HasSuffix(text, "{ "+placeholder+" }")
	return isAll || strings.Contains(text, placeholder) && c.isGiven(d)
}
