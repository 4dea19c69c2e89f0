package catalog

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

func TestAPackageWithANamesakeIsNotLeftToChance(t *testing.T) {
	for range 10 {
		guesses.Clear()
		for _, c := range []struct{ name, selector, want string }{
			{"template", "New", "text/template"},
			{"template", "HTML", "html/template"},
			{"scanner", "Scanner", "text/scanner"},
			{"scanner", "ErrorList", "go/scanner"},
			{"pprof", "Profile", "runtime/pprof"},
			{"rand", "Intn", "math/rand"},
		} {
			if got := Guess(t.Context(), c.name, map[string]bool{c.selector: true}); got != c.want {
				t.Fatalf("%s.%s is taken from %q", c.name, c.selector, got)
			}
		}
	}
}

func TestEveryPublicPackageIsImportedForYou(t *testing.T) {
	listed := testenv.Must(exec.Command("go", "list", "-f", "{{if .GoFiles}}{{.Name}} {{.ImportPath}}{{end}}", "puzzlebook/...").Output())
	for line := range strings.Lines(string(listed)) {
		name, path, _ := strings.Cut(strings.TrimSpace(line), " ")
		if path != "" && name != "main" && name != "cmd" && Importable(path) && !slices.Equal(Lookup(name), []string{path}) {
			t.Errorf("%s is not in Library", path)
		}
	}
}
