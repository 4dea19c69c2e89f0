package jupyter

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func readSpec(t *testing.T, dir string) (spec kernelspec) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, "kernel.json"))
	if err == nil {
		err = json.Unmarshal(text, &spec)
	}
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func TestARegistrationOutlivesItsBinary(t *testing.T) {
	c := newComputer(t)
	k := c.lab().Kernel
	k.Checkout = "/src/$puzzlebook"
	dataDir := filepath.Join(c.home, "data")
	var dir string
	for _, version := range []string{"old", "new"} {
		c.write("temporary/puzzlebook", version)
		var err error
		if dir, err = k.Register(dataDir); err != nil {
			t.Fatal(err)
		}
		c.remove(k.Binary)
		if got := c.read("data/kernels/puzzlebook/puzzlebook"); got != version {
			t.Errorf("the registered binary is %q, want %q", got, version)
		}
	}
	escape := strings.NewReplacer("$", "$$").Replace
	want := kernelspec{
		Argv:        []string{filepath.Join(dir, "puzzlebook"), "kernel", "--connection-file", "{connection_file}"},
		DisplayName: "Go (Puzzlebook)", Language: "go", InterruptMode: "message",
		Env: map[string]string{
			"PATH":                escape(dir) + ":/toolchain/bin:${PATH}:" + escape(c.bin),
			"PUZZLEBOOK_CHECKOUT": "/src/$$puzzlebook",
		},
	}
	if diff := cmp.Diff(want, readSpec(t, dir)); diff != "" {
		t.Error(diff)
	}
	if !onPath(want.Argv[0]) {
		t.Error("the registered binary cannot be run")
	}
	wantAll(t, c.read("data/kernels/puzzlebook/logo-svg.svg"), "<svg")
}

func TestRegisteringWithoutGoSaysWhereToGetIt(t *testing.T) {
	c := newComputer(t)
	c.remove(filepath.Join(c.bin, "go"))
	_, err := c.lab().Kernel.Register(c.home)
	wantAll(t, fmt.Sprint(err), "no go command on PATH", "go.dev/dl")
}
