package cmd

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/internal/atomicfile"
	"puzzlebook/internal/testenv"
)

func TestWrittenAnswersReachTheGradebook(t *testing.T) {
	if testing.Short() {
		t.Skip("builds notebook cells")
	}
	t.Parallel()
	const worked = `{"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [
	{"cell_type": "code", "source": "var sums = lesson.Lesson{Name: \"sums\", Exercises: []lesson.Exercise{{\n` +
		`Name: \"double\", Points: 5, Cases: lesson.Cases{lesson.Call(1), lesson.Call(4)}}}}"},
	{"cell_type": "code", "source": "func double(n int) int {\n\t// BEGIN SOLUTION\n\treturn 2 * n\n\t// END SOLUTION\n}\n\n` +
		`%%\nlesson.Check(sums, \"double\", double)"},
	{"cell_type": "markdown", "metadata": {"tags": ["written"]}, "source": "### Overflow (3 points)\nWhen is it wrong?"},
	{"cell_type": "markdown", "metadata": {"tags": ["teacher"]}, "source": "Past half of MaxInt."},
	{"cell_type": "code", "source": "%%\nlesson.Score(sums, double)"}]}`
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	read := func(name string) string { return string(testenv.Must(os.ReadFile(at(name)))) }
	write := func(name, text string) { testenv.OK(t, atomicfile.Write(at(name), []byte(text), 0o600)) }
	holds := func(text string, parts ...string) {
		t.Helper()
		for _, part := range parts {
			if part, absent := strings.CutPrefix(part, "!"); strings.Contains(text, part) == absent {
				t.Errorf("wrong about %q in\n%s", part, text)
			}
		}
	}
	write("sums.ipynb", strings.NewReplacer("(3 points)", "", "lesson.Score", "fmt.Sprint").Replace(worked))
	holds(run("", "assign", at("sums.ipynb"), "--out", at("out")).stderr,
		"(2 points)\n"+at("sums.ipynb")+": has no score cell", "\npuzzlebook: mend the 2 problems above\n")
	write("sums.ipynb", worked)
	write("class.csv", "Name,Grade\nAnn,\nBo,\n")
	got := run("", "assign", at("sums.ipynb"), "--out", at("out"))
	holds(got.stdout+got.stderr, "Overflow", "3 points")
	blank := read("out/sums.ipynb")
	holds(blank, "!MaxInt")
	handIn := func(name, code, answer string) {
		write("in/"+name+".ipynb", strings.NewReplacer("panic(check.ToDo())", code, notebook.AnswerPrompt, answer).Replace(blank))
	}
	grade := func(flags ...string) string {
		got := run("", append([]string{"grade", at("in"), "--lesson", at("sums.ipynb"), "--format", "csv",
			"--roster", at("class.csv"), "--feedback", at("back")}, flags...)...)
		if got.code != 0 {
			t.Fatalf("%+v", got)
		}
		return got.stdout + got.stderr
	}
	handIn("Ann", "return n<<1", "For <b>huge</b> n")
	handIn("Bo", "return n + 1", notebook.AnswerPrompt)

	holds(grade("--by-hand", at("marks.csv")), "file,lesson,step1,step2,total,out_of,notes\nAnn.ipynb,sums,5,,,8,not marked yet: Overflow",
		"2 of 2 written answers", "No mark for Ann")
	holds(read("class.csv"), "Ann,\nBo,\n")
	holds(read("marks.answers.html"), "For &lt;b&gt;huge", "Past half of MaxInt.", "No answer was found.")
	holds(read("back/Ann.html"), "not final yet")

	write("marks.csv", strings.NewReplacer("Ann.ipynb,Overflow,,3,", "Ann.ipynb,Overflow,2.5,3,Say <how> huge",
		"Ann.ipynb,adjustment,,,", "Ann.ipynb,adjustment,-10%,,A day late",
		"Bo.ipynb,Overflow,,", "Bo.ipynb,Overflow,0,", "Bo.ipynb,adjustment,,", "Bo.ipynb,adjustment,-1,").Replace(read("marks.csv")))
	holds(grade("--by-hand", at("marks.csv")), "Ann.ipynb,sums,5,2.5,6.7,8,adjusted by -0.8: A day late", "Bo.ipynb,sums,0,0,0,8,")
	holds(read("class.csv"), "Ann,6.7\nBo,0\n")
	holds(read("back/Ann.html"), "Your mark: 6.7 of 8", "Say &lt;how&gt; huge", "A day late")
	holds(read("back/Ann.html"), "return n&lt;&lt;1", "!MaxInt", "!lesson.Call", "!%%")
	holds(read("back/Bo.html"), "return n + 1", "!huge")

	handIn("Bo", "return n + n", "Now I know")
	holds(grade("--by-hand", at("marks.csv")), "Bo.ipynb,sums,5,,,8,changed since it was marked: Overflow")
	holds(grade(), "Ann.ipynb,sums,5,,,8,", "--by-hand")
	holds(read("class.csv"), "Ann,6.7\nBo,0\n")
}
