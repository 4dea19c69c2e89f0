package released

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel"
)

func TestNotebooksStillRun(t *testing.T) {
	t.Parallel()
	library := testenv.Must(filepath.Abs(checkout))
	for _, n := range []struct {
		name, says string
		quick      bool
	}{
		{"tour", "X wins", false},
		{"extras", "4x4", true},
		{"wordsearch-study", "words", false},
		{"chiffres-study", "947", false},
		{"pousse-study", "X wins", false},
		{"lessons/compare", " 0 of 55", false},
		{"lessons/chiffres", " 0 of 50", false},
		{"lessons/pousse", " 0 of 50", false},
		{"lessons/solutions/compare", "55 of 55", false},
		{"lessons/solutions/chiffres", "50 of 50", false},
		{"lessons/solutions/pousse", "50 of 50", false},
	} {
		t.Run(n.name, func(t *testing.T) {
			if !n.quick {
				testenv.Long(t)
			}
			t.Parallel()
			output := runAll(t, library, filepath.Join(testenv.Release(t), "notebooks", n.name+".ipynb"))
			if !strings.Contains(output, n.says) {
				t.Errorf("it does not say %q, and ends:\n%s", n.says, output[max(0, len(output)-2000):])
			}
		})
	}
}

// runAll runs the code cells that need no person, and returns their output. Each must succeed.
func runAll(t *testing.T, library, path string) string {
	t.Helper()
	session := testenv.Must(kernel.Open(library, t.TempDir()))
	defer func() { testenv.OK(t, session.Close()) }()
	var output strings.Builder
	for i, cell := range testenv.Must(notebook.Parse(testenv.Must(os.ReadFile(path)))).Cells {
		if cell.Type != "code" || cell.Tagged("skip-execution") {
			continue
		}
		if err := session.Run(t.Context(), string(cell.Source), &output); err != nil {
			t.Fatalf("cell %d: %v\n%s", i, err, cell.Source)
		}
	}
	return output.String()
}
