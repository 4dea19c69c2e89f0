package released

import (
	"path/filepath"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/kernel"
)

func TestNotebooksStillRun(t *testing.T) {
	t.Parallel()
	says := map[string]string{
		"tour": "X wins", "extras": "4x4", "explore": "words", "questions": "words",
		"wordsearch-study": "words", "chiffres-study": "947", "pousse-study": "X wins",
		"lessons/compare": " 0 of 55", "lessons/solutions/compare": "55 of 55",
		"lessons/chiffres": " 0 of 50", "lessons/solutions/chiffres": "50 of 50",
		"lessons/pousse": " 0 of 50", "lessons/solutions/pousse": "50 of 50",
		"lessons/wrap": " 0 of 10", "lessons/solutions/wrap": "10 of 10",
	}
	for _, release := range releases {
		for name, n := range notebooksOf(t, release) {
			t.Run(release+"/"+name, func(t *testing.T) {
				if name != "extras" {
					testenv.Long(t)
				}
				t.Parallel()
				session := testenv.Must(kernel.Open(testenv.Must(filepath.Abs(checkout)), t.TempDir()))
				defer func() { testenv.OK(t, session.Close()) }()
				var output strings.Builder
				for i, cell := range n.Cells {
					if cell.Type != "code" || cell.Tagged("skip-execution") {
						continue
					}
					if err := session.Run(t.Context(), string(cell.Source), &output); err != nil {
						t.Fatalf("cell %d: %v\n%s", i, err, cell.Source)
					}
				}
				if got := output.String(); says[name] == "" || !strings.Contains(got, says[name]) {
					t.Errorf("it does not say %q, and ends:\n%s", says[name], got[max(0, len(got)-2000):])
				}
			})
		}
	}
}
