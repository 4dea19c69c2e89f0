package lesson

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"puzzlebook/internal/number"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/verdict"
	"puzzlebook/kernel/nb"
	"puzzlebook/notebooks/check/internal/source"
	"puzzlebook/notebooks/check/internal/subprocess"
)

// Check runs function on the cases of the named exercise, and shows either the first that fails or the points earned.
// On Puzzlebook's kernel, a case that fails is then shown step by step.
func Check(l Lesson, exercise string, function any) {
	if err := check(l, exercise, function); err != nil && !subprocess.Inside() {
		nb.Show(err)
	}
}

func check(l Lesson, exercise string, function any) error {
	j, err := newJudge(l)
	if err != nil {
		return err
	}
	at := l.index(exercise)
	if at < 0 {
		var names []string
		for _, e := range l.Exercises {
			names = append(names, e.Name)
		}
		return fmt.Errorf("the lesson %s has no exercise named %q: it has %s", l.Name, exercise, number.List(names))
	}
	v, outcome := j.judge(at, function)
	if err := fault(v); err != nil || subprocess.Inside() {
		return err
	}
	newName := j.newName(at, function)
	j.noteRenaming(at, newName)
	if newName != "" && strings.EqualFold(nameOf(function), v.Function) {
		nb.Show(j.renamed(at, newName).Card())
		return nil
	}
	if !j.isAnswer(at, function) && v.Status == verdict.Passed {
		v.Advice = append(v.Advice, fmt.Sprintf("But the points go to the function named %s, and this is another.", v.Function))
	}
	for _, card := range v.Cards() {
		nb.Show(card)
	}
	if v.Call != "" {
		outcome.OfferReplay(v.Call, j.aside(at, function, outcome))
	}
	return nil
}

// Score checks every exercise afresh, and shows the points for each. It takes the functions in the lesson's order.
// On Puzzlebook's kernel, it gives a score even while some of them do not exist.
func Score(l Lesson, functions ...any) {
	sheet, err := score(l, functions)
	if !subprocess.Inside() {
		nb.Show(sheet, err)
	}
}

func score(l Lesson, functions []any) (verdict.Sheet, error) {
	j, err := newJudge(l)
	if err != nil {
		return nil, err
	}
	sheet := make(verdict.Sheet, len(l.Exercises))
	for at := range sheet {
		sheet[at] = j.scoreOne(at, functions)
		err = errors.Join(err, fault(sheet[at]), sheet[at].Record())
	}
	if err != nil {
		return nil, err
	}
	return sheet, nil
}

// scoreOne finds an exercise's function by its name, or else by its place.
func (j *judge) scoreOne(at int, functions []any) verdict.Verdict {
	isNamed := func(f any) bool { return nameOf(f) == j.outline[at].Function }
	given := slices.IndexFunc(functions, isNamed)
	// Two exercises may be one generic function, at different types.
	if len(functions) == len(j.outline) && (given < 0 || isNamed(functions[at])) {
		given = at
	}
	missing := verdict.Verdict{Lesson: j.Name, Exercise: j.outline[at], Status: verdict.Missing}
	if given < 0 || functions[given] == nil {
		return missing
	}
	// Every copy has to count the same checks, whatever only the original knows.
	v, _ := j.judge(at, functions[given])
	newName, _ := os.ReadFile(j.renamingFile(at)) // there is seldom such a file
	switch {
	case fault(v) != nil:
	case strings.EqualFold(string(newName), v.Function):
		// A change of capitals is sure to be a renaming. Another name may be that of a second try, beside the first.
		return j.renamed(at, string(newName))
	case !j.isAnswer(at, functions[given]):
		return missing
	}
	v.Renamed = string(newName)
	return v
}

// isAnswer reports whether a function is the one that marking would find under the exercise's name.
func (j *judge) isAnswer(at int, function any) bool {
	name := j.outline[at].Function
	return nameOf(function) == name || j.code.MayBeVariable(name)
}

// newName returns what an exercise's function may have been renamed to, if the kernel only remembers it under the old name.
func (j *judge) newName(at int, function any) string {
	if source.Folder() == "" {
		return ""
	}
	return j.code.Renamed(j.outline[at].Function, nameOf(function), runningCell())
}

// noteRenaming leaves word for the score cell, which could not tell. If that fails, the card has still said it.
func (j *judge) noteRenaming(at int, newName string) {
	if newName == "" {
		_ = os.Remove(j.renamingFile(at))
		return
	}
	_ = os.WriteFile(j.renamingFile(at), []byte(newName), 0o600)
}

func (j *judge) renamingFile(at int) string {
	if source.Folder() == "" {
		return ""
	}
	return filepath.Join(source.Folder(), ".renamed-"+j.outline[at].Function)
}

func (j *judge) renamed(at int, newName string) verdict.Verdict {
	v := verdict.Verdict{Lesson: j.Name, Exercise: j.outline[at], Status: verdict.Missing}
	v.Advice = []string{fmt.Sprintf("The cell declares %s, and not %s. The kernel remembers another version, which a restart "+
		"may lose. Name it %[2]s again, with the same capitals, and run the cell.", newName, v.Function)}
	return v
}

// runningCell returns the file that our kernel makes up for the cell which has called the check.
func runningCell() string {
	for depth := 1; ; depth++ {
		_, file, _, ok := runtime.Caller(depth)
		if !ok || generated.IsFile(file) {
			return file
		}
	}
}
