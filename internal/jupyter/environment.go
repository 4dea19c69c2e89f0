package jupyter

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"puzzlebook/internal/atomicfile"
)

// An Environment is a private Python environment with JupyterLab and anywidget, which draws the clickable boards.
type Environment struct {
	Dir   string   // absolute; Ensure may delete it
	Extra []string // more packages, by names that PyPI and conda-forge share
}

// Bin returns the folder of the environment's commands.
func (e Environment) Bin() string { return filepath.Join(e.Dir, "bin") }

func (e Environment) python() string { return filepath.Join(e.Bin(), "python") }

func (e Environment) packages() []string {
	return append([]string{"jupyterlab>=4.3,<5", "anywidget>=0.9,<1"}, e.Extra...)
}

// An installer is one way to make an Environment.
type installer struct {
	name  string
	steps [][]string // the first step's program says whether this machine has it
}

// installers returns every way, the quickest first.
func (e Environment) installers() []installer {
	with := func(argv ...string) []string { return slices.Concat(argv, e.packages()) }
	all := []installer{{"uv", [][]string{
		{"uv", "venv", "--python", ">=3.9", e.Dir},
		with("uv", "pip", "install", "--python", e.python()),
	}}}
	for _, python := range []string{"python3", "python"} {
		all = append(all, installer{python + " and pip", [][]string{
			{python, "-m", "venv", e.Dir},
			with(e.python(), "-m", "pip", "install", "--no-input", "--no-user", "--disable-pip-version-check"),
		}})
		if onPath(python) {
			break
		}
	}
	for _, conda := range []string{"micromamba", "mamba", "conda"} {
		all = append(all, installer{conda, [][]string{
			with(conda, "create", "--yes", "--prefix", e.Dir, "--override-channels", "--channel", "conda-forge"),
		}})
	}
	return slices.DeleteFunc(all, func(i installer) bool { return !onPath(i.steps[0][0]) })
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// Ensure makes the environment unless it is ready, and shows its progress on notes.
// Several processes may call it at once, and one that is killed does no harm.
func (e Environment) Ensure(ctx context.Context, notes io.Writer) error {
	if e.ready() {
		return nil
	}
	lock := flock.New(e.Dir + ".lock")
	locked, err := lock.TryLock()
	if err == nil && !locked {
		fmt.Fprintln(notes, "Waiting for another puzzlebook, which is installing JupyterLab.")
		_, err = lock.TryLockContext(ctx, 200*time.Millisecond)
	}
	if err != nil {
		return fmt.Errorf("lock %s: %w", lock.Path(), err)
	}
	defer func() { _ = lock.Unlock() }() // the lock also goes with the process
	if e.ready() {
		return nil
	}
	return e.install(ctx, notes)
}

const whatToInstall = "install uv (https://docs.astral.sh/uv), or Python 3.9 or later with venv " +
	"(on Debian and Ubuntu: apt install python3-venv), or micromamba"

func (e Environment) install(ctx context.Context, notes io.Writer) error {
	installers := e.installers()
	if len(installers) == 0 {
		return errors.New("JupyterLab is not on PATH, nor is anything that can install it: " + whatToInstall)
	}
	var output transcript
	var tried []string
	for _, installer := range installers {
		fmt.Fprintf(notes, "Installing JupyterLab with %s in %s. This is done once.\n", installer.name, e.Dir)
		stop := follow(notes, &output)
		err := e.installWith(ctx, installer, &output)
		stop()
		if err == nil {
			return nil
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		fmt.Fprintf(notes, "Installing with %s failed: %v\n", installer.name, err)
		tried = append(tried, installer.name)
	}
	log := e.Dir + ".log"
	return errors.Join(
		fmt.Errorf("could not install JupyterLab with %s (see %s): check the network, or %s", strings.Join(tried, ", nor "), log, whatToInstall),
		atomicfile.Write(log, []byte(output.String()), 0o600),
		os.RemoveAll(e.Dir),
	)
}

func (e Environment) installWith(ctx context.Context, installer installer, output *transcript) error {
	// The stamp goes first and comes back last, so half an environment is never taken for a whole one.
	if err := errors.Join(os.RemoveAll(e.stampFile()), os.RemoveAll(e.Dir)); err != nil {
		return err
	}
	for _, step := range append(installer.steps, []string{filepath.Join(e.Bin(), "jupyter-lab"), "--version"}) {
		fmt.Fprintln(output, "$", strings.Join(step, " "))
		cmd := task(ctx, step...)
		cmd.Dir = filepath.Dir(e.Dir) // away from the settings of whatever project the user is in
		cmd.Env = append(cmd.Environ(), "PYTHONUNBUFFERED=1", "NO_COLOR=1")
		cmd.Stdout, cmd.Stderr = output, output
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("%w: %s", err, output.lastLine())
		}
	}
	const noNewsPrompt = `{"@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}}`
	if err := atomicfile.Write(filepath.Join(e.Dir, "share/jupyter/lab/settings/overrides.json"), []byte(noNewsPrompt), 0o644); err != nil {
		return err
	}
	return atomicfile.Write(e.stampFile(), []byte(e.stamp()), 0o644)
}

func (e Environment) stampFile() string { return filepath.Join(e.Dir, "puzzlebook-ready") }

// stamp changes with all that calls for a new environment: a move, the
// upgrade or loss of the Python that it links to, and other packages.
func (e Environment) stamp() string {
	python, _ := filepath.EvalSymlinks(e.python())
	return fmt.Sprintln(e.Dir, python, e.packages())
}

func (e Environment) ready() bool {
	stamp, err := os.ReadFile(e.stampFile())
	return err == nil && string(stamp) == e.stamp() && onPath(filepath.Join(e.Bin(), "jupyter-lab"))
}
