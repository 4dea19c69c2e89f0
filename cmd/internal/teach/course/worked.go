package course

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/verdict"
)

// A Worked is a teacher's notebook.
type Worked struct {
	// Shipped names the lesson, if this is a worked copy of one of ours.
	Shipped string

	notebook  *notebook.Notebook
	draft     *Course // which knows no exercises until the notebook has run
	arguments []string
}

// ReadWorked reads a teacher's notebook, as far as that can be done without running it.
// Beside an error it returns the notebook too, if its Recording may show more problems.
func ReadWorked(path string) (*Worked, error) {
	n, err := notebook.Read(path)
	if err != nil {
		return nil, err
	}
	w := &Worked{notebook: n, draft: &Course{Own: true}}
	err = w.draft.setWorked(n)
	err = errors.Join(err, w.findScore())
	if !slices.ContainsFunc(latest(w.draft.worked), w.isSolution) {
		return nil, errors.Join(errors.New("has no // BEGIN SOLUTION and // END SOLUTION lines, so it is not a worked copy"), err)
	}
	return w, err
}

func (w *Worked) findScore() error {
	for _, c := range slices.Backward(w.draft.worked) {
		if c.Scores && !c.teachers {
			return w.readScore(c)
		}
	}
	return errors.New("has no score cell: end it with a cell such as lesson.Score(myLesson, firstFunction, secondFunction)")
}

// CanScore reports whether its Recording has a lesson to score.
func (w *Worked) CanScore() bool { return w.draft.scoreCall != "" }

// isSolution is true of what differs in the students' copy, but for the cells that they do not get at all.
func (w *Worked) isSolution(d Decl) bool {
	return !w.draft.isGiven(d) && !w.isTeachers(d)
}

func (w *Worked) isTeachers(d Decl) bool {
	return slices.ContainsFunc(w.draft.worked, func(c Cell) bool { return c.teachers && c.parsed == d.cell() })
}

func (w *Worked) readScore(c Cell) error {
	layers := c.parsed.Layers()
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p; func _() {\n"+layers.Statements+"\n"+layers.Main+"\n}", 0)
	if err != nil {
		return fmt.Errorf("cell %d, which asks for the score, has a syntax error", c.Number)
	}
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) == 0 || !scoreCall.MatchString(strings.Join(tokens(types.ExprString(call.Fun)+"("), " ")) {
			continue
		}
		w.arguments = nil
		for _, argument := range call.Args {
			w.arguments = append(w.arguments, types.ExprString(argument))
		}
	}
	if w.arguments == nil {
		return fmt.Errorf("cell %d asks for a score, but names no lesson", c.Number)
	}
	if name, err := strconv.Unquote(w.arguments[0]); err == nil {
		w.Shipped = name
		return nil
	}
	w.draft.root = strings.TrimSuffix(w.arguments[0], "()")
	if _, found := latest(w.draft.worked).find(w.draft.root); !found {
		const format = "cell %d scores %s, which has to be declared with var or func: var %[2]s = lesson.Lesson{…}"
		return fmt.Errorf(format, c.Number, w.draft.root)
	}
	w.draft.scoring, w.draft.scoreCall = Cell{Imports: []string{lessonImport}}, w.call(fmt.Sprintf(
		"func() %slesson.Lesson { %[1]sl := %s; %[1]sl.Errors = %[3]s; return %[1]sl }()",
		generated.Prefix, w.arguments[0], errorsFunc(w.namedErrors())))
	return nil
}

// refuseDrafts objects to an exercise or a part of the definition that students would get twice,
// since a forgotten draft may hold a solution or a hidden case.
func (c *Course) refuseDrafts(def definition) (err error) {
	var earlier declarations
	for _, cell := range c.worked {
		for _, d := range cell.Decls {
			if cell.teachers || !c.isExercise(d) && !def.has(d) {
				continue
			}
			if draft, found := earlier.find(d.Name()); found {
				err = errors.Join(err, fmt.Errorf("cells %d and %d both declare %s: delete one, or tag it teacher",
					draft.CellNumber(), cell.Number, d.Name()))
			}
			earlier = append(earlier, d)
		}
	}
	return err
}

// call returns the score cell's call, for another lesson.
func (w *Worked) call(lesson string) string {
	return generated.Prefix + "lesson.Score(" + strings.Join(append([]string{lesson}, w.arguments[1:]...), ", ") + ")"
}

// added returns the fields that a lesson gets in place of its solutions.
func (w *Worked) added(key string) (fields string) {
	if names := w.namedErrors(); names != nil {
		fields = ",\n\tErrors: " + errorsFunc(names)
	}
	return fields + ",\n\t// What the cases should give, as puzzlebook assign recorded it.\n\tKey: `\n" + key + "`"
}

// Recording returns the notebook as a submission whose score gives the results of its own solutions.
func (w *Worked) Recording() *Submission { return w.draft.submission(w.draft.worked) }

// Like returns one of our lessons, with this notebook as its worked copy.
func (w *Worked) Like(shipped *Course) *Course {
	c := *shipped
	c.worked, c.given, c.prose, c.imports = w.draft.worked, w.draft.given, w.draft.prose, w.draft.imports
	c.Questions, c.cellIDs = w.draft.Questions, w.draft.cellIDs
	return &c
}

// Course returns the lesson, from as much of a score as its Recording got.
// Beside an error it returns one too, if that is whole enough to be tried for more problems.
func (w *Worked) Course(recorded verdict.Sheet) (*Course, error) {
	c := *w.draft
	c.imports = map[string]string{}
	for _, v := range recorded {
		c.Name, c.Exercises = v.Lesson, append(c.Exercises, v.Exercise)
		maps.Copy(c.imports, v.Imports)
	}
	key, err := keyOf(recorded).Text()
	if err != nil {
		return nil, err
	}
	all := latest(c.worked)
	def := all.define([]string{w.draft.root}, w.isSolution, w.added(key), "Solution", "Like")
	for _, d := range def.decls {
		if w.isSolution(d) {
			err = errors.Join(err, fmt.Errorf("the cases use %s, which is part of a solution: students would get it with them", d.Name()))
		}
	}
	for _, name := range def.statementVariables(c.worked) {
		err = errors.Join(err, fmt.Errorf("the cases use %s, which has to be declared with var, and not with :=", name))
	}
	drafts := c.refuseDrafts(def)
	if err != nil || recorded == nil {
		return nil, errors.Join(drafts, err, w.unmarkedError(&c))
	}
	given, err := w.handOut(&c, recorded).ForStudents()
	if err != nil {
		return nil, err
	}
	c.given = ReadCode(given)

	def = all.define(append(w.namedErrors(), w.draft.root), w.isSolution, w.added(key), "Solution", "Like")
	isGiven := c.isSharedAndGiven()
	c.scoring = def.under(markingPrefix, isGiven, c.worked, c.imports)
	c.shared = slices.DeleteFunc(slices.Clone(c.scoring.Decls), func(d Decl) bool { return !isGiven(d) })
	c.scoring.Decls, c.scoring.Imports = slices.DeleteFunc(c.scoring.Decls, isGiven), append(c.scoring.Imports, lessonImport)
	c.scoreCall = w.call(markingPrefix + w.arguments[0])
	return &c, drafts
}

// Unmarked returns the exercises that students would not get, or would get solved.
func (w *Worked) Unmarked(c *Course) (names []string) {
	for _, e := range c.Exercises {
		d, found := latest(w.draft.given).find(e.Function)
		solution, isDeclared := latest(w.draft.worked).find(e.Function)
		if isDeclared && (!found || d.same(solution)) {
			names = append(names, e.Name)
		}
	}
	return names
}

func (w *Worked) unmarkedError(c *Course) (err error) {
	for _, name := range w.Unmarked(c) {
		err = errors.Join(err, fmt.Errorf("%s needs the lines // BEGIN SOLUTION and // END SOLUTION inside its braces, "+
			"in a cell that students get", name))
	}
	return err
}

func keyOf(recorded verdict.Sheet) verdict.Key {
	key := verdict.Key{}
	for _, v := range recorded {
		if v.Answers != nil {
			key[v.Name] = *v.Answers
		}
	}
	return key
}
