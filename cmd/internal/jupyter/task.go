package jupyter

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"
)

// task returns a command in a process group of its own, all of which ends with ctx.
func task(ctx context.Context, argv ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = 2 * time.Second
	return cmd
}

// A transcript collects the output of commands. It may be read while they write.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

func (t *transcript) lastLine() string {
	text := strings.TrimSpace(t.String())
	return strings.TrimSpace(text[strings.LastIndexAny(text, "\r\n")+1:])
}

// follow shows the time taken and the latest line of output until stop is
// called: in place on a terminal, and now and then anywhere else.
func follow(out io.Writer, output *transcript) (stop func()) {
	period, width, format, wipe := 5*time.Second, 100, "%.*s\n", ""
	if file, ok := out.(*os.File); ok {
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 1 {
			// The cursor rests at the left, so that another note overwrites this one.
			period, width, format, wipe = 200*time.Millisecond, columns-1, "\x1b[K%.*s\r", "\x1b[K"
		}
	}
	start, done := time.Now(), make(chan struct{})
	var shown sync.WaitGroup
	shown.Go(func() {
		for ticks := time.Tick(period); ; {
			select {
			case <-ticks:
				fmt.Fprintf(out, format, width, fmt.Sprintf("%4.0f s  %s", time.Since(start).Seconds(), output.lastLine()))
			case <-done:
				fmt.Fprint(out, wipe)
				return
			}
		}
	})
	return func() {
		close(done)
		shown.Wait()
	}
}
