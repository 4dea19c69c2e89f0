package jupyter

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/term"
)

// A Lab is one run of JupyterLab.
type Lab struct {
	Kernel Kernel
	Dir    string                      // the absolute folder of notebooks
	Args   []string                    // for JupyterLab; they win over ours
	Warm   func(context.Context) error // fills the build cache
	// Trusted are notebooks, by name, whose saved scripts may run in any exact copy.
	Trusted map[string][]byte

	Stdin          io.Reader
	Stdout, Stderr io.Writer // safe for concurrent use, as files are
}

// Run sets up whatever is missing, and serves until JupyterLab quits or a signal ends it.
func (l Lab) Run(ctx context.Context) error {
	s := setup{Lab: l}
	defer s.background.Wait()
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	interruptible, release := signal.NotifyContext(ctx, os.Interrupt)
	defer release()

	if err := s.prepare(interruptible, ctx); interruptible.Err() != nil {
		return context.Canceled
	} else if err != nil {
		return err
	}

	// On a terminal Jupyter gets Ctrl-C itself, and asks before it shuts down.
	serving := interruptible
	if file, ok := l.Stdin.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		serving = ctx
	}
	fmt.Fprintf(l.Stderr, "Starting JupyterLab on %s. Ctrl-C stops it.\n", l.Dir)
	cmd := exec.CommandContext(serving, s.argv[0], slices.Concat(s.argv[1:], l.options(), l.Args)...)
	cmd.Dir = l.Dir
	cmd.Env = append(cmd.Environ(), s.variables()...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = l.Stdin, l.Stdout, l.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) } // it then shuts its kernels down
	cmd.WaitDelay = 20 * time.Second
	if err := cmd.Run(); err != nil && interruptible.Err() == nil {
		return fmt.Errorf("JupyterLab failed (%w): see its messages above", err)
	}
	return nil
}

// options returns ours, less those that the user gave: Jupyter refuses an option given twice.
func (l Lab) options() []string {
	var options []string
	add := func(option string, aliases ...string) {
		name, _, _ := strings.Cut(option, "=")
		if !slices.ContainsFunc(l.Args, func(arg string) bool {
			given, _, _ := strings.Cut(arg, "=")
			return given == name || slices.Contains(aliases, given)
		}) {
			options = append(options, option)
		}
	}
	add("--ServerApp.ip=127.0.0.1", "--ip")
	add("--ServerApp.root_dir="+l.Dir, "--notebook-dir")
	tour := "tour.ipynb"
	if l.Kernel.GoNB != "" {
		tour = "gonb-tour.ipynb"
	}
	add("--LabApp.default_url=/lab/tree/"+tour, "--notebook-dir", "--ServerApp.root_dir")
	add("--MappingKernelManager.default_kernel_name=" + KernelName)
	if os.Geteuid() == 0 {
		add("--allow-root", "--ServerApp.allow_root")
	}
	if os.Getenv("WSL_DISTRO_NAME") != "" { // a browser on Windows cannot open a file's Linux path
		add("--ServerApp.use_redirect_file=False")
	}
	return options
}
