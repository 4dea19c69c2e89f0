package course

import (
	"path/filepath"
	"strings"
	"testing"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/internal/testenv"
)

func wantLeaks(t *testing.T, err error, want ...string) {
	t.Helper()
	var lines []string
	if err != nil {
		lines = strings.Split(err.Error(), "\n")
	}
	if len(lines) != len(want) {
		t.Fatalf("got %v, want %q", err, want)
	}
	for i, line := range lines {
		if !strings.Contains(line, want[i]) {
			t.Errorf("got %s, want %q", line, want[i])
		}
	}
}

func TestOtherToolsMarkersAreRefused(t *testing.T) {
	for source, remedy := range map[string]string{
		"markdown:### BEGIN SOLUTION\n42\n### END SOLUTION":      markSolution,
		"markdown:=== BEGIN MARK SCHEME ===\n42":                 markPrivate,
		"markdown:**SOLUTION:** 42":                              markPrivate,
		"// ### begin solution\nvar a = 42\n// ### end solution": markSolution,
		"/* BEGIN SOLUTION */\nvar a = 42":                       markSolution,
		"var a = 42 // SOLUTION":                                 markSolution,
		"var a = 42 // SOLUTION NO PROMPT\r\n":                   markSolution,
		"%%\n// BEGIN HIDDEN TESTS\nf(42)\n// END HIDDEN TESTS":  markHidden,
		"// HIDDEN\nf(42)":                                       markHidden,
	} {
		t.Run(source, func(t *testing.T) {
			wantLeaks(t, Leaks(notebookOf(half, source, "teacher:"+strings.TrimPrefix(source, "markdown:"))), remedy)
		})
	}
	wantLeaks(t, Leaks(notebookOf(half, "markdown:## Solution\nBegin solution sets with `# BEGIN SOLUTION`.", "var a bool // hidden")))

	n := notebookOf(half, "markdown:It is 42.")
	for i := range n.Cells {
		n.Cells[i].Metadata = []byte(`{"nbgrader": {"solution": true}}`)
	}
	wantLeaks(t, Leaks(n), "cell 2: students would get this cell")
}

func TestAHelperThatOnlyASolutionUsesIsRefused(t *testing.T) {
	const helpers = "// divide halves.\nfunc divide(n int) int { return n / byTwo }\n\n// byTwo is two.\nconst byTwo = 2"
	worked := solved("half", "return divide(n)")
	both := []string{"cell 2: students would get divide", "cell 2: students would get byTwo"}
	for other, want := range map[string][]string{
		"markdown:Now divide by two.":                     both,
		"func other() int { divide := 1; return divide }": both,
		"markdown:You may use `divide`.":                  nil,
		"// Try byTwo.":                                   both[:1],
		"%%\nfmt.Println(divide(4))":                      nil,
		"func other() int { return divide(1) }":           nil,
	} {
		t.Run(other, func(t *testing.T) {
			wantLeaks(t, Leaks(notebookOf(halves, helpers, worked, other, scoreHalves)), want...)
		})
	}
	wantLeaks(t, Leaks(notebookOf(strings.Replace(halves, "n >> 1", "divide(n + 1)", 1), helpers, worked, scoreHalves)), both...)
	wantLeaks(t, Leaks(notebookOf(halves, "// BEGIN SOLUTION\n"+helpers+"\n// END SOLUTION", worked, scoreHalves)))
	wantLeaks(t, Leaks(notebookOf("type Box int\nvar unit Box\nfunc (b Box) split() int { return 2 }\nfunc (b Box) String() string",
		solved("half", "return n / unit.split()"), "%%\nfmt.Println(unit)")), "Box.split")
}

func TestAMethodThatOnlySecretFieldsUseIsRefused(t *testing.T) {
	const box = "type Box int\nfunc (b Box) String() string\nfunc other() Box"
	const method, helper = "// shifted is wrong.\nfunc (b Box) shifted() int { return int(b) >> by }", "const by = 1"
	for _, use := range []string{"n >> 1", "-7"} {
		lesson := strings.Replace(halves, use, "Box(3).shifted()", 1)
		leaks := func(cells ...string) error { return Leaks(notebookOf(append(cells, lesson, half, scoreHalves)...)) }
		wantLeaks(t, leaks(box, method, helper), "Box.shifted, which only Hidden", "get by, which only Hidden")
		wantLeaks(t, leaks(box, "teacher:"+method, helper), "get by,")
		wantLeaks(t, leaks(box, "teacher:"+method+"\n"+helper))
		wantLeaks(t, leaks(box, method, helper, "markdown:You may call `Box.shifted`."))
		wantLeaks(t, leaks("type Box int", method, helper)) // all are cut with their type
	}
}

func TestOurLessonsLeakNothing(t *testing.T) {
	for _, name := range []string{"compare", "chiffres", "pousse", "wrap"} {
		if err := Leaks(testenv.Must(notebook.Read(filepath.Join("../../../../notebooks/lessons/solutions", name+".ipynb")))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestEveryFlawIsNamedAtOnce(t *testing.T) {
	_, _, err := assign(t, "odd := -7", strings.Replace(halves, "-7", "half(odd)", 1), half, half, scoreHalves)
	wantLeaks(t, err, "both declare half", "half, which is part of a solution", "odd, which has to be declared")
	_, _, err = assign(t, "// BEGIN SOLUTION", half, "// END SOLUTION")
	wantLeaks(t, err, "cell 1", "cell 3", "has no score cell")
}
