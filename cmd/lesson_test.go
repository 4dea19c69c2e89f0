package cmd

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlebook/cmd/internal/teach/course"
	"puzzlebook/internal/testenv"
)

func TestGradeRefusesBadArguments(t *testing.T) {
	empty := t.TempDir()
	wantRefusal(t, "name the folder", "grade")
	wantRefusal(t, "no such file", "grade", filepath.Join(empty, "absent"))
	wantRefusal(t, "there is no .ipynb file", "grade", empty)
	wantRefusal(t, "a time above 0", "grade", "--time", "0s", empty)
	wantRefusal(t, "--show-hidden needs --feedback", "grade", "lesson.go", "--show-hidden")
	wantRefusal(t, "--roster-column needs --roster", "grade", "lesson.go", "--roster-column", "Quiz")
	wantRefusal(t, "no such file", "grade", "lesson.go", "--roster", filepath.Join(empty, "absent.csv"))
}

func TestAssignRefusesBadArguments(t *testing.T) {
	wantRefusal(t, "name one worked notebook and a folder", "assign", "lesson.go")
	wantRefusal(t, "no such file", "assign", "absent.ipynb", "--out", t.TempDir())
	wantRefusal(t, "would replace lesson.go", "assign", "lesson.go", "--out", ".")
	const lessons = "../notebooks/lessons/"
	wantRefusal(t, "would replace "+lessons+"solutions/wrap.ipynb", "assign", lessons+"wrap.ipynb", "--out", lessons+"solutions")
	if !course.IsHandOut(lessons + "wrap.ipynb") {
		t.Error("an earlier students' copy could not be replaced")
	}
}

func TestGradeFillsInARosterAndWritesFeedback(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a notebook cell")
	}
	t.Parallel()
	const answer = `{"cells": [{"cell_type": "code", "source":
		"func cappedProduct(a, b int16) (int16, bool) { return a * b, int(a)*int(b) <= 30000 }"}]}`
	dir := t.TempDir()
	var archive bytes.Buffer
	zipped := zip.NewWriter(&archive)
	testenv.Must(testenv.Must(zipped.Create("Ann Lee_11_assignsubmission_file/chiffres.ipynb")).Write([]byte(answer)))
	testenv.OK(t, zipped.Close())
	moodle, gradebook := filepath.Join(dir, "moodle.zip"), filepath.Join(dir, "grades.csv")
	testenv.OK(t, os.WriteFile(moodle, archive.Bytes(), 0o600))
	const worksheet = "Identifier,Full name,Grade,Maximum grade\nParticipant 11,Ann Lee,,100\nParticipant 12,Bo Ek,,100\n"
	testenv.OK(t, os.WriteFile(gradebook, []byte(worksheet), 0o600))

	got := run("", "grade", moodle, "--roster", gradebook, "--feedback", filepath.Join(dir, "back"))
	filled := string(testenv.Must(os.ReadFile(gradebook)))
	if got.code != 0 || !strings.Contains(got.stderr, "Bo Ek") || !strings.Contains(filled, "Ann Lee,8") {
		t.Errorf("got %+v, and the gradebook\n%s", got, filled)
	}
	for _, page := range []string{"Ann Lee_11_assignsubmission_file/chiffres.html", "class-summary.html"} {
		if _, err := os.Stat(filepath.Join(dir, "back", page)); err != nil {
			t.Error(err)
		}
	}
}

func TestGradeAccountsForEveryFile(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a notebook cell")
	}
	dir := t.TempDir()
	for _, name := range []string{"=ann.ipynb", "bo.pdf"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got := run("", "grade", dir, "--format", "csv")
	const row = "'=ann.ipynb,,,,,,,,,,,,,the file is empty\n"
	if got.code != 0 || !strings.HasSuffix(got.stdout, row) || !strings.Contains(got.stderr, `"bo.pdf"`) {
		t.Errorf("got %+v", got)
	}
}
