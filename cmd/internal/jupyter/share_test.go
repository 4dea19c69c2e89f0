package jupyter

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"puzzlebook/internal/library"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel"
)

const checkout = "../../.."

func share(t *testing.T, prefix string) (dir, notes string) {
	t.Helper()
	var said strings.Builder
	dir, err := Kernel{Binary: "logo.svg"}.Share(t.Context(), filepath.Join(prefix, "share", "jupyter"), checkout, &said)
	testenv.OK(t, err)
	return dir, said.String()
}

func TestASharedKernelIsReadableUnderAnyUmask(t *testing.T) {
	private := t.TempDir()
	testenv.OK(t, os.Chmod(private, 0o700))
	defer syscall.Umask(syscall.Umask(0o077))
	prefix := filepath.Join(private, "opt", "a, b")
	_, notes := share(t, prefix)
	zips := 0
	testenv.OK(t, filepath.Walk(filepath.Dir(prefix), func(path string, info fs.FileInfo, err error) error {
		if err == nil && (info.Mode()&0o004 == 0 || info.Mode()&0o100 != 0 && info.Mode()&0o001 == 0 || info.Mode()&0o022 != 0) {
			t.Errorf("%s is %v", path, info.Mode())
		}
		zips += strings.Count(path, ".zip")
		return err
	}))
	if zips == 0 || !strings.Contains(notes, "Other users cannot reach the kernel") {
		t.Errorf("%d modules were copied, with the notes %q", zips, notes)
	}
	if mode := testenv.Must(os.Stat(private)).Mode().Perm(); mode != 0o700 {
		t.Errorf("a folder that was there became %v", mode)
	}
}

func TestASharedKernelNeedsNoNetworkAndNoModuleCache(t *testing.T) {
	testenv.Long(t)
	dir, _ := share(t, filepath.Join(t.TempDir(), "a, b"))
	t.Setenv(library.EnvModules, readSpec(t, dir).Env[library.EnvModules])
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOFLAGS", "-modcacherw")
	t.Setenv("GOPROXY", "off")
	cells := testenv.Must(kernel.Open(testenv.Must(filepath.Abs(checkout)), t.TempDir()))
	defer func() { testenv.OK(t, cells.Close()) }()
	var out strings.Builder
	testenv.OK(t, cells.Run(t.Context(), "chart.HistogramOf([]int{1, 2, 2})", &out))
	if out.Len() == 0 {
		t.Error("the chart was not shown")
	}
}
