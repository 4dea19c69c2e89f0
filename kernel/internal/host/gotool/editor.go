package gotool

import (
	"context"
	"errors"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"puzzlebook/internal/library"
	"puzzlebook/kernel/internal/host/build"
)

// niceness lets a cell go first while gopls loads packages.
const niceness = 5

// EditorTools runs gopls and the go command for package editor.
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

// Importer compiles packages as a cell would, and so mostly finds them in Go's cache.
func (EditorTools) Importer(ctx context.Context, dir string) types.Importer {
	env := offline(dir)
	return build.NewImporter(func(path string) (io.ReadCloser, error) {
		cmd := exec.CommandContext(ctx, "go", "list", noDebugInfo, "-export", "-f", "{{.Export}}", "--", path)
		cmd.Dir, cmd.Env = dir, env
		archive, err := cmd.Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(archive)))
	})
}

// Doc returns the comment that go doc shows, indented, under a symbol's declaration.
func (EditorTools) Doc(ctx context.Context, dir, path, symbol string) string {
	cmd := exec.CommandContext(ctx, "go", "doc", path, symbol)
	cmd.Dir, cmd.Env = dir, offline(dir)
	text, _ := cmd.Output() // the declaration is shown without it
	var comment strings.Builder
	for line := range strings.Lines(string(text)) {
		if rest, indented := strings.CutPrefix(line, "    "); indented || line == "\n" {
			comment.WriteString(rest)
		}
	}
	return strings.TrimSpace(comment.String())
}

// offline is the environment of the editor's tools: a key press must not download anything.
func offline(dir string) []string {
	return append(environ(context.Background(), os.Environ(), dir), "GOPROXY=off", "GOWORK=off")
}
