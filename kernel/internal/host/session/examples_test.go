package session

import (
	"flag"
	"fmt"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/story"
	"puzzlebook/internal/testenv"
)

var examplesOf = flag.String("examples", "container/ring text/tabwriter", "the standard packages whose examples run as cells, or std")

// TestGosOwnExamplesRunAsCells cuts the examples that come with Go into cells. Each must print what its Output says,
// or else a cell must fail.
func TestGosOwnExamplesRunAsCells(t *testing.T) {
	testenv.Long(t)
	list := append([]string{"list", "-f", "{{$dir := .Dir}}{{range .XTestGoFiles}}{{$dir}}/{{.}}\n{{end}}"}, strings.Fields(*examplesOf)...)
	n := newNotebook(t)
	n.run("%env TZ America/Los_Angeles") // as package time has it for its examples
	same, refused := 0, 0
	for _, path := range strings.Fields(string(testenv.Must(exec.Command("go", list...).Output()))) {
		for name, s := range exampleStories(path) {
			t.Run(filepath.Base(filepath.Dir(path))+"."+name, func(t *testing.T) {
				printed, notes := n.play(t.TempDir(), s.Cells)
				switch {
				case slices.Equal(strings.Fields(printed), strings.Fields(s.Want)):
					same++
				case slices.ContainsFunc(notes, story.IsFailure):
					refused++
					t.Logf("%.300s", notes[slices.IndexFunc(notes, story.IsFailure)])
				default:
					t.Errorf("%s\n--- printed:\n%s--- want:\n%s", strings.Join(s.Cells, "\n---\n"), printed, s.Want)
				}
			})
		}
	}
	t.Logf("%d examples print the same, and %d are refused", same, refused)
	if same <= 10*refused {
		t.Error("too few print the same")
	}
}

// exampleStories returns the examples of a file that declare a variable before their last statement.
func exampleStories(path string) map[string]story.Story {
	source, files := string(testenv.Must(os.ReadFile(path))), token.NewFileSet()
	file := testenv.Must(parser.ParseFile(files, path, source, parser.ParseComments))
	if strings.Contains(source, "internal/") || strings.Contains(source, "testdata") || strings.Contains(source, `"testing"`) {
		return nil
	}
	text := func(from, to ast.Node) string {
		return source[from.Pos()-file.FileStart:to.End()-file.FileStart] + "\n"
	}
	declarations, bodies := "", map[string]*ast.BlockStmt{}
	for _, d := range file.Decls {
		if f, ok := d.(*ast.FuncDecl); ok && strings.HasPrefix(f.Name.Name, "Example") {
			bodies[f.Name.Name] = f.Body
		} else {
			declarations += text(d, d)
		}
	}
	stories := map[string]story.Story{}
	for _, example := range doc.Examples(file) {
		statements := bodies["Example"+example.Name].List
		cuts := cutsOf(statements)
		namesItself := strings.Contains(example.Output, ".go:") || strings.Contains(example.Output, ".Example")
		if example.Output == "" || example.Unordered || namesItself || len(cuts) < 3 {
			continue
		}
		s := story.Story{Want: strings.ReplaceAll(example.Output, file.Name.Name+".", "main."), Cells: []string{declarations}}
		for i := range len(cuts) - 1 {
			s.Cells = append(s.Cells, text(statements[cuts[i]], statements[cuts[i+1]-1])+noResult)
		}
		stories[fmt.Sprint("Example", example.Name)] = s
	}
	return stories
}

var closes = regexp.MustCompile(`(?i)(Close|Remove|RemoveAll|cancel\w*|Stop|Unlock)$`)

// cutsOf starts a cell after the first run of declarations, and another half way through the rest.
// No cell starts after a defer that prints, as that is meant to end with its own.
func cutsOf(statements []ast.Stmt) []int {
	declares := func(s ast.Stmt) bool {
		assignment, assigns := s.(*ast.AssignStmt)
		_, isDecl := s.(*ast.DeclStmt)
		return isDecl || assigns && assignment.Tok == token.DEFINE
	}
	limit := slices.IndexFunc(statements, func(s ast.Stmt) bool {
		deferred, ok := s.(*ast.DeferStmt)
		return ok && !closes.MatchString(types.ExprString(deferred.Call.Fun))
	})
	if limit < 0 {
		limit = len(statements) - 1
	}
	first := slices.IndexFunc(statements, declares)
	if first < 0 || first >= limit {
		return nil
	}
	for first < limit && declares(statements[first]) {
		first++
	}
	return slices.Compact([]int{0, first, (first + limit + 1) / 2, len(statements)})
}
