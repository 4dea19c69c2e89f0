package library

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func link(t *testing.T, libraryDir, dir string, wantChanged bool) {
	t.Helper()
	if changed, err := Link(libraryDir, dir); err != nil || changed != wantChanged {
		t.Fatalf("Link = %v, %v; want %v", changed, err, wantChanged)
	}
}

func TestLinkAddsTheLibraryAndLowersNoVersion(t *testing.T) {
	ours := module().folder(t)
	theirs := files{
		"go.mod": "// mine\nmodule homework\n\ngo 1.21\n\ntoolchain go1.22.0\n\n" +
			"require (\n\texample.com/a v1.0.0\n\texample.com/b v1.10.0\n)\n",
		"go.sum":     "example.com/b v1.10.0 h1:theirs=\r\n",
		"sub/sub.go": "package sub",
	}.folder(t)
	check(t, os.Chmod(filepath.Join(theirs, "go.mod"), 0o600))
	link(t, ours, filepath.Join(theirs, "sub"), true)
	link(t, ours, theirs, false)

	want := fmt.Sprintf(`// mine
module homework

go 1.26.0

require (
	example.com/a v1.5.0
	example.com/b v1.10.0
	puzzlebook v0.0.0
)

require example.com/c v1.5.0 // indirect

replace puzzlebook => %q
example.com/a v1.5.0 h1:ours=
example.com/b v1.10.0 h1:theirs=
`, ours)
	if diff := cmp.Diff(want, read(theirs, "go.mod")+read(theirs, "go.sum")); diff != "" {
		t.Error(diff)
	}
	if info, err := os.Stat(filepath.Join(theirs, "go.mod")); err != nil || info.Mode() != 0o600 {
		t.Errorf("go.mod lost its permissions: %v, %v", info, err)
	}
}

func TestLinkMovesOnFromAnOldCopyButNotFromTheUsersChoice(t *testing.T) {
	ours, checkout := module().folder(t), module().folder(t)
	for target, want := range map[string]string{
		"/a/cache/that/is/gone":     fmt.Sprintf("%q", ours),
		"example.com/fork v1.0.0":   "example.com/fork v1.0.0",
		fmt.Sprintf("%q", checkout): fmt.Sprintf("%q", checkout),
	} {
		theirs := files{"go.mod": "module homework\nreplace puzzlebook => " + target + "\n"}.folder(t)
		link(t, ours, theirs, true)
		if got := read(theirs, "go.mod"); strings.Count(got, "=>") != 1 || !strings.Contains(got, "=> "+want+"\n") {
			t.Errorf("want %s in:\n%s", want, got)
		}
	}
}

func TestLinkLeavesACheckoutAlone(t *testing.T) {
	checkout := module().folder(t)
	link(t, checkout, checkout, false)
}

func TestLinkNamesWhatIsWrongAndChangesNothing(t *testing.T) {
	ours := module().folder(t)
	for want, before := range map[string]files{
		"go mod init":         {"main.go": "package main"},
		"go.mod:2: unknown":   {"go.mod": "module homework\nrequires x\n"},
		"has no module line":  {"go.mod": "go 1.26\n"},
		"go mod edit -module": {"go.mod": "module puzzlebook\n"},
	} {
		theirs := before.folder(t)
		if _, err := Link(ours, theirs); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
		if read(theirs, "go.mod") != before["go.mod"] || read(theirs, "go.sum") != "" {
			t.Errorf("%s: the module was changed", want)
		}
	}
}
