package notebook

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/base/lesson"
)

func shipped(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("../../../notebooks/lessons", name+".ipynb"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestStudentCopiesHaveNotDrifted(t *testing.T) {
	for _, l := range lesson.All() {
		want, err := StudentCopy(shipped(t, "solutions/"+l.Name))
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(shipped(t, l.Name), want) {
			t.Errorf("%s.ipynb differs from its worked copy: edit the one in solutions/, and run go generate ./internal/app/notebook", l.Name)
		}
		if bytes.Contains(want, []byte("SOLUTION")) || bytes.Contains(want, []byte("passes all")) {
			t.Errorf("the student copy of %s holds part of the worked one", l.Name)
		}
	}
}

func TestEveryStepHasItsParts(t *testing.T) {
	for _, l := range lesson.All() {
		n, err := Parse(shipped(t, l.Name))
		if err != nil || n.Lesson() != l.Name {
			t.Fatalf("%s: %v", l.Name, err)
		}
		steps := [][]Cell{nil}
		for _, cell := range n.Cells {
			if strings.Contains(string(cell.Source), fmt.Sprintf("## Step %d.", len(steps))) {
				steps = append(steps, nil)
			}
			steps[len(steps)-1] = append(steps[len(steps)-1], cell)
		}
		if len(steps)-1 != l.Steps() {
			t.Fatalf("%s has %d steps, want %d", l.Name, len(steps)-1, l.Steps())
		}
		points := make([]int, len(steps))
		for _, e := range l.Exercises {
			points[e.Step] += e.Points
			cells := steps[e.Step]
			at := slices.IndexFunc(cells, holds(fmt.Sprintf("check.Exercise(%q, %s)", e.Name, e.Expression())))
			if at < 0 || !holds(placeholder)(cells[at]) || !holds("<details>")(cells[at+1]) {
				t.Errorf("%s: step %d lacks a stub, a check or a hint for %s", l.Name, e.Step, e.Name)
			}
		}
		for step := 1; step < len(steps); step++ {
			if !holds(fmt.Sprintf("(%d points)\n", points[step]))(steps[step][0]) {
				t.Errorf("%s: the heading of step %d should say %d points", l.Name, step, points[step])
			}
			if !slices.ContainsFunc(steps[step], func(c Cell) bool { return c.Tagged("picture") && bytes.Contains(c.Outputs, []byte("text/html")) }) {
				t.Errorf("%s: step %d has no saved picture", l.Name, step)
			}
		}
	}
}

func holds(text string) func(Cell) bool {
	return func(c Cell) bool { return strings.Contains(string(c.Source), text) }
}

func TestMisplacedMarkersAreRefused(t *testing.T) {
	for _, source := range []string{beginSolution, endSolution, beginSolution + "\n" + beginSolution + "\n" + endSolution} {
		_, err := StudentCopy(fmt.Appendf(nil, `{"cells": [{"cell_type": "code", "source": %q}]}`, source))
		if err == nil || !strings.HasPrefix(err.Error(), "cell 1: ") {
			t.Errorf("%q: got %v", source, err)
		}
	}
}
