package jupyter

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A computer is a home folder, and a PATH that holds only the shell scripts that a test puts there.
// It stands in for the installers; cmd/internal/e2e uses a real one.
type computer struct {
	t                *testing.T
	home, bin, cache string
}

func newComputer(t *testing.T) computer {
	home := filepath.Join(t.TempDir(), "a user's $HOME")
	c := computer{t: t, home: home, bin: filepath.Join(home, "bin")}
	t.Setenv("HOME", home)
	t.Setenv("PATH", c.bin)
	for _, name := range []string{"XDG_CACHE_HOME", "XDG_DATA_HOME", "JUPYTER_DATA_DIR", "JUPYTER_PATH", "WSL_DISTRO_NAME"} {
		t.Setenv(name, "")
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	c.cache = filepath.Join(cache, "puzzlebook")
	c.script("go", fakeGo)
	c.script("../parts/python", fakePython)
	c.script("../parts/jupyter-lab", fakeLab)
	c.script("../parts/fill", `cd "$1" && cp "$HOME/parts/jupyter-lab" bin &&
mkdir -p share/jupyter/labextensions/anywidget && touch share/jupyter/labextensions/anywidget/package.json`)
	c.script("../parts/venv", `mkdir -p "$1/bin" && cp "$HOME/parts/python" "$1/bin"`)
	return c
}

const (
	fakeGo = `case $1 in
env) echo /toolchain ;;
install) name=${2%@*}; cp "$HOME/parts/python" "$GOBIN/${name##*/}" ;;
esac`
	fakePython = `case $1$2 in
-mvenv) "$HOME/parts/venv" "$3" ;;
-mpip) "$HOME/parts/fill" "${0%/bin/python}" ;;
esac`
	fakeUV = `case $1 in
venv) "$HOME/parts/venv" "$4" ;;
pip) "$HOME/parts/fill" "${4%/bin/python}" ;;
esac`
	fakeConda = `"$HOME/parts/venv" "$4" && "$HOME/parts/fill" "$4"`
	// It serves until the file "quit" is there.
	fakeLab = `case $* in *--version) echo 4.6.0; exit ;; esac
printf '%s\n' "$@" "JUPYTER_PATH=$JUPYTER_PATH" "in $(pwd)" >"$HOME/draft"; mv "$HOME/draft" "$HOME/started"
` + untilQuit
	untilQuit = `until [ -e "$HOME/quit" ] || [ ! -d "$HOME" ]; do sleep 0.05; done`
	offline   = `echo "looking for packages"; echo "no route to the index" >&2; exit 1`
)

// script puts a command on PATH. It logs its calls in the file "calls".
func (c computer) script(name, body string) {
	c.t.Helper()
	c.write(filepath.Join("bin", name), "#!/bin/sh\nPATH=/usr/bin:/bin\n"+`echo "${0##*/} $*" >>"$HOME/calls"`+"\n"+body+"\n")
}

func (c computer) write(name, text string) {
	c.t.Helper()
	path := filepath.Join(c.home, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		c.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		c.t.Fatal(err)
	}
}

// read returns a file in the home folder, or nothing if it is not there.
func (c computer) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(c.home, name))
	return string(data)
}

func (c computer) remove(path string) {
	c.t.Helper()
	if err := os.RemoveAll(path); err != nil {
		c.t.Fatal(err)
	}
}

// await waits until text returns something that holds part.
func await(t *testing.T, text func() string, part string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(text(), part); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never saw %q in:\n%s", part, text())
		}
	}
}

func (c computer) await(name, part string) {
	c.t.Helper()
	await(c.t, func() string { return c.read(name) }, part)
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func wantNone(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q in:\n%s", part, text)
		}
	}
}
