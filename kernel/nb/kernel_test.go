package nb

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"puzzlebook/internal/testenv"
)

// The tests run cells as processes, against a kernel that knows only what stock
// GoNB knows. It has types of its own, so it shares no mistake with package pipe.

type displayData struct {
	Data      map[string]any
	DisplayID string
}

type inputRequest struct{ Prompt string }

type commValue struct {
	Address string
	Value   any
}

const cellVariable = "NB_TEST_CELL"

func TestMain(m *testing.M) {
	if name := os.Getenv(cellVariable); name != "" {
		cells[name]()
		return
	}
	gob.RegisterName("github.com/janpfeifer/gonb/gonbui/protocol.InputRequest", inputRequest{})
	gob.RegisterName("github.com/janpfeifer/gonb/gonbui/protocol.CommValue", commValue{})
	m.Run()
}

// interrupt stands among the answers for a person who interrupts the kernel.
const interrupt = "^C"

// A transcript is all that a cell put out.
type transcript struct {
	displays       []map[string]any
	prompts        []string
	values         []commValue // other than syncs
	stdout, stderr string
}

// runCell runs one of cells, answers its prompts, and then ends its input.
func runCell(t *testing.T, name string, env []string, answers ...string) transcript {
	t.Helper()
	out, back := filepath.Join(t.TempDir(), "out"), filepath.Join(t.TempDir(), "back")
	if err := errors.Join(syscall.Mkfifo(out, 0o600), syscall.Mkfifo(back, 0o600)); err != nil {
		t.Fatal(err)
	}
	fromCell, toCell := testenv.Must(os.OpenFile(out, os.O_RDONLY|syscall.O_NONBLOCK, 0)), testenv.Must(os.OpenFile(back, os.O_RDWR, 0))
	holder := testenv.Must(os.OpenFile(out, os.O_WRONLY, 0)) // puts off the end of the stream until the cell has ended
	defer func() { _ = errors.Join(fromCell.Close(), toCell.Close()) }()
	if err := syscall.SetNonblock(int(fromCell.Fd()), false); err != nil {
		t.Fatal(err)
	}

	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append([]string{cellVariable + "=" + name, "GONB_PIPE=" + out, "GONB_PIPE_BACK=" + back, "GOCOVERDIR=" + t.TempDir()}, env...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	stdin := testenv.Must(cmd.StdinPipe())
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- errors.Join(cmd.Wait(), holder.Close()) }()

	var got transcript
	synced := 0
	for decoder, encoder := gob.NewDecoder(fromCell), gob.NewEncoder(toCell); ; {
		var d displayData
		err := decoder.Decode(&d)
		if errors.Is(err, io.EOF) {
			break
		}
		request, asks := d.Data["gonb/jupyter_input"].(inputRequest)
		switch value, sends := d.Data["gonb/comm_value"].(commValue); {
		case asks:
			got.prompts = append(got.prompts, request.Prompt)
			err = give(answers[min(len(got.prompts)-1, len(answers)):], stdin, cmd.Process)
		case value.Address == "#gonbui/sync":
			synced, err = len(got.displays), encoder.Encode(commValue{"#gonbui/sync_ack", value.Value})
		case sends:
			got.values = append(got.values, value)
		default:
			got.displays = append(got.displays, d.Data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := <-ended; err != nil {
		t.Fatalf("the cell failed: %v\n%s", err, &stderr)
	}
	if synced != len(got.displays) {
		t.Error("GoNB would lose the last display, which no sync follows")
	}
	got.stdout, got.stderr = stdout.String(), stderr.String()
	return got
}

func give(answers []string, stdin io.WriteCloser, cell *os.Process) error {
	switch {
	case len(answers) == 0:
		return stdin.Close()
	case answers[0] == interrupt:
		return cell.Signal(os.Interrupt)
	}
	_, err := io.WriteString(stdin, answers[0]+"\n")
	return err
}
