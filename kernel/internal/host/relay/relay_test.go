package relay

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/session"
)

const checkout = "../../../.."

// A transcript is a Frontend that writes down what it is given. It answers one prompt, and echoes values.
type transcript struct {
	onStream func()

	mu       sync.Mutex
	text     strings.Builder
	answered bool
}

func (s *transcript) printf(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	fmt.Fprintf(&s.text, format, args...)
}

func (s *transcript) Stream(name, text string) {
	if strings.Contains(text, "is new to this kernel") {
		return // only a slow machine says so
	}
	s.printf("%s:%s", name, text)
	if s.onStream != nil {
		s.onStream()
	}
}

func (s *transcript) Display(d pipe.Display) { s.printf("display:%s\n", d.Data["text/plain"]) }
func (s *transcript) Result(d pipe.Display)  { s.printf("result:%s\n", d.Data["text/plain"]) }
func (s *transcript) CanInput() bool         { return true }

func (s *transcript) Input(context.Context, string, bool) (string, error) {
	if s.answered {
		return "", session.ErrInputEnded
	}
	s.answered = true
	return "Ada", nil
}

func (s *transcript) Comm(v pipe.CommValue, reply func(pipe.CommValue)) { reply(v) }

func closeAtEnd(t *testing.T, cells Cells) {
	t.Cleanup(func() { testenv.OK(t, cells.Close()) })
}

func wantOutput(t *testing.T, cells Cells, code, want string) {
	t.Helper()
	var out transcript
	if err := cells.Execute(t.Context(), 1, code, &out); err != nil || out.text.String() != want {
		t.Errorf("%s\nput out %q, %v; want %q", code, out.text.String(), err, want)
	}
}

func wantFailure(t *testing.T, err error, name, cause string) {
	t.Helper()
	if failure, ok := errors.AsType[*session.Error](err); !ok || failure.Name != name || !strings.Contains(failure.Value, cause) {
		t.Errorf("it ended with %v, want %s: %s", err, name, cause)
	}
}

func TestASessionInAWorkerIsLikeAnyOther(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cells := testenv.Must(startRemote(checkout, dir, "go1.99"))
	closeAtEnd(t, cells)
	wantOutput(t, cells, "x := 1\nfmt.Println(x)\nnb.Show(2)\nx + 2", "stdout:1\ndisplay:2\nresult:3\n")
	wantOutput(t, cells, "var a, b string\nfmt.Scan(&a);\n_, err := fmt.Scan(&b)\na + err.Error()", "result:AdaEOF\n")
	wantOutput(t, cells, `import "puzzlebook/internal/protocol/pipe"
%%
client, _ := pipe.Open()
_ = client.Send("echo", 7)
fmt.Println(client.Receive("echo"))`, "stdout:7 <nil>\n")
	wantOutput(t, cells, "!echo $GOWORK$GO111MODULE", "stdout:"+os.Getenv("GOWORK")+os.Getenv("GO111MODULE")+"\n")
	wantFailure(t, cells.Execute(t.Context(), 7, "y", &transcript{}), "CompileError", "Cell [7], line 1: undefined: y")

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var names []string
	out := &transcript{onStream: func() { names = cells.Names(); interrupt() }}
	wantFailure(t, cells.Execute(ctx, 8, "!echo ready; sleep 600", out), "Interrupted", "Cell [8]")
	if draft, ok := cells.Draft("x.", 2); !ok || !strings.Contains(draft.Source, "x int") || !slices.Contains(names, "x") {
		t.Errorf("the editor got the names %q and the draft %q", names, draft.Source)
	}
	wantOutput(t, cells, "%cd ..", "stdout:Working folder: "+filepath.Dir(dir)+"\n")
	if cells.WorkDir() != filepath.Dir(dir) {
		t.Errorf("the working folder is %s", cells.WorkDir())
	}

	draft, _ := cells.Draft("", 0)
	t.Cleanup(func() { testenv.OK(t, os.RemoveAll(draft.Dir)) })
	testenv.OK(t, syscall.Kill(-cells.(*remote).cmd.Process.Pid, syscall.SIGKILL))
	wantFailure(t, cells.Execute(t.Context(), 9, "x", &transcript{}), "KernelError", "restart the kernel")
}

func TestWithNoWorkerCellsStillRun(t *testing.T) {
	t.Parallel()
	library := t.TempDir()
	testenv.OK(t, os.WriteFile(filepath.Join(library, "go.mod"), []byte("module puzzlebook\n\ngo 1.26.0\n"), 0o600))
	testenv.OK(t, os.WriteFile(filepath.Join(library, "go.sum"), nil, 0o600))
	cells := testenv.Must(startRemote(library, t.TempDir(), "go1.99"))
	closeAtEnd(t, cells)
	var out transcript
	testenv.OK(t, cells.Execute(t.Context(), 1, "!true", &out))
	if said := out.text.String(); !strings.Contains(said, "could not be compiled for Go 1.99") || !strings.Contains(said, WorkerPackage) {
		t.Errorf("the first cell said %q", said)
	}
	wantOutput(t, cells, "!echo once", "stdout:once\n")
}

func TestClosingDoesNotWaitForAWorkerToBeBuilt(t *testing.T) {
	t.Setenv("GOCACHE", t.TempDir())
	cells, err := startRemote(checkout, t.TempDir(), "go1.99")
	testenv.OK(t, err)
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	wantFailure(t, cells.Execute(ctx, 1, "1", &transcript{}), "Interrupted", "before it began")
	testenv.OK(t, cells.Close())
	if state := cells.(*remote).cmd.ProcessState; state.Success() {
		t.Error("the worker was built and run")
	}
}

// CI runs this on the newest Go, built with it and built before it.
func TestCellsMayUseTheLanguageOfTheGoOnPath(t *testing.T) {
	t.Parallel()
	if version.Compare(languageOnPath(checkout), "go1.27") < 0 {
		t.Skip("generic methods need Go 1.27 on PATH")
	}
	cells := testenv.Must(Open(testenv.Must(filepath.Abs(checkout)), t.TempDir()))
	closeAtEnd(t, cells)
	wantOutput(t, cells, "type Box struct{ n int }\nfunc (b Box) Map[T any](f func(int) T) T { return f(b.n) }\nb := Box{7}", "")
	wantOutput(t, cells, "text := b.Map(strconv.Itoa)\nr := rand.New(rand.NewPCG(1, 2))\nzero := r.N(int8(1))", "")
	wantOutput(t, cells, `fmt.Printf("%q %T\n", text, zero)`, "stdout:\"7\" int8\n")
}
