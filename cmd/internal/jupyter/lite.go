package jupyter

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"puzzlebook/internal/atomicfile"
	"puzzlebook/internal/library"
)

// liteSettings go into a site's jupyter-lite.json. Work is saved every few seconds, as a tab is closed without a thought.
// Our kernel needs no service worker, which a host without HTTPS could not have.
const liteSettings = `{
  "jupyter-lite-schema-version": 0,
  "jupyter-config-data": {
    "appName": "Puzzlebook",
    "defaultKernelName": "puzzlebook",
    "exposeAppInBrowser": true,
    "disabledExtensions": ["@jupyterlite/application-extension:service-worker-manager"],
    "federated_extensions": [{"name": "puzzlebook", "load": "extension.js", "extension": "./extension"}],
    "settingsOverrides": {
      "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
      "@jupyterlab/completer-extension:manager": {"providerTimeout": 5000}
    }
  }
}
`

// liteEnvironment is held to one series of JupyterLite, since our extension leans on how that routes messages.
func liteEnvironment(dir string) Environment {
	return Environment{
		dir: dir, name: "JupyterLite", module: "jupyterlite_core", needed: "bin/jupyter-lite", fromPyPI: true,
		packages: []string{"jupyterlite-core>=0.8.6,<0.9", "jupyter_server", anywidget},
	}
}

// A Site is JupyterLite with our kernel.
type Site struct {
	Files map[string][]byte // for its file browser, by their paths there
	// Kernel writes the extension in a folder, and tells note of each step.
	Kernel func(ctx context.Context, dir string, note func(string)) error
}

// Build sets up whatever is missing, and writes the site in the absolute folder dir, which is empty. It shows its progress on notes.
func (s Site) Build(ctx context.Context, dir string, notes io.Writer) (err error) {
	cache, err := library.CacheDir()
	if err != nil {
		return err
	}
	env := liteEnvironment(filepath.Join(cache, "jupyterlite"))
	if err := env.Ensure(ctx, notes); err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "puzzlebook-site-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(work)) }()
	if err := os.WriteFile(filepath.Join(work, "jupyter-lite.json"), []byte(liteSettings), 0o644); err != nil {
		return err
	}
	for name, content := range s.Files {
		if err := atomicfile.Write(filepath.Join(work, "files", name), content, 0o644); err != nil {
			return err
		}
	}

	fmt.Fprintln(notes, "Building the site. The first time, compiling Go for the browser takes some minutes.")
	var output transcript
	defer follow(notes, &output)()
	cmd := task(ctx, filepath.Join(env.dir, env.needed), "build", "--output-dir", dir, "--apps", "lab", "--no-sourcemaps")
	// The site gets the extensions of this environment, and none of the user's.
	cmd.Env = append(cmd.Environ(), "PYTHONPATH=", "JUPYTER_NO_CONFIG=1", "NO_COLOR=1")
	cmd.Dir, cmd.Stdout, cmd.Stderr = work, &output, &output
	if err := cmd.Run(); ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return fmt.Errorf("JupyterLite's build failed (%w): %s", err, output.lastLine())
	}
	extension := filepath.Join(dir, "extensions", KernelName)
	return errors.Join(
		s.Kernel(ctx, extension, func(step string) { fmt.Fprintln(&output, step) }),
		atomicfile.Write(filepath.Join(extension, "logo.svg"), logo, 0o644),
	)
}
