package run

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"syscall"
)

// watchdogScript reads the running job's process group, and ends the last one
// when its input closes, which happens even if the kernel is killed.
const watchdogScript = `group=0
while read -r next; do group=$next; done
[ "$group" = 0 ] || kill -s KILL -- "-$group"`

type watchdog struct {
	shell  *exec.Cmd
	groups io.WriteCloser
}

func startWatchdog() (*watchdog, error) {
	shell := exec.Command("/bin/sh", "-c", watchdogScript)
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // Jupyter kills the kernel's whole group
	groups, err := shell.StdinPipe()
	if err != nil {
		return nil, err
	}
	return &watchdog{shell, groups}, shell.Start()
}

// watch names the group to end, or none with 0.
func (w *watchdog) watch(group int) { fmt.Fprintln(w.groups, group) }

func (w *watchdog) close() error { return errors.Join(w.groups.Close(), w.shell.Wait()) }
