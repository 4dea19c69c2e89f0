//go:build unix

package process

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// watchdogScript reads lines that list the running process groups, and ends those of the
// last line when its input closes, which happens even if the kernel is killed.
const watchdogScript = `groups=
while read -r next; do groups=$next; done
for group in $groups; do kill -s KILL -- "-$group"; done 2>/dev/null
exit 0`

type watchdog struct {
	shell *exec.Cmd
	input io.WriteCloser

	mu     sync.Mutex
	groups []int
}

func startWatchdog() (*watchdog, error) {
	shell := exec.Command("/bin/sh", "-c", watchdogScript)
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // Jupyter kills the kernel's whole group
	input, err := shell.StdinPipe()
	if err != nil {
		return nil, err
	}
	return &watchdog{shell: shell, input: input}, shell.Start()
}

func (w *watchdog) watch(group int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.list(append(w.groups, group))
}

func (w *watchdog) forget(group int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.list(slices.DeleteFunc(w.groups, func(other int) bool { return other == group }))
}

func (w *watchdog) list(groups []int) {
	w.groups = groups
	fmt.Fprintln(w.input, strings.Trim(fmt.Sprint(groups), "[]"))
}

func (w *watchdog) close() error { return errors.Join(w.input.Close(), w.shell.Wait()) }
