package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGradeRefusesBadArguments(t *testing.T) {
	empty := t.TempDir()
	wantRefusal(t, "name the folder", "grade")
	wantRefusal(t, "no such file", "grade", filepath.Join(empty, "absent"))
	wantRefusal(t, "there is no .ipynb file", "grade", empty)
	wantRefusal(t, "a time above 0", "grade", "--time", "0s", empty)
}

func TestGradeAccountsForEveryFile(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a notebook cell")
	}
	dir := t.TempDir()
	for _, name := range []string{"=ann.ipynb", "bo.pdf"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got := run("", "grade", dir, "--format", "csv")
	if got.code != 0 || !strings.HasSuffix(got.stdout, "'=ann.ipynb,,,,,,,,,,,,,the file is empty\n") || !strings.Contains(got.stderr, `"bo.pdf"`) {
		t.Errorf("got %+v", got)
	}
}
