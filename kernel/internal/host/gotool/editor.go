package gotool

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"puzzlebook/internal/library"
)

// niceness lets a cell go first while gopls loads packages.
const niceness = 5

// EditorTools runs gopls and go doc for package editor.
type EditorTools struct{}

// FindGopls looks on PATH, and then where `puzzlebook lab` puts it.
func FindGopls() (program string, ok bool) {
	program, err := exec.LookPath("gopls")
	if err == nil {
		return program, true
	}
	cache, err := library.CacheDir()
	if err != nil {
		return "", false
	}
	program, err = exec.LookPath(filepath.Join(cache, "bin", "gopls"))
	return program, err == nil
}

// StartGopls starts gopls in dir. It ends by itself if the kernel is killed, as its input then closes.
func (EditorTools) StartGopls(dir string) (io.ReadWriteCloser, error) {
	program, ok := FindGopls()
	if !ok {
		return nil, errors.ErrUnsupported
	}
	cmd := exec.Command(program)
	cmd.Dir, cmd.Env = dir, offline(dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // out of reach of an interrupt
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	_ = syscall.Setpriority(syscall.PRIO_PGRP, cmd.Process.Pid, niceness) // only a courtesy
	return goplsProcess{output, input, cmd}, nil
}

type goplsProcess struct {
	io.Reader
	io.Writer
	cmd *exec.Cmd
}

func (p goplsProcess) Close() error {
	err := syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL)
	_ = p.cmd.Wait() // says that it was killed
	return err
}

// Doc returns what go doc says of a symbol, or "".
func (EditorTools) Doc(ctx context.Context, dir, symbol string) string {
	cmd := exec.CommandContext(ctx, "go", "doc", symbol)
	cmd.Dir, cmd.Env = dir, offline(dir)
	text, err := cmd.Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(text))
}

// offline is the environment of the editor's tools: a key press must not download anything.
func offline(dir string) []string {
	return append(environ(context.Background(), os.Environ(), dir), "GOPROXY=off", "GOWORK=off")
}
