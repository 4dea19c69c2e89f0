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

	"puzzlebook/internal/atomicfile"
)

const (
	anywidget = "anywidget>=0.9,<1" // draws the clickable boards
	// anywidgetFile is in a Jupyter data folder that has the extension. Its folder outlasts an uninstall.
	anywidgetFile = "labextensions/anywidget/package.json"
)

// labDefaults spares a new user a question about news, and gives gopls time for its first look at a package.
const labDefaults = `{
  "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
  "@jupyterlab/completer-extension:manager": {"providerTimeout": 5000}
}
`

// An Environment is a private Python environment.
type Environment struct {
	dir      string            // absolute; Ensure may delete it
	name     string            // of what it is for
	packages []string          // by names that PyPI and conda-forge share
	fromPyPI bool              // conda-forge lags behind, and gives only Python
	module   string            // imports if the installation worked
	needed   string            // the file in it that we use
	settings map[string]string // files that we add to it
}

// LabEnvironment describes an environment in the absolute folder dir with JupyterLab, anywidget and more packages.
func LabEnvironment(dir string, more ...string) Environment {
	return Environment{
		dir: dir, name: "JupyterLab", module: "jupyterlab.labapp", needed: "bin/jupyter-lab",
		packages: append([]string{"jupyterlab>=4.3,<5", anywidget}, more...),
		settings: map[string]string{"share/jupyter/lab/settings/overrides.json": labDefaults},
	}
}

// widgetEnvironment lends anywidget to a JupyterLab that is not ours to change.
func widgetEnvironment(dir string) Environment {
	return Environment{
		dir: dir, name: "anywidget", module: "anywidget", needed: "share/jupyter/" + anywidgetFile,
		packages: []string{anywidget},
	}
}

// Bin returns the folder of the environment's commands.
func (e Environment) Bin() string { return filepath.Join(e.dir, "bin") }

func (e Environment) dataDir() string   { return filepath.Join(e.dir, "share", "jupyter") }
func (e Environment) python() string    { return filepath.Join(e.Bin(), "python") }
func (e Environment) stampFile() string { return filepath.Join(e.dir, "puzzlebook-ready") }
func (e Environment) logFile() string   { return e.dir + ".log" } // there only after a failure

// An installer is one way to make an Environment.
type installer struct {
	name  string
	steps [][]string // the first step's program says whether this machine has it
}

// installers returns every way that this machine has, the quickest first.
func (e Environment) installers() []installer {
	with := func(argv ...string) []string { return slices.Concat(argv, e.packages) }
	python := "python3"
	if !onPath(python) {
		python = "python"
	}
	pip := with(e.python(), "-m", "pip", "install", "--no-input", "--no-user", "--disable-pip-version-check")
	all := []installer{
		{"uv", [][]string{
			{"uv", "venv", "--python", ">=3.9", e.dir},
			with("uv", "pip", "install", "--python", e.python()),
		}},
		{python + " and pip", [][]string{{python, "-m", "venv", e.dir}, pip}},
	}
	for _, conda := range []string{"micromamba", "mamba", "conda"} {
		create := []string{conda, "create", "--yes", "--prefix", e.dir, "--override-channels", "--channel", "conda-forge"}
		steps := [][]string{with(create...)}
		if e.fromPyPI {
			steps = [][]string{append(create, "python", "pip"), pip}
		}
		all = append(all, installer{conda, steps})
	}
	return slices.DeleteFunc(all, func(i installer) bool { return !onPath(i.steps[0][0]) })
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Ensure makes the environment unless it is ready, and shows its progress on notes.
// Several processes may call it at once, and one that is killed does no harm.
func (e Environment) Ensure(ctx context.Context, notes io.Writer) error {
	if e.ready() {
		return nil
	}
	held, err := lock(ctx, e.dir+".lock", func() {
		fmt.Fprintf(notes, "Waiting for another installation of %s to end.\n", e.name)
	})
	if err != nil {
		return err
	}
	defer unlock(held)
	if e.ready() {
		return nil
	}
	return e.install(ctx, held, notes)
}

const whatToInstall = "install uv (https://docs.astral.sh/uv), or Python 3.9 or later with venv " +
	"(on Debian and Ubuntu: apt install python3-venv), or micromamba"

func (e Environment) install(ctx context.Context, held *os.File, notes io.Writer) error {
	installers := e.installers()
	if len(installers) == 0 {
		return fmt.Errorf("found neither %s nor anything that can install it: %s", e.name, whatToInstall)
	}
	var output transcript
	var tried []string
	for _, installer := range installers {
		fmt.Fprintf(notes, "Installing %s with %s in %s. This is done once.\n", e.name, installer.name, e.dir)
		stop := follow(notes, &output)
		err := e.installWith(ctx, installer, held, &output)
		stop()
		if err == nil {
			return os.RemoveAll(e.logFile())
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		fmt.Fprintf(notes, "Installing with %s failed: %v\n", installer.name, err)
		tried = append(tried, installer.name)
	}
	return errors.Join(
		fmt.Errorf("could not install %s with %s (see %s): check the network, or %s",
			e.name, strings.Join(tried, ", nor "), e.logFile(), whatToInstall),
		atomicfile.Write(e.logFile(), []byte(output.String()), 0o600),
		os.RemoveAll(e.dir),
	)
}

func (e Environment) installWith(ctx context.Context, installer installer, held *os.File, output *transcript) error {
	// The stamp goes first and comes back last, so half an environment is never taken for a whole one.
	if err := errors.Join(os.RemoveAll(e.stampFile()), os.RemoveAll(e.dir)); err != nil {
		return err
	}
	for _, step := range append(installer.steps, []string{e.python(), "-c", "import " + e.module}) {
		fmt.Fprintln(output, "$", strings.Join(step, " "))
		cmd := task(ctx, step...)
		cmd.Dir = filepath.Dir(e.dir) // away from the settings of whatever project the user is in
		// pip leaves out a package that it finds through PYTHONPATH.
		cmd.Env = append(cmd.Environ(), "PYTHONPATH=", "PYTHONUNBUFFERED=1", "NO_COLOR=1")
		cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = output, output, []*os.File{held}
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("%w: %s", err, output.lastLine())
		}
	}
	if _, err := os.Stat(filepath.Join(e.dir, e.needed)); err != nil {
		return err
	}
	for name, text := range e.settings {
		if err := atomicfile.Write(filepath.Join(e.dir, name), []byte(text), 0o644); err != nil {
			return err
		}
	}
	return atomicfile.Write(e.stampFile(), []byte(e.stamp()), 0o644)
}

// stamp changes with all that calls for a new environment: a move, the
// upgrade or loss of the Python that it links to, and other packages.
func (e Environment) stamp() string {
	python, _ := filepath.EvalSymlinks(e.python())
	return fmt.Sprintln(e.dir, python, e.packages)
}

func (e Environment) ready() bool {
	stamp, err := os.ReadFile(e.stampFile())
	return err == nil && string(stamp) == e.stamp() && exists(filepath.Join(e.dir, e.needed))
}
