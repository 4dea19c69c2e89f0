package jupyter

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
)

func (c computer) lab() Lab {
	c.write("temporary/puzzlebook", "the binary")
	return Lab{
		Kernel: Kernel{Binary: filepath.Join(c.home, "temporary/puzzlebook")},
		Dir:    c.home,
		Warm:   func(context.Context) error { return nil },
	}
}

// start runs a Lab until JupyterLab has started. Its notes grow until stop is called.
func (c computer) start(l Lab) (notes *transcript, stop func()) {
	c.t.Helper()
	c.remove(filepath.Join(c.home, "started"))
	notes = new(transcript)
	l.Stdout, l.Stderr = notes, notes
	ctx, cancel := context.WithCancel(c.t.Context())
	var group errgroup.Group
	group.Go(func() error {
		err := l.Run(ctx)
		if ctx.Err() == nil {
			c.t.Errorf("lab ended by itself: %v\n%s", err, notes)
		}
		return err
	})
	stop = func() {
		cancel()
		if err := group.Wait(); err != nil {
			c.t.Errorf("lab ended with %v", err)
		}
	}
	c.t.Cleanup(stop)
	c.await("started", "JUPYTER_PATH")
	return notes, stop
}

func TestLabPrefersTheJupyterLabOnPath(t *testing.T) {
	for _, name := range []string{"jupyter-lab", "jupyter"} {
		t.Run(name, func(t *testing.T) {
			c := newComputer(t)
			c.script(name, `[ "$1" = --paths ] && exit 1; `+fakeLab)
			c.script("uv", fakeUV)
			notes, _ := c.start(c.lab())
			wantNone(t, notes.String(), "Installing")
			dataDir, _ := DataDir()
			started := c.read("started")
			wantAll(t, started, "ip=127.0.0.1\n", "/lab/tree/tour.ipynb\n", "JUPYTER_PATH="+dataDir+"\n", filepath.Base(c.home)+"\n")
			wantNone(t, started, "token", "password")
			if root := os.Geteuid() == 0; strings.Contains(started, "--allow-root") != root {
				t.Errorf("root is %v, and the options are:\n%s", root, started)
			}
		})
	}
}

func TestLabPassesOverAJupyterLabThatCannotServe(t *testing.T) {
	for name, body := range map[string]string{"a shim": "exit 127", "too old": "echo 2.3.2", "without live views": "echo 3.6.8"} {
		t.Run(name, func(t *testing.T) {
			c := newComputer(t)
			c.script("jupyter-lab", body)
			c.script("uv", fakeUV)
			notes, _ := c.start(c.lab())
			wantAll(t, notes.String(), "Installing JupyterLab with uv")
			wantNone(t, notes.String(), "anywidget")
		})
	}
}

func TestLabReportsAJupyterLabThatFails(t *testing.T) {
	c := newComputer(t)
	c.script("jupyter-lab", `[ "$1" = --version ] || exit 3`)
	l := c.lab()
	l.Stderr = new(transcript)
	wantAll(t, fmt.Sprint(l.Run(t.Context())), "JupyterLab failed (exit status 3)")
}

func TestTheUsersOptionsWin(t *testing.T) {
	t.Setenv("WSL_DISTRO_NAME", "Debian")
	options := Lab{Dir: "/notebooks", Args: []string{"--ip", "::1", "--notebook-dir=/elsewhere", "--allow-root"}}.options()
	want := []string{"--MappingKernelManager.default_kernel_name=puzzlebook", "--ServerApp.use_redirect_file=False"}
	if !slices.Equal(options, want) {
		t.Errorf("got %q, want %q", options, want)
	}
}

func TestLabWaitsForNeitherTheBuildCacheNorGopls(t *testing.T) {
	c := newComputer(t)
	c.script("jupyter-lab", fakeLab)
	c.script("go", `[ "$1" = install ] && until [ -e "$HOME/online" ]; do sleep 0.05; done; `+fakeGo)
	l, warmed := c.lab(), make(chan error, 1)
	l.Warm = func(context.Context) error { return <-warmed }
	notes, stop := c.start(l)
	warmed <- errors.New("disk full")
	await(t, notes.String, "could not warm the build cache: disk full")
	c.await("calls", "go install golang.org/x/tools/gopls@")
	stop() // in the middle of the fetch
	if gopls.present(filepath.Join(c.cache, "bin")) {
		t.Fatal("gopls is there before it was built")
	}

	c.write("online", "")
	notes, _ = c.start(c.lab())
	await(t, notes.String, "gopls is ready")
	if !onPath(filepath.Join(c.cache, "bin", "gopls")) {
		t.Error("gopls is not where the kernel looks for it")
	}
}

func TestLabGoesOnWithoutGopls(t *testing.T) {
	c := newComputer(t)
	c.script("jupyter-lab", fakeLab)
	c.script("go", `[ "$1" = env ] && exit; `+offline)
	notes, _ := c.start(c.lab())
	await(t, notes.String, "Cells run without it. (exit status 1: no route to the index)")
}

func TestLabLendsAnywidgetToTheUsersJupyterLab(t *testing.T) {
	c := newComputer(t)
	c.script("jupyter-lab", fakeLab)
	c.script("jupyter", `echo "{\"data\": [\"$HOME/data\"]}"`)
	c.script("uv", offline)
	c.write("data/labextensions/anywidget/left-by-an-uninstall", "")
	lent := ":" + filepath.Join(c.cache, "anywidget/share/jupyter") + "\n"

	notes, stop := c.start(c.lab())
	wantAll(t, notes.String(), "Installing anywidget", "played by typing")
	stop()

	c.script("uv", `until [ -e "$HOME/online" ]; do sleep 0.05; done; `+fakeUV)
	notes, stop = c.start(c.lab()) // after a failure, it does not wait
	c.write("online", "")
	await(t, notes.String, "anywidget is ready")
	wantAll(t, c.read("started"), lent)
	stop()

	c.write("data/labextensions/anywidget/package.json", "{}")
	c.start(c.lab())
	wantNone(t, c.read("started"), lent)
}

func TestLabOnGoNBLeavesOurRegistrationAlone(t *testing.T) {
	c := newComputer(t)
	c.script("jupyter-lab", fakeLab)
	l := c.lab()
	l.Kernel.GoNB = "/opt/gonb"
	c.start(l)
	dataDir := filepath.Join(c.cache, "gonb")
	wantAll(t, c.read("started"), "JUPYTER_PATH="+dataDir+"\n")
	if spec := readSpec(t, filepath.Join(dataDir, "kernels", KernelName)); spec.Argv[0] != "/opt/gonb" {
		t.Errorf("the kernel is %q", spec.Argv)
	}
	if users, _ := DataDir(); exists(users) {
		t.Errorf("it wrote to %s", users)
	}
	if !onPath(filepath.Join(c.cache, "bin", "goimports")) {
		t.Error("GoNB started without goimports")
	}
}
