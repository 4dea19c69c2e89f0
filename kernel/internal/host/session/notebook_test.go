package session

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/gotool"
	"puzzlebook/kernel/internal/host/process"
)

// A notebook runs a test's cells, and checks what each puts out.
type notebook struct {
	*Session
	t     *testing.T
	count int
}

func open(libraryDir, dir string) (*Session, error) {
	return New(testenv.Must(gotool.NewFolder(libraryDir)), testenv.Must(process.New()), dir)
}

func newNotebook(t *testing.T) *notebook {
	t.Helper()
	root, err := filepath.Abs("../../../..")
	if err != nil {
		t.Fatal(err)
	}
	return newNotebookOn(t, root)
}

func newNotebookOn(t *testing.T, libraryDir string) *notebook {
	t.Helper()
	t.Parallel()
	s, err := open(libraryDir, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return &notebook{Session: s, t: t}
}

func (n *notebook) execute(ctx context.Context, code string, out *recorder) error {
	n.count++
	return n.Execute(ctx, n.count, code, out)
}

// run runs a cell that must succeed.
func (n *notebook) run(code string) *recorder {
	n.t.Helper()
	out := &recorder{}
	if err := n.execute(n.t.Context(), code, out); err != nil {
		n.t.Fatalf("cell %d failed:\n%s\n--- output:\n%s\n--- error:\n%v", n.count, code, out, err)
	}
	return out
}

// prints runs a cell whose whole output is known.
func (n *notebook) prints(code, want string) {
	n.t.Helper()
	if got := strings.TrimSpace(n.run(code).String()); got != want {
		n.t.Errorf("cell %d:\n%s\n--- put out:\n%s\n--- want:\n%s", n.count, code, got, want)
	}
}

// says runs a cell whose output must hold some texts.
func (n *notebook) says(code string, wants ...string) string {
	n.t.Helper()
	got := n.run(code).String()
	n.holds(got, wants...)
	return got
}

// fails runs a cell whose error message must hold some texts.
func (n *notebook) fails(code string, wants ...string) (traceback []string) {
	n.t.Helper()
	out := &recorder{}
	return n.failed(n.execute(n.t.Context(), code, out), wants...)
}

func (n *notebook) failed(err error, wants ...string) (traceback []string) {
	n.t.Helper()
	failure, ok := errors.AsType[*Error](err)
	if !ok {
		n.t.Fatalf("cell %d ended with %v, want a failure with %q", n.count, err, wants)
	}
	n.holds(failure.Error(), wants...)
	if all := failure.Value + strings.Join(failure.Traceback, "\n"); strings.Contains(all, "_pb") || strings.Contains(all, "cell_") {
		n.t.Errorf("cell %d: the error shows generated names:\n%s", n.count, all)
	}
	return failure.Traceback
}

func (n *notebook) holds(text string, wants ...string) {
	n.t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			n.t.Errorf("cell %d: no %q in:\n%s", n.count, want, text)
		}
	}
}

// interrupt runs a cell, and interrupts it once it has printed "ready".
func (n *notebook) interrupt(code string) (*recorder, error) {
	ctx, cancel := context.WithCancel(n.t.Context())
	defer cancel()
	out := &recorder{onStream: func(text string) {
		if strings.Contains(text, "ready") {
			cancel()
		}
	}}
	return out, n.execute(ctx, code, out)
}

func (n *notebook) read(name string) string {
	n.t.Helper()
	data, err := os.ReadFile(filepath.Join(n.WorkDir(), name))
	if err != nil {
		n.t.Fatal(err)
	}
	return string(data)
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

// A recorder is a Frontend that writes down all that it is given.
type recorder struct {
	answers  []string // for the input box; nil if there is none
	onStream func(text string)

	mu      sync.Mutex
	pieces  []string
	results []pipe.Display
	prompts []string
}

func (r *recorder) add(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pieces = append(r.pieces, text)
}

func (r *recorder) String() string { return strings.Join(r.pieces, "") }

func (r *recorder) Stream(_, text string) {
	r.add(text)
	if r.onStream != nil {
		r.onStream(text)
	}
}

func (r *recorder) Display(d pipe.Display) {
	text, _ := d.Data["text/plain"].(string)
	r.add(text + "\n")
}

func (r *recorder) Result(d pipe.Display) {
	r.results = append(r.results, d)
	r.Display(d)
}

func (r *recorder) CanInput() bool { return r.answers != nil }

func (r *recorder) Input(_ context.Context, prompt string, _ bool) (string, error) {
	if len(r.prompts) == len(r.answers) {
		return "", ErrInputEnded
	}
	r.prompts = append(slices.Clip(r.prompts), prompt)
	return r.answers[len(r.prompts)-1], nil
}

func (r *recorder) Comm(pipe.CommValue, func(pipe.CommValue)) {}
