package e2e

import (
	"go/version"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"puzzlebook/internal/library"
	"puzzlebook/internal/testenv"
)

// afterUpgrade returns a new user whose kernel was registered before Go was upgraded, and that user's home.
func afterUpgrade(t *testing.T) (machine, string) {
	t.Helper()
	testenv.Long(t)
	t.Parallel()
	if version.Compare(library.Language(runtime.Version()), "go1.27") >= 0 {
		t.Skip("it needs a command that was built before Go 1.27")
	}
	root := os.Getenv("PUZZLEBOOK_NEWER_GOROOT")
	if root == "" {
		testenv.Missing(t, "PUZZLEBOOK_NEWER_GOROOT, the folder of a Go 1.27")
	}
	m, home := installed(t).asNewUser(t)
	m = m.with("GOPROXY=off")
	m.run(t, home, "puzzlebook", "install")
	spec, first := filepath.Join(m.dataDir, "kernels/puzzlebook/kernel.json"), filepath.Join(root, "bin")+":"
	writeFile(t, spec, strings.Replace(readFile(t, spec), `"PATH": "`, `"PATH": "`+first, 1))
	return m.with("PATH=" + first + m.bin + ":" + os.Getenv("PATH")), home
}

func TestCellsMayUseTheLanguageOfTheGoOnPath(t *testing.T) {
	m, home := afterUpgrade(t)
	generic := newNotebook(t,
		"type Box struct{ n int }\nfunc (b Box) Map[T any](f func(int) T) T { return f(b.n) }\nb := Box{7}",
		"text := b.Map(strconv.Itoa)\nr := rand.New(rand.NewPCG(1, 2))\nzero := r.N(int8(1))",
		`fmt.Printf("%q %T\n", text, zero)`,
		"!echo $GOWORK$GO111MODULE")
	printed := "\"7\" int8\n" + os.Getenv("GOWORK") + os.Getenv("GO111MODULE") + "\n"

	// export waits for the build however long it takes, which a kernel does not.
	module := filepath.Join(home, "module")
	wantAll(t, m.run(t, home, "puzzlebook", "export", generic, "--out", module), "Compiling Puzzlebook for Go 1.27")
	wantAll(t, m.run(t, module, "env", "go", "run", "."), printed)
	if got := m.execute(t, generic).text(); got != printed {
		t.Errorf("the cells put out %q, want %q", got, printed)
	}

	if said := m.run(t, home, "puzzlebook", "install"); strings.Contains(said, "Compiling") {
		t.Errorf("it was compiled again: %s", said)
	}
	registered := filepath.Join(m.dataDir, "kernels/puzzlebook/puzzlebook")
	wantAll(t, m.run(t, home, "go", "version", registered), "go1.27")
	wantAll(t, m.run(t, home, registered, "--version"), m.run(t, home, "puzzlebook", "--version"))
}

func TestCellsStillRunWhenTheCommandCannotBeRebuilt(t *testing.T) {
	m, _ := afterUpgrade(t)
	cells := m.with("GOMODCACHE="+t.TempDir()).execute(t, newNotebook(t, "x := 6", "fmt.Println(x * 7)")).Cells
	wantAll(t, cells[0].text(), "could not be compiled for Go 1.27", "GOPROXY=off")
	if got := cells[1].text(); got != "42\n" {
		t.Errorf("the second cell put out %q", got)
	}
}

func TestEndingAKernelDoesNotWaitForItToBeRebuilt(t *testing.T) {
	m, home := afterUpgrade(t)
	m = m.with("GOCACHE=" + filepath.Join(home, "empty"))
	kernel := m.command(t.Context(), home, "puzzlebook", "kernel", "--connection-file", "none")
	testenv.OK(t, kernel.Start())
	cache := map[string]string{"linux": ".cache", "darwin": "Library/Caches"}[runtime.GOOS]
	cached := func(pattern string) bool {
		return len(testenv.Must(filepath.Glob(filepath.Join(home, cache, "puzzlebook/library", pattern)))) > 0
	}
	if !eventually(func() bool { return cached(".build-*") }) {
		t.Error("no build began")
	}
	testenv.OK(t, kernel.Process.Signal(syscall.SIGTERM))
	if err := kernel.Wait(); err != nil || cached("*-go1.27") || cached(".build-*") {
		t.Errorf("it ended with %v, and left a program: %v, or a draft: %v", err, cached("*-go1.27"), cached(".build-*"))
	}
}
