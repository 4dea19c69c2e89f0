// Package story reads and checks the kernel's test cases, which run both on this machine and in a browser.
package story

import (
	"os"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

// A Story is a small notebook, with what it must put out:
//
//	#### name [must-tell | may-refuse]
//	cells, parted by ---
//	=== want
//	the standard output
//	=== tells
//	a part of each note or error, one on a line
//
// With neither a mark nor "=== tells", the kernel must say nothing. may-refuse allows an error in place of the rest of the output.
type Story struct {
	Name, Mark string
	Cells      []string
	Want       string
	Tells      []string
}

// Read returns the stories in a file.
func Read(path string) (stories []Story) {
	for _, text := range strings.Split("\n"+string(testenv.Must(os.ReadFile(path))), "\n#### ")[1:] {
		var s Story
		heading, text, _ := strings.Cut(text+"\n", "\n")
		s.Name, s.Mark, _ = strings.Cut(heading, " ")
		text, tells, _ := strings.Cut(text, "=== tells\n")
		text, s.Want, _ = strings.Cut(text, "\n=== want\n")
		s.Cells = strings.Split(text, "\n---\n")
		s.Tells = slices.DeleteFunc(strings.Split(tells, "\n"), func(line string) bool { return line == "" })
		stories = append(stories, s)
	}
	return stories
}

// FailurePrefix tells a cell's error from a note.
const FailurePrefix = "failed: "

// IsFailure reports whether a line that the kernel told is a cell's error.
func IsFailure(told string) bool { return strings.HasPrefix(told, FailurePrefix) }

// Check has play run the cells in a new notebook. That returns what they print, and the notes and errors, one on a line.
func (s Story) Check(t *testing.T, play func(cells []string) (printed string, told []string)) {
	printed, told := play(s.Cells)
	if all := strings.Join(told, ""); strings.Contains(all, "_pb") || strings.Contains(all, "cell_") {
		t.Errorf("generated names show:\n%s", all)
	}
	if s.Mark == "may-refuse" && slices.ContainsFunc(told, IsFailure) {
		for !strings.HasPrefix(s.Want, printed) && slices.ContainsFunc(told, IsFailure) { // cells after the failure may differ
			s.Cells = s.Cells[:len(s.Cells)-1]
			printed, told = play(s.Cells)
		}
		if slices.ContainsFunc(told, IsFailure) {
			return
		}
	}
	if strings.TrimSpace(printed) != strings.TrimSpace(s.Want) {
		t.Errorf("printed:\n%s--- want:\n%s", printed, s.Want)
	}
	if s.Mark == "must-tell" && len(told) > 0 {
		return
	}
	if s.Mark == "must-tell" || !slices.EqualFunc(told, s.Tells, strings.Contains) {
		t.Errorf("told:\n%s--- want:\n%s", strings.Join(told, ""), strings.Join(s.Tells, "\n"))
	}
}
