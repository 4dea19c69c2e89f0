package catalog

import (
	"go/importer"
	"go/token"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

func TestEveryMemberOfANamesakeLeadsToAPackageThatHasIt(t *testing.T) {
	types := importer.Default()
	for name := range namesakes {
		for _, path := range Lookup(name) {
			for _, member := range testenv.Must(types.Import(path)).Scope().Names() {
				guessed := Guess(t.Context(), name, map[string]bool{member: true})
				if token.IsExported(member) && testenv.Must(types.Import(guessed)).Scope().Lookup(member) == nil {
					t.Errorf("%s.%s is taken from %s, which lacks it", name, member, guessed)
				}
			}
		}
	}
	for selector, want := range map[string]string{
		"template.New": "text/template", "scanner.Scanner": "text/scanner", "pprof.Profile": "runtime/pprof",
		"rand.Read": "crypto/rand", "rand.Float64": "math/rand/v2", "json.Marshal": "encoding/json",
	} {
		name, member, _ := strings.Cut(selector, ".")
		if got := Guess(t.Context(), name, map[string]bool{member: true}); got != want {
			t.Errorf("%s is taken from %q, want %s", selector, got, want)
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
