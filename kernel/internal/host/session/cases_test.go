package session

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/state"
)

// A story is a small notebook in testdata/cases, with what it must put out:
//
//	#### name [must-tell | may-refuse]
//	cells, parted by ---
//	=== want
//	the standard output
//	=== tells
//	a part of each note or error, one on a line
//
// With neither a mark nor "=== tells", the kernel must say nothing. may-refuse allows an error in place of the rest of the output.
type story struct {
	name, mark string
	cells      []string
	want       string
	tells      []string
}

func readStories(path string) (stories []story) {
	for _, text := range strings.Split("\n"+string(testenv.Must(os.ReadFile(path))), "\n#### ")[1:] {
		var s story
		heading, text, _ := strings.Cut(text+"\n", "\n")
		s.name, s.mark, _ = strings.Cut(heading, " ")
		text, tells, _ := strings.Cut(text, "=== tells\n")
		text, s.want, _ = strings.Cut(text, "\n=== want\n")
		s.cells = strings.Split(text, "\n---\n")
		s.tells = slices.DeleteFunc(strings.Split(tells, "\n"), func(line string) bool { return line == "" })
		stories = append(stories, s)
	}
	return stories
}

// failurePrefix tells a cell's error from a note.
const failurePrefix = "failed: "

func isFailure(told string) bool { return strings.HasPrefix(told, failurePrefix) }

// streams parts the standard output from the kernel's notes.
type streams struct {
	recorder
	told []string
}

func (s *streams) Stream(name, text string) {
	if name == "stderr" {
		s.told = append(s.told, text)
	} else {
		s.recorder.Stream(name, text)
	}
}

// play runs cells as a new notebook would, but keeps what the session has learnt of packages, which is slow to learn.
// It returns what they print, and the notes and errors, one on a line.
func (n *notebook) play(dir string, cells []string) (printed string, told []string) {
	env := slices.Clone(n.env)
	defer func() { n.env = env }()
	n.state.Store(&state.State{})
	n.setDir(dir)
	out := &streams{}
	for i, code := range cells {
		if err := n.Execute(n.t.Context(), i+1, code, out); err != nil {
			out.told = append(out.told, failurePrefix+strings.ReplaceAll(err.Error(), "\n", " ")+"\n")
		}
	}
	return out.String(), slices.Collect(strings.Lines(strings.Join(out.told, "")))
}

func (s story) check(t *testing.T, n *notebook) {
	printed, told := n.play(t.TempDir(), s.cells)
	if all := strings.Join(told, ""); strings.Contains(all, "_pb") || strings.Contains(all, "cell_") {
		t.Errorf("generated names show:\n%s", all)
	}
	if s.mark == "may-refuse" && slices.ContainsFunc(told, isFailure) {
		for !strings.HasPrefix(s.want, printed) && slices.ContainsFunc(told, isFailure) { // cells after the failure may differ
			s.cells = s.cells[:len(s.cells)-1]
			printed, told = n.play(t.TempDir(), s.cells)
		}
		if slices.ContainsFunc(told, isFailure) {
			return
		}
	}
	if strings.TrimSpace(printed) != strings.TrimSpace(s.want) {
		t.Errorf("printed:\n%s--- want:\n%s", printed, s.want)
	}
	if s.mark == "must-tell" && len(told) > 0 {
		return
	}
	if s.mark == "must-tell" || !slices.EqualFunc(told, s.tells, strings.Contains) {
		t.Errorf("told:\n%s--- want:\n%s", strings.Join(told, ""), strings.Join(s.tells, "\n"))
	}
}

func TestCases(t *testing.T) {
	for _, path := range testenv.Must(filepath.Glob("testdata/cases/*.txt")) {
		name := strings.TrimSuffix(filepath.Base(path), ".txt")
		t.Run(name, func(t *testing.T) {
			if name != "contract" {
				testenv.Long(t)
			}
			n := newNotebook(t)
			for _, s := range readStories(path) {
				t.Run(s.name, func(t *testing.T) { s.check(t, n) })
			}
		})
	}
}
