package jupyter

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"

	"puzzlebook/internal/library"
)

// A Lab is one run of JupyterLab.
type Lab struct {
	Kernel Kernel
	Dir    string                      // the absolute folder of notebooks
	Args   []string                    // for JupyterLab; they win over ours
	Warm   func(context.Context) error // fills the build cache

	Stdin          io.Reader
	Stdout, Stderr io.Writer // safe for concurrent use, as files are
}

// Run sets up whatever is missing, and serves until JupyterLab quits or a signal ends it.
func (l Lab) Run(ctx context.Context) error {
	var background sync.WaitGroup
	defer background.Wait()
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	interruptible, release := signal.NotifyContext(ctx, os.Interrupt)
	defer release()

	cache, err := library.CacheDir()
	if err != nil {
		return err
	}
	tools := filepath.Join(cache, "bin")
	dataDir, err := l.register(cache)
	if err != nil {
		return err
	}
	warm := make(chan error, 1)
	background.Go(func() { warm <- l.Warm(ctx) })

	argv, err := findLab(interruptible, cache, l.Stderr)
	if err == nil && l.Kernel.GoNB != "" && !goimports.present(tools) {
		fmt.Fprintln(l.Stderr, "Fetching goimports, which GoNB needs.")
		if err = goimports.fetch(interruptible, tools); err != nil {
			err = fmt.Errorf("fetch goimports: %w", err)
		}
	}
	if interruptible.Err() != nil {
		return context.Canceled
	} else if err != nil {
		return err
	}
	background.Go(func() { l.finishSetUp(ctx, argv[0], tools, warm) })

	// On a terminal Jupyter gets Ctrl-C itself, and asks before it shuts down.
	serving := interruptible
	if file, ok := l.Stdin.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		serving = ctx
	}
	fmt.Fprintf(l.Stderr, "Starting JupyterLab on %s. Ctrl-C stops it.\n", l.Dir)
	cmd := exec.CommandContext(serving, argv[0], slices.Concat(argv[1:], l.options(), l.Args)...)
	cmd.Dir = l.Dir
	cmd.Env = append(cmd.Environ(),
		// Our registration wins over any other, and a cell can call jupyter.
		"JUPYTER_PATH="+joinPaths(dataDir, os.Getenv("JUPYTER_PATH")),
		"PATH="+joinPaths(os.Getenv("PATH"), tools, filepath.Dir(argv[0])))
	cmd.Stdin, cmd.Stdout, cmd.Stderr = l.Stdin, l.Stdout, l.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) } // it then shuts its kernels down
	cmd.WaitDelay = 20 * time.Second
	if err := cmd.Run(); err != nil && interruptible.Err() == nil {
		return fmt.Errorf("JupyterLab failed (%w): see its messages above", err)
	}
	return nil
}

// register returns the data folder that holds the kernel. GoNB takes our kernel's name, so
// that notebooks open unchanged; it therefore goes where only this JupyterLab will look.
func (l Lab) register(cache string) (dataDir string, err error) {
	if l.Kernel.GoNB != "" {
		dataDir = filepath.Join(cache, "gonb")
	} else if dataDir, err = DataDir(); err != nil {
		return "", err
	}
	_, err = l.Kernel.Register(dataDir)
	return dataDir, err
}

// finishSetUp does what JupyterLab need not wait for. None of it is fatal.
func (l Lab) finishSetUp(ctx context.Context, program, tools string, warm <-chan error) {
	note := func(format string, args ...any) {
		if ctx.Err() == nil {
			fmt.Fprintf(l.Stderr, "puzzlebook: "+format+"\n", args...)
		}
	}
	if l.Kernel.GoNB == "" && lacksAnywidget(ctx, program) {
		note("%s lacks anywidget, so games are played by typing. For clickable boards, "+
			"run `pip install anywidget` in its environment, and start again.", program)
	}
	if err := <-warm; err != nil && !errors.Is(err, context.Canceled) {
		note("could not warm the build cache: %v", err)
	}
	if gopls.present(tools) {
		return
	}
	note("fetching gopls in the background, for Tab completion and Shift-Tab help.")
	if err := gopls.fetch(ctx, tools); err != nil {
		note("could not fetch gopls, and will try at the next start. Cells run without it. (%v)", err)
		return
	}
	note("gopls is ready.")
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
	add("--LabApp.default_url=/lab/tree/tour.ipynb", "--notebook-dir", "--ServerApp.root_dir")
	add("--MappingKernelManager.default_kernel_name=" + KernelName)
	if os.Geteuid() == 0 {
		add("--allow-root", "--ServerApp.allow_root")
	}
	return options
}

// joinPaths makes a search path. It leaves out empty parts, which would mean the working folder.
func joinPaths(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), string(os.PathListSeparator))
}
