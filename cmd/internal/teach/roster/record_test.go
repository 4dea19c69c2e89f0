package roster

import (
	"os"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got := string(testenv.Must(os.ReadFile(path))); got != want {
		t.Errorf("%s holds\n%s\nwant\n%s", path, got, want)
	}
}

func TestARegradeChangesOnlyOurMarks(t *testing.T) {
	const first = "Name,Grade\r\nAnn,\r\nBo,\r\nCy,7\r\nDi,\r\n"
	path := saved(t, first)
	fill := func(marks ...Mark) { testenv.Must(testenv.Must(Read(path, "")).Fill(marks)) }
	everyone := func(points float64) {
		fill(earns("Ann.ipynb", points), earns("Bo.ipynb", points), earns("Cy.ipynb", points), earns("Di.ipynb", points))
	}
	everyone(7)
	everyone(9)
	wantFile(t, path, "Name,Grade\nAnn,9\nBo,9\nCy,7\nDi,9\n")

	// The rows are sorted, and a mark is typed, while the notebooks are being marked.
	const edited = "Name,Grade\nDi,9.00\nCy,7\nBo,30\nAnn,9\n"
	r := testenv.Must(Read(path, ""))
	testenv.OK(t, os.WriteFile(path, []byte(edited), 0o600))
	testenv.Must(r.Fill([]Mark{earns("Ann late.ipynb", 1), earns("Bo.ipynb", 8), earns("Di.ipynb", 8)}))
	wantFile(t, path, "Name,Grade\nDi,8\nCy,7\nBo,30\nAnn,9\n")
	wantFile(t, "class.before.csv", first)
	wantFile(t, "class.before-2.csv", edited)

	fill(Mark{File: "Ann.ipynb", Lesson: "compare", Points: 55, OutOf: 55})
	fill(Mark{File: "Di.ipynb", Lesson: "chiffres", Points: 1, OutOf: 50, Partial: true})
	wantFile(t, path, "Name,Grade\nDi,8\nCy,7\nBo,30\nAnn,9\n")

	testenv.OK(t, os.WriteFile(path+recordSuffix, []byte(`{"version": 2, "marks": {}}`), 0o600))
	if _, err := Read(path, ""); err == nil || !strings.Contains(err.Error(), "newer Puzzlebook") {
		t.Errorf("a newer record gave %v", err)
	}
}

func TestMarksByHandAreNeitherGuessedNorLost(t *testing.T) {
	path := saved(t, "Name,Grade\nAnn,\nBo,\n")
	fill := func(marks ...Mark) { testenv.Must(testenv.Must(Read(path, "")).Fill(marks)) }
	late, waiting := earns("Ann.ipynb", 40), earns("Bo 2.ipynb", 5)
	late.ByHand, waiting.Unmarked = true, true
	fill(late, earns("Bo.ipynb", 30), waiting) // Bo's second may yet be the better
	wantFile(t, path, "Name,Grade\nAnn,40\nBo,\n")
	fill(earns("Ann.ipynb", 50)) // the sheet was not named
	wantFile(t, path, "Name,Grade\nAnn,40\nBo,\n")
	late.Points = 38
	fill(late)
	wantFile(t, path, "Name,Grade\nAnn,38\nBo,\n")
}
