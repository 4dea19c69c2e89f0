package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"puzzlebook/internal/protocol/pipe"
)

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
		return "", ErrInputEnded
	}
	s.answered = true
	return "Ada", nil
}

func (s *transcript) Comm(v pipe.CommValue, reply func(pipe.CommValue)) { reply(v) }

func wantTranscript(t *testing.T, cells *Session, code, want string) {
	t.Helper()
	var out transcript
	if err := cells.Execute(t.Context(), 1, code, &out); err != nil || out.text.String() != want {
		t.Errorf("%s\nput out %q, %v; want %q", code, out.text.String(), err, want)
	}
}

func wantErrorNamed(t *testing.T, err error, name, cause string) {
	t.Helper()
	if failure, ok := errors.AsType[*Error](err); !ok || failure.Name != name || !strings.Contains(failure.Value, cause) {
		t.Errorf("it ended with %v, want %s: %s", err, name, cause)
	}
}

func TestAFrontendAndAnEditorGetAllThatTheyAskOfASession(t *testing.T) {
	cells := newNotebook(t).Session
	dir := cells.WorkDir()
	wantTranscript(t, cells, "x := 1\nfmt.Println(x)\nnb.Show(2)\nx + 2", "stdout:1\ndisplay:2\nresult:3\n")
	wantTranscript(t, cells, "var a, b string\nfmt.Scan(&a);\n_, err := fmt.Scan(&b)\na + err.Error()", "result:AdaEOF\n")
	wantTranscript(t, cells, `import "puzzlebook/internal/protocol/pipe"
%%
client, _ := pipe.Open()
_ = client.Send("echo", 7)
fmt.Println(client.Receive("echo"))`, "stdout:7 <nil>\n")
	wantTranscript(t, cells, "!echo $GOWORK$GO111MODULE", "stdout:"+os.Getenv("GOWORK")+os.Getenv("GO111MODULE")+"\n")
	wantErrorNamed(t, cells.Execute(t.Context(), 7, "y", &transcript{}), "CompileError", "Cell [7], line 1: undefined: y")

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var names []string
	out := &transcript{onStream: func() { names = cells.Names(); interrupt() }}
	wantErrorNamed(t, cells.Execute(ctx, 8, "!echo ready; sleep 600", out), "Interrupted", "Cell [8]")
	if draft, ok := cells.Draft("x.", 2); !ok || !strings.Contains(draft.Source, "x int") || !slices.Contains(names, "x") {
		t.Errorf("the editor got the names %q and the draft %q", names, draft.Source)
	}
	wantTranscript(t, cells, `os.Mkdir("tmp", 0o700); os.Chdir("tmp"); os.Remove("../tmp");`, "")
	wantErrorNamed(t, cells.Execute(t.Context(), 9, "!ls", &transcript{}), "CommandError", "(removed by Cell [")
	wantTranscript(t, cells, "%cd ..", "stdout:Working folder: "+dir+"\n")
	wantTranscript(t, cells, `os.Mkdir("tmp", 0o700); os.Chdir("tmp");`, "")
	wantTranscript(t, cells, `os.Remove("../tmp");`, "")
	wantTranscript(t, cells, "%cd ../..", "stdout:Working folder: "+filepath.Dir(dir)+"\n")
	if cells.WorkDir() != filepath.Dir(dir) {
		t.Errorf("the working folder is %s", cells.WorkDir())
	}
}
