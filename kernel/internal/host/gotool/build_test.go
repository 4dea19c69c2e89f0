package gotool

import (
	"errors"
	"fmt"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/library"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/build"
)

func newFolder(t *testing.T) *Folder {
	t.Helper()
	f := testenv.Must(NewFolder(testenv.Must(filepath.Abs("../../../.."))))
	t.Cleanup(func() { testenv.OK(t, f.Close()) })
	return f
}

func settings(env ...string) build.Settings {
	return build.Settings{Env: append(os.Environ(), env...), Note: func(string) {}}
}

// printing is a program that prints an expression on standard error.
func printing(expression string, imports ...string) build.Source {
	text := "package main\n"
	for _, path := range imports {
		text += fmt.Sprintf("import %q\n", path)
	}
	return build.Source{Text: text + "func main() { print(" + expression + ") }\n", Imports: imports}
}

// wantOutput builds and runs a program, and reports whether the short cut served.
func wantOutput(t *testing.T, f *Folder, s build.Settings, source build.Source, want string) (direct bool) {
	t.Helper()
	program, err := f.Build(t.Context(), s, source)
	testenv.OK(t, err)
	if got, err := exec.Command(program).CombinedOutput(); err != nil || string(got) != want {
		t.Errorf("%sprinted %q, %v; want %q", source.Text, got, err, want)
	}
	return filepath.Base(program) == "cell"
}

// compilers are the ways in which a machine has a C compiler or lacks one.
var compilers = map[string][]string{
	"C":        {"CGO_ENABLED=1"},
	"no C":     {"CGO_ENABLED=0"},
	"broken C": {"CGO_ENABLED=1", "CC=false"},
}

func TestEveryStandardPackageBuilds(t *testing.T) {
	testenv.Long(t)
	if _, err := exec.LookPath("cc"); err != nil {
		testenv.Missing(t, "a C compiler")
	}
	for name, env := range compilers {
		t.Run(name, func(t *testing.T) {
			f, s := newFolder(t), settings(env...)
			f.programs = &store{dir: t.TempDir()}
			paths := standardPackages(t, name == "C")
			if name == "broken C" {
				paths = []string{"net/http", "os/user"} // once cgo is off, it is as with no C
			}
			importer := testenv.Must(f.Load(t.Context(), s, paths))
			for _, path := range paths {
				if _, err := importer.Import(path); err != nil {
					t.Errorf("the types of %s: %v", path, err)
				}
				// Every cell links time, and Go itself cannot link time/tzdata without it.
				text := fmt.Sprintf("package main\nimport _ \"time\"\nimport _ %q\nfunc main() { print(1) }\n", path)
				source := build.Source{Text: text, Imports: []string{"time", path}}
				if !wantOutput(t, f, s, source, "1") {
					t.Errorf("%s needed go build", path)
				}
			}
			t.Log(len(paths), "packages")
		})
	}
}

func standardPackages(t *testing.T, cgo bool) []string {
	list := exec.Command("go", "list", "-f", "{{if or .GoFiles .CgoFiles}}{{.ImportPath}}{{end}}", "std")
	paths := slices.DeleteFunc(strings.Fields(string(testenv.Must(list.Output()))), func(path string) bool {
		return strings.Contains(path, "internal") || strings.HasPrefix(path, "vendor/") || path == "runtime/cgo" && !cgo
	})
	if len(paths) < 150 {
		t.Fatalf("only %d standard packages", len(paths))
	}
	return paths
}

func TestAPackageThatMayUseCBuildsDirectly(t *testing.T) {
	t.Parallel()
	if !wantOutput(t, newFolder(t), settings(), printing(`net.JoinHostPort("a", "1")`, "net"), "a:1") {
		t.Error("it needed go build")
	}
}

func TestTheUsersOtherProjectsDoNotReachCells(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	work, written := filepath.Join(dir, "go.work"), filepath.Join(dir, "env")
	testenv.OK(t, os.WriteFile(work, []byte("go 1.26\n"), 0o600))
	testenv.OK(t, os.WriteFile(written, []byte("GOFLAGS=-mod=vendor\nGO111MODULE=off\n"), 0o600))
	f := newFolder(t)
	for _, env := range [][]string{
		{"GOWORK=" + work}, {"GOWORK=" + work + ".gone"}, {"GO111MODULE=off"}, {"GOFLAGS=", "GOENV=" + written},
		{"GOFLAGS=-mod=vendor"}, {"GOFLAGS=-p=2 --mod=vendor -modfile=other.mod"},
	} {
		if !wantOutput(t, f, settings(env...), printing("number.Count(1000)", "puzzlebook/internal/number"), "1,000") {
			t.Errorf("with %q it needed go build", env)
		}
	}
}

// interpose puts a go command on PATH whose answers pass through a sed script.
func interpose(t *testing.T, script string) {
	dir, actual := t.TempDir(), testenv.Must(exec.LookPath("go"))
	wrapper := fmt.Sprintf("#!/bin/sh\ncase $1 in env|list) '%[1]s' \"$@\" | sed '%s' ;; *) exec '%[1]s' \"$@\" ;; esac\n", actual, script)
	testenv.OK(t, os.WriteFile(filepath.Join(dir, "go"), []byte(wrapper), 0o700))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func TestWhatTheToolsDoNotKnowGoesToGoBuild(t *testing.T) {
	notAnArchive := filepath.Join(t.TempDir(), "types")
	testenv.OK(t, os.WriteFile(notAnArchive, []byte("i, for indexed export data"), 0o600))
	for name, script := range map[string]string{
		"the tools have moved":         `s|"GOTOOLDIR": ".*"|"GOTOOLDIR": "/nowhere"|`,
		"exports hold only types":      `s|"Export": ".*"|"Export": "` + notAnArchive + `"|`,
		"the linker wants another one": `/^		"internal\/abi",$/d`,
	} {
		t.Run(name, func(t *testing.T) {
			interpose(t, script)
			f := newFolder(t)
			f.programs = &store{dir: t.TempDir()}
			if wantOutput(t, f, settings(), printing("strconv.Itoa(7)", "strconv"), "7") {
				t.Error("the short cut was not broken, so this tests nothing")
			}
			_, err := f.Build(t.Context(), settings(), printing("mistake"))
			if failure, ok := errors.AsType[*build.Failure](err); !ok || !strings.Contains(failure.Output, "undefined: mistake") {
				t.Errorf("a mistake gave %v", err)
			}
		})
	}
}

func TestAProgramOutlivesItsKernelAndIsNeverStale(t *testing.T) {
	t.Parallel()
	shared, library := t.TempDir(), t.TempDir()
	write := func(name, text string) {
		testenv.OK(t, os.WriteFile(filepath.Join(library, name), []byte(text), 0o600))
	}
	write("go.mod", "module puzzlebook\n\ngo 1.26.0\n")
	write("go.sum", "")
	restart := func(answer string, env ...string) (compiled bool) {
		write("answer.go", "package puzzlebook\n\n//go:noinline\nfunc Answer() int { return "+answer+" }\n")
		f := testenv.Must(NewFolder(library))
		defer func() { testenv.OK(t, f.Close()) }()
		f.programs = &store{dir: shared, limit: storeBytes}
		wantOutput(t, f, settings(env...), printing("puzzlebook.Answer()", "puzzlebook"), answer)
		_, err := os.Stat(filepath.Join(f.private, "main.a"))
		return err == nil
	}
	got := []bool{restart("1"), restart("1"), restart("2"), restart("1"), restart("1", "GOSSADIR=elsewhere")}
	if want := []bool{true, false, true, false, true}; !slices.Equal(got, want) {
		t.Errorf("compiled: %v, want %v", got, want)
	}
}

func TestCellsSpeakTheLanguageOfTheToolchain(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	wantOutput(t, f, settings(), printing("1"), "1")
	if f.tools.language != library.Language(f.tools.GOVERSION) {
		t.Errorf("%s compiles cells as %s", f.tools.GOVERSION, f.tools.language)
	}
	for _, name := range []string{"go1.27.3", "go1.27rc1", "go1.27.3 X:jsonv2", "go1.27.3-X:jsonv2", "devel go1.27-abcdef Mon"} {
		if got := library.Language(name); got != "go1.27" {
			t.Errorf("Language(%q) = %q", name, got)
		}
	}
}

// CI runs this on the newest Go too, built before it: as when Go is upgraded under a running kernel.
func TestTypesAreReadWhicheverGoWroteThem(t *testing.T) {
	t.Parallel()
	const withGenericMethod = "math/rand/v2" // from Go 1.27 on
	f := newFolder(t)
	importer := testenv.Must(f.Load(t.Context(), settings(), []string{"math/rand", withGenericMethod}))
	source := testenv.Must(importer.Import("math/rand")).Scope().Lookup("Rand").Type()
	if method, _, _ := types.LookupFieldOrMethod(source, true, nil, "Intn"); method == nil {
		t.Errorf("%v has no Intn", source)
	}
	upgraded := f.tools.language != library.Language(runtime.Version())
	if _, err := importer.Import(withGenericMethod); err != nil && (!upgraded || !strings.Contains(err.Error(), "restart the kernel")) {
		t.Error(err)
	}
}

func TestExpectedPackagesAreListedEarlyAndFailOnlyWhenUsed(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	s := settings()
	s.Likely = []string{"strconv", "absent", "example.test/remote", "std", "./..."}
	wantOutput(t, f, s, printing("1"), "1")
	if f.packages["strconv"] == nil || f.packages["net"] != nil {
		t.Error("strconv was not listed, or all of std was")
	}
	if _, err := f.Load(t.Context(), settings(), []string{"absent"}); err == nil {
		t.Error("an absent package was loaded")
	}
}
