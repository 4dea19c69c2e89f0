package session

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/story"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/state"
)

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
			out.told = append(out.told, story.FailurePrefix+strings.ReplaceAll(err.Error(), "\n", " ")+"\n")
		}
	}
	return out.String(), slices.Collect(strings.Lines(strings.Join(out.told, "")))
}

func TestCases(t *testing.T) {
	for _, path := range testenv.Must(filepath.Glob("testdata/cases/*.txt")) {
		name := strings.TrimSuffix(filepath.Base(path), ".txt")
		t.Run(name, func(t *testing.T) {
			if name != "contract" {
				testenv.Long(t)
			}
			n := newNotebook(t)
			for _, s := range story.Read(path) {
				t.Run(s.Name, func(t *testing.T) {
					s.Check(t, func(cells []string) (string, []string) { return n.play(t.TempDir(), cells) })
				})
			}
		})
	}
}
