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
	Questions []notebook.Question
	Own       bool // it is a teacher's, and not one of ours

	root      string // the name of a teacher's lesson in the notebook
	scoreCall string
	scoring   Cell              // what that call needs
	shared    declarations      // the types, methods and errors that it needs too, and which belong to the student's notebook
	imports   map[string]string // the worked copy's paths, by name
	worked    []Cell
	given     []Cell          // the students' copy
	cellIDs   map[string]bool // of the students' copy, but for the cells that take written answers
	prose     map[string]bool
}

// Shipped returns our three lessons, with their worked copies from the library's folder.
func Shipped(library string) (all []*Course, err error) {
	for _, l := range check.Lessons() {
		c := &Course{Name: l.Name, scoring: Cell{Imports: []string{checkImport}}}
		arguments := []string{fmt.Sprintf("%q", l.Name)}
		for _, e := range l.Exercises {
			exercise := verdict.Exercise{Name: e.Name, Function: cmp.Or(e.Function, e.Name), Step: e.Step, Points: float64(e.Points)}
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

// setWorked reads all that it can. After a stray marker, nothing is given.
func (c *Course) setWorked(worked *notebook.Notebook) (problems error) {
	c.Questions, problems = worked.Questions()
	c.worked, c.imports = ReadCode(worked), map[string]string{}
	for _, cell := range c.worked {
		for _, imp := range cell.code.Imports {
			c.imports[cmp.Or(imp.Alias, filepath.Base(strings.TrimSuffix(imp.Path, "/v2")))] = imp.Path
		}
	}
	given, err := worked.ForStudents()
	if err != nil {
		return errors.Join(err, problems)
	}
	c.given, c.prose, c.cellIDs = ReadCode(given), map[string]bool{}, map[string]bool{}
	for _, cell := range given.Cells {
		c.prose[string(cell.Source)] = cell.Type != "code"
		c.cellIDs[cell.ID] = cell.ID != "" && cell.Answers() == ""
	}
	return problems
}

// Steps returns the number of steps.
func (c *Course) Steps() int {
	return slices.MaxFunc(c.Exercises, func(a, b verdict.Exercise) int { return a.Step - b.Step }).Step
}

// Packages returns the paths and names of the packages that scoring and the worked solutions may need.
func (c *Course) Packages() []string { return Packages(c.worked) }

// Solution returns a plain cell with the worked solution of an exercise. It has its own copy of
// every helper, but for what students were given and a notebook still has.
func (c *Course) Solution(e verdict.Exercise, has func(name string) bool) (Cell, bool) {
	all := latest(c.worked)
	solution, found := all.find(e.Function)
	if !found {
		return Cell{}, false
	}
	words := slices.Clone(solution.tokens)
	for _, d := range all { // a type that students were not given brings all its methods
		if owner, isMethod := all.find(d.Receiver); isMethod && !c.isGiven(owner) {
			words = append(words, ownName(d))
		}
	}
	isHad := func(d Decl) bool {
		return d.overlaps(solution) || has(d.Name()) && (c.isGiven(d) || d.Receiver != "" && c.isExercise(d))
	}
	def := definition{decls: append(slices.DeleteFunc(all.mentioned(words, isHad), isHad), solution)}
	const prefix = markingPrefix + "solution_"
	isGiven := c.isSharedAndGiven()
	renamed := def.under(prefix, func(d Decl) bool { return d.overlaps(solution) || isGiven(d) }, c.worked, c.imports)
	var names []string
	for _, d := range renamed.Decls {
		names = append(names, d.Name())
	}
	renamed.Decls[len(renamed.Decls)-1].Source += "\n\n" + directive(names...) + "\n"
	return renamed.Only(renamed.Decls...), true
}

// isSharedAndGiven returns a test for what the teacher's code has to take from a student's notebook.
func (c *Course) isSharedAndGiven() func(Decl) bool {
	given := latest(c.given)
	return func(d Decl) bool {
		_, found := given.find(cmp.Or(d.Receiver, d.Name()))
		return found && isShared(d)
	}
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
