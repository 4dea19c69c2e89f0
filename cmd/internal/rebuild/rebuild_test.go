package rebuild

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"puzzlebook/internal/library"
	"puzzlebook/internal/testenv"
)

// Package e2e tests the real command with a real newer Go.

// newer returns the Go on PATH under a later name, and gives the test a cache of its own.
func newer(t *testing.T) Go {
	g, _ := NewerGo(".")
	g.GOVERSION = "go1.99.1"
	t.Setenv("GOCACHE", strings.TrimSpace(string(testenv.Must(exec.Command("go", "env", "GOCACHE").Output()))))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	if runtime.GOOS == "darwin" {
		t.Setenv("HOME", t.TempDir())
	}
	return g
}

func command(body string) fstest.MapFS {
	return fstest.MapFS{
		"go.mod":  {Data: []byte("module puzzlebook\n\ngo 1.26.0\n")},
		"id":      {Data: []byte(body)}, // main.go is no part of a library's name
		"main.go": {Data: []byte("package main\nfunc main() { " + body + " }\n")},
	}
}

func TestEachSourceIsBuiltOnceWhateverTheUsersSettings(t *testing.T) {
	g := newer(t)
	t.Setenv("GOFLAGS", "-mod=vendor")
	t.Setenv("GOOS", "plan9")
	builds := 0
	for _, word := range []string{"1", "2", "1"} {
		program := testenv.Must(g.Build(t.Context(), command("print("+word+")"), func() { builds++ }))
		if got, err := exec.Command(program).CombinedOutput(); err != nil || string(got) != word {
			t.Errorf("it printed %q, %v; want %s", got, err, word)
		}
		if left := testenv.Must(filepath.Glob(filepath.Join(program, "../../.build-*"))); len(left) > 0 {
			t.Errorf("it left %q", left)
		}
	}
	if builds != 2 {
		t.Errorf("%d builds of two sources", builds)
	}
}

func TestAFailureSaysWhatIsLostAndWhy(t *testing.T) {
	g := newer(t)
	_, err := g.Build(t.Context(), command("mistake()"), func() {})
	said := g.Failure(err)
	if !strings.Contains(said, "could not be compiled for Go 1.99") || !strings.Contains(said, "undefined: mistake") {
		t.Errorf("it said %q", said)
	}
}

func TestAnInterruptedBuildLeavesNoProgram(t *testing.T) {
	g, source := newer(t), command("print(3)")
	builds := 0
	for range 2 {
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		if _, err := g.Build(ctx, source, func() { builds++; interrupt() }); !errors.Is(err, context.Canceled) {
			t.Errorf("it ended with %v", err)
		}
	}
	if builds != 2 {
		t.Error("the program was built all the same")
	}
}

func TestTheModulesOfASharedKernelServeOffline(t *testing.T) {
	g := newer(t)
	g.GOPROXY = "off"
	modules := strings.TrimSpace(string(testenv.Must(exec.Command("go", "env", "GOMODCACHE").Output())))
	t.Setenv(library.EnvModules, filepath.Join(modules, "cache", "download"))
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Cleanup(func() { testenv.OK(t, exec.Command("go", "clean", "-modcache").Run()) }) // its folders are read-only
	source := fstest.MapFS{
		"go.mod":  {Data: testenv.Must(os.ReadFile("../../../go.mod"))},
		"go.sum":  {Data: testenv.Must(os.ReadFile("../../../go.sum"))},
		"main.go": {Data: []byte("package main\nimport _ \"github.com/google/renameio/v2\"\nfunc main() {}\n")},
	}
	if _, err := g.Build(t.Context(), source, func() {}); err != nil {
		t.Error(err)
	}
}
