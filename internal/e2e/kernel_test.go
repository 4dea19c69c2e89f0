package e2e

import (
	"path/filepath"
	"testing"
)

func TestMessagingSpec(t *testing.T) {
	t.Parallel()
	output := installed(t).run(t, t.TempDir(), "python", filepath.Join(checkout, "internal/e2e/testdata/kernel_spec.py"))
	wantAll(t, output, "\nOK (skipped=2)") // the pager and clear_output, which no cell can ask for
}

func TestJupyterConsole(t *testing.T) {
	t.Parallel()
	output := installed(t).run(t, t.TempDir(), "python", filepath.Join(checkout, "internal/e2e/testdata/console.py"))
	wantAll(t, output, "Puzzlebook: Go in a notebook", "Ada42")
}
