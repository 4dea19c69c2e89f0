package jupyter

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"puzzlebook/internal/library"
)

// A setup gathers what one Lab needs.
type setup struct {
	Lab
	background sync.WaitGroup // work that JupyterLab does not wait for; none of it is fatal

	cache   string
	kernels string   // the data folder that holds our kernel
	widgets string   // the data folder that lends anywidget, if any
	argv    []string // starts JupyterLab
}

// prepare does all that must come before JupyterLab. The rest goes on in the background until life ends.
func (s *setup) prepare(ctx, life context.Context) (err error) {
	if s.cache, err = library.CacheDir(); err != nil {
		return err
	}
	if err := errors.Join(s.register(), s.configure()); err != nil {
		return err
	}
	warm := make(chan error, 1)
	s.background.Go(func() { warm <- s.Warm(life) })
	if s.argv, err = findLab(ctx, s.cache, s.Stderr); err != nil {
		return err
	}
	if s.Kernel.GoNB == "" {
		s.lendAnywidget(ctx, life)
	} else if !goimports.present(s.tools()) {
		fmt.Fprintln(s.Stderr, "Fetching goimports, which GoNB needs.")
		if err := goimports.fetch(ctx, s.tools()); err != nil {
			return fmt.Errorf("fetch goimports: %w", err)
		}
	}
	s.background.Go(func() {
		s.awaitWarm(life, warm) // the first cell needs it, so it does not share the cores with gopls
		s.fetchGopls(life)
	})
	return nil
}

func (s *setup) tools() string { return filepath.Join(s.cache, "bin") }

// variables returns what JupyterLab's environment needs: our kernel wins over any other of its name, and a cell can call jupyter.
func (s *setup) variables() []string {
	return []string{
		"JUPYTER_PATH=" + joinPaths(s.kernels, os.Getenv("JUPYTER_PATH"), s.widgets),
		"JUPYTER_CONFIG_PATH=" + joinPaths(os.Getenv("JUPYTER_CONFIG_PATH"), s.configDir()),
		"PATH=" + joinPaths(os.Getenv("PATH"), s.tools(), filepath.Dir(s.argv[0])),
	}
}

// register writes the kernelspec. GoNB takes our kernel's name, so that notebooks
// open unchanged; it therefore goes where only this JupyterLab will look.
func (s *setup) register() (err error) {
	if s.Kernel.GoNB != "" {
		s.kernels = filepath.Join(s.cache, "gonb")
	} else if s.kernels, err = DataDir(); err != nil {
		return err
	}
	_, err = s.Kernel.Register(s.kernels)
	return err
}

func (s *setup) lendAnywidget(ctx, life context.Context) {
	if !lacksAnywidget(ctx, s.argv[0]) {
		return
	}
	env := widgetEnvironment(filepath.Join(s.cache, "anywidget"))
	s.widgets = env.dataDir()
	const failure = "games will be played by typing, not by clicks: %v"
	if !exists(env.logFile()) {
		if err := env.Ensure(ctx, s.Stderr); err != nil {
			s.note(ctx, failure, err)
		}
		return
	}
	// It failed last time. A machine that is offline must not wait for that at every start.
	s.background.Go(func() {
		if err := env.Ensure(life, io.Discard); err != nil {
			s.note(life, failure, err)
			return
		}
		s.note(life, "anywidget is ready. Reload the page for clickable boards.")
	})
}

func (s *setup) awaitWarm(ctx context.Context, warm <-chan error) {
	var err error
	select {
	case err = <-warm:
	case <-time.After(3 * time.Second):
		s.note(ctx, "compiling the library in the background. Until that is done, a cell may be slow.")
		if err = <-warm; err == nil {
			s.note(ctx, "the library is compiled.")
		}
	}
	if err != nil {
		s.note(ctx, "could not warm the build cache: %v", err)
	}
}

func (s *setup) fetchGopls(ctx context.Context) {
	if gopls.present(s.tools()) {
		return
	}
	s.note(ctx, "fetching gopls in the background, for Tab completion and Shift-Tab help.")
	if err := gopls.fetch(ctx, s.tools()); err != nil {
		s.note(ctx, "could not fetch gopls, and will try at the next start. Cells run without it. (%v)", err)
		return
	}
	s.note(ctx, "gopls is ready.")
}

// note prints a line among JupyterLab's own, unless the news is only that we are stopping.
func (s *setup) note(ctx context.Context, format string, args ...any) {
	if ctx.Err() == nil {
		fmt.Fprintf(s.Stderr, "puzzlebook: "+format+"\n", args...)
	}
}

// joinPaths makes a search path. It leaves out empty parts, which would mean the working folder.
func joinPaths(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), string(os.PathListSeparator))
}
