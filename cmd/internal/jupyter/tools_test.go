package jupyter

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"puzzlebook/internal/testenv"
)

func TestGoplsIsBuiltAgainForANewerLanguage(t *testing.T) {
	bin, path := t.TempDir(), t.TempDir()
	t.Setenv("PATH", path)
	testenv.OK(t, os.Symlink(testenv.Must(os.Executable()), filepath.Join(bin, "gopls")))
	for onPath, want := range map[string]bool{runtime.Version(): true, "go1.20": true, "go1.999": false} {
		testenv.OK(t, os.WriteFile(filepath.Join(path, "go"), []byte("#!/bin/sh\necho '"+onPath+"'\n"), 0o700))
		if got := gopls.present(bin); got != want {
			t.Errorf("with %s on PATH, it counts as present: %v", onPath, got)
		}
	}
}
