package relay

// This file is the kernel's end.

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/host/export"
	"puzzlebook/kernel/internal/host/gotool"
	"puzzlebook/kernel/internal/host/session"
)

// WorkerPackage is the command that calls [Work].
const WorkerPackage = "puzzlebook/kernel/internal/host/relay/worker"

// patience is how long a cell waits for the worker before it says why.
const patience = 3 * time.Second

// A remote is a session in a worker. If no worker can be built, as offline with an empty module cache,
// it holds a session of this process, which serves all but the newer language.
type remote struct {
	dir      string
	language string // such as "Go 1.27"
	cmd      *exec.Cmd
	input    io.Closer
	peer     *peer
	exited   chan struct{}
	log      bytes.Buffer // may be read once it has exited

	ready   chan struct{} // closed once the three fields below are set
	local   *session.Session
	trouble string // why there is no worker, until the user has been told
	err     error  // why there is no session at all

	runs      int
	frontends sync.Map // by run
}

func startRemote(libraryDir, dir, language string) (Cells, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if libraryDir, err = filepath.Abs(libraryDir); err != nil {
		return nil, err
	}
	r := &remote{dir: dir, language: "Go " + strings.TrimPrefix(language, "go"), exited: make(chan struct{}), ready: make(chan struct{})}
	r.cmd = exec.Command("go", "run", WorkerPackage, libraryDir)
	r.cmd.Dir, r.cmd.Stderr = libraryDir, &r.log
	r.cmd.Env = append(gotool.Environ(context.Background(), os.Environ(), libraryDir), "GOWORK=off")
	r.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // out of reach of an interrupt
	r.cmd.WaitDelay = time.Second
	input, err := r.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := r.cmd.StdoutPipe()
	if err == nil {
		err = r.cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	r.input, r.peer = input, newPeer(input, r.handle)
	go func() {
		defer close(r.exited)
		r.peer.serve(output)
		_ = input.Close() // in case it has only said something garbled
		_ = r.cmd.Wait()  // its log says more
	}()
	go r.open(libraryDir, os.Environ())
	return r, nil
}

func (r *remote) open(libraryDir string, env []string) {
	defer close(r.ready)
	_, r.err = r.peer.call(context.Background(), message{Verb: "open", Text: r.dir, Words: env})
	if errors.Is(r.err, errHungUp) {
		r.trouble = r.lastWords()
		r.local, r.err = openLocal(libraryDir, r.dir)
	}
}

func (r *remote) lastWords() string {
	<-r.exited
	return strings.TrimSpace(r.log.String())
}

func (r *remote) isReady() bool {
	select {
	case <-r.ready:
		return true
	default:
		return false
	}
}

// await waits for the session to open, and explains a long wait or a missing worker.
func (r *remote) await(ctx context.Context, note func(string)) error {
	for slow := time.After(patience); !r.isReady(); {
		select {
		case <-r.ready:
		case <-slow:
			note(r.language + " is new to this kernel, which is being compiled for it. This happens once, and may take a minute.")
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if r.trouble != "" {
		const text = "The kernel was built with %s, and could not be compiled for %s. Cells cannot use what is new in the language.\n%s"
		note(fmt.Sprintf(text, runtime.Version(), r.language, r.trouble))
		r.trouble = ""
	}
	return r.err
}

// call is peer.call, with the reason if the worker has died.
func (r *remote) call(ctx context.Context, m message) (message, error) {
	answer, err := r.peer.call(ctx, m)
	if errors.Is(err, errHungUp) {
		err = errors.New(strings.TrimSpace("the process that builds cells has ended: restart the kernel\n" + r.lastWords()))
	}
	return answer, err
}

func (r *remote) Execute(ctx context.Context, count int, code string, out session.Frontend) error {
	err := r.await(ctx, func(text string) { out.Stream("stderr", text+"\n") })
	switch {
	case err == nil && r.local != nil:
		return r.local.Execute(ctx, count, code, out)
	case err == nil:
		err = r.execute(ctx, count, code, out)
	}
	if _, explained := errors.AsType[*session.Error](err); explained || err == nil {
		return err
	}
	name, cause := "KernelError", fmt.Sprintf("Cell [%d]: %v", count, err)
	if errors.Is(err, ctx.Err()) {
		name, cause = "Interrupted", fmt.Sprintf("Cell [%d] was interrupted before it began.", count)
	}
	return &session.Error{Name: name, Value: cause, Traceback: []string{cause}}
}

func (r *remote) execute(ctx context.Context, count int, code string, out session.Frontend) error {
	r.runs++
	r.frontends.Store(r.runs, out)
	answer, err := r.call(ctx, message{Verb: "execute", Run: r.runs, Number: count, Text: code, Flag: out.CanInput()})
	if mayGoOn := answer.Flag; !mayGoOn {
		r.frontends.Delete(r.runs)
	}
	return err
}

// handle serves the calls of a cell's relayedFrontend.
func (r *remote) handle(ctx context.Context, m message) (answer message) {
	found, ok := r.frontends.Load(m.Run)
	if !ok {
		return answer
	}
	switch out := found.(session.Frontend); m.Verb {
	case "stream":
		out.Stream(m.Name, m.Text)
	case "display":
		out.Display(m.Display)
	case "result":
		out.Result(m.Display)
	case "input":
		line, err := out.Input(ctx, m.Text, m.Flag)
		return message{Text: line}.failing(err)
	case "comm":
		out.Comm(m.Value, func(v pipe.CommValue) { _ = r.peer.send(message{Verb: "reply", Run: m.Run, Value: v}) })
	}
	return answer
}

// ask puts an editor's question, which must not wait for the worker to be built.
func (r *remote) ask(question message) message {
	if !r.isReady() || r.err != nil {
		return message{}
	}
	if r.local != nil {
		return answerEditor(r.local, question)
	}
	answer, _ := r.peer.call(context.Background(), question) // the next cell reports a dead worker
	return answer
}

func (r *remote) Draft(code string, cursor int) (session.Draft, bool) {
	answer := r.ask(message{Verb: "draft", Text: code, Number: cursor})
	return answer.Draft, answer.Flag
}

func (r *remote) Names() []string { return r.ask(message{Verb: "names"}).Words }

func (r *remote) WorkDir() string {
	if dir := r.ask(message{Verb: "workdir"}).Text; dir != "" {
		return dir
	}
	return r.dir
}

func (r *remote) Export(ctx context.Context, notebook export.Notebook) (export.Module, error) {
	if err := r.await(ctx, func(string) {}); err != nil {
		return export.Module{}, err
	}
	if r.local != nil {
		return r.local.Export(ctx, notebook)
	}
	answer, err := r.call(ctx, message{Verb: "export", Notebook: notebook})
	return answer.Module, err
}

// Close ends the worker's input, at which it closes its session.
func (r *remote) Close() error {
	if !r.isReady() {
		_ = syscall.Kill(-r.cmd.Process.Pid, syscall.SIGINT) // stops the build
	}
	_ = r.input.Close() // it is closed already if the worker has died
	<-r.exited
	<-r.ready
	if r.local != nil {
		return r.local.Close()
	}
	return nil
}
