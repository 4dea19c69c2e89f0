package browser

import (
	"context"
	"io"
	"maps"
	"slices"
	"syscall/js"

	"puzzlebook/kernel/internal/host/run"
)

// A Worker runs a program. It shares the kernel's files, but for its devices.
type Worker struct {
	Args, Env []string
	Dir       string
	// The devices, by their paths. /dev/stdin, /dev/stdout and /dev/stderr are open from the start.
	Readers map[string]io.Reader
	Writers map[string]io.Writer

	process js.Value
}

// Start starts the program.
func (w *Worker) Start() (err error) {
	devices := slices.AppendSeq(slices.Collect(maps.Keys(w.Readers)), maps.Keys(w.Writers))
	w.process, err = await(context.Background(), host, "spawn", array(w.Args), array(w.Env), w.Dir, array(devices))
	return err
}

// Kill ends the program, and the copies of itself that it has started.
func (w *Worker) Kill() { w.process.Call("kill") }

// Wait serves the devices until the program has ended. Its writes come in the order in which it made them.
func (w *Worker) Wait() error {
	for {
		event, err := await(context.Background(), w.process, "next")
		if err != nil {
			return err
		}
		switch device := event.Get("device").String(); event.Get("kind").String() {
		case "write":
			if writer := w.Writers[device]; writer != nil {
				_, _ = writer.Write(bytesOf(event.Get("bytes"))) // fails once nobody listens
			}
		case "read":
			go answer(event, w.Readers[device])
		case "killed":
			return &run.ExitError{Code: -1, Signal: run.Killed}
		default:
			if code := event.Get("code").Int(); code != 0 {
				return &run.ExitError{Code: code}
			}
			return nil
		}
	}
}

// answer gives no bytes, which is the end of input, after any error.
func answer(event js.Value, reader io.Reader) {
	buffer, count := make([]byte, event.Get("length").Int()), 0
	if reader != nil {
		count, _ = reader.Read(buffer)
	}
	bytes := js.Global().Get("Uint8Array").New(count)
	js.CopyBytesToJS(bytes, buffer)
	event.Call("answer", bytes)
}
