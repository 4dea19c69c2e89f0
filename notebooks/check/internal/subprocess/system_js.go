package subprocess

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall/js"
	"time"
)

const envReport = "PUZZLEBOOK_CHECK_REPORT"

// runCopy has a site's kernel start the copy in a worker. A loop inside a library keeps
// the copy from watching itself there, so the original ends one that begins no further case.
func runCopy(env []string, output io.Writer) (written []byte, signal string, err error) {
	dir, err := os.MkdirTemp("", "puzzlebook-check-")
	if err != nil {
		return nil, "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	report, log := filepath.Join(dir, "report"), filepath.Join(dir, "output")
	if err := errors.Join(os.WriteFile(report, nil, 0o600), os.WriteFile(log, nil, 0o600)); err != nil {
		return nil, "", err
	}

	variables := []any{envReport + "=" + report}
	for _, variable := range env {
		variables = append(variables, variable)
	}
	ended := make(chan struct{})
	onEnd := js.FuncOf(func(js.Value, []js.Value) any { close(ended); return nil })
	defer onEnd.Release()
	process := js.Global().Get("process")
	process.Call("fork", variables, log, onEnd)

	var cases int64
	var overdue []byte
	for deadline, running := time.Now().Add(startLimit), true; running; {
		select {
		case <-ended:
			running = false
		case <-time.After(time.Second):
			if info, err := os.Stat(report); err == nil && info.Size() > cases {
				cases, deadline = info.Size(), time.Now().Add(backstop+time.Second)
			} else if time.Now().After(deadline) {
				process.Call("kill", log)
				overdue, _ = json.Marshal(Outcome{Ending: OverLimit, Message: timeUp}) // plain data
			}
		}
	}
	printed, unread := os.ReadFile(log)
	_, unwritten := output.Write(printed)
	written, err = os.ReadFile(report)
	if cases > 0 {
		written = append(written, overdue...)
	}
	return written, "", errors.Join(err, unread, unwritten)
}

func openReport() *os.File {
	report, _ := os.OpenFile(os.Getenv(envReport), os.O_WRONLY, 0) // if it fails, the original sees a job that got no further
	return report
}

var started = time.Now()

// processorTime goes by the clock, as a browser tells no more.
func processorTime() time.Duration { return time.Since(started) }
