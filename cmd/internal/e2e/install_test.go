package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"puzzlebook/internal/testenv"
)

// clone copies the module, without its history, to a new folder.
func clone(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my clone")
	for _, name := range []string{"go.mod", "go.sum", "LICENSE", "main.go"} {
		writeFile(t, filepath.Join(dir, name), readFile(t, filepath.Join(checkout, name)))
	}
	for _, name := range []string{"analysis", "cmd", "internal", "kernel", "notebooks", "puzzles"} {
		if err := os.CopyFS(filepath.Join(dir, name), os.DirFS(filepath.Join(checkout, name))); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestLifeOfAnInstallation(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	m, home := installed(t).asNewUser(t)
	m = m.with("GOPROXY=off", "GOBIN="+home)
	m.binary = filepath.Join(home, "puzzlebook")
	dir := clone(t)
	writeFile(t, filepath.Join(dir, "notebooks/Ada's notes?.ipynb"), "private")
	m.run(t, dir, "go", "run", ".", "install")
	m.run(t, dir, "go", "install", ".")

	// The binary of `go run` has gone, and its kernel sees edits to the checkout.
	writeFile(t, filepath.Join(dir, "puzzles/pousse/edit.go"), "package pousse\n\nconst Edit = 1\n")
	edited := m.execute(t, newNotebook(t, `"edit " + fmt.Sprint(pousse.Edit)`,
		`!echo 'const Later = 2' >> '`+dir+`/puzzles/pousse/edit.go'`, `"edit " + fmt.Sprint(pousse.Later)`))
	wantAll(t, edited.text(), "edit 1", "edit 2")

	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	notebooks := filepath.Join(home, "puzzlebook-notebooks")
	writeFile(t, filepath.Join(notebooks, "extras.ipynb"), "my own work")
	lab := m.startLab(t, home)
	for _, name := range shippedNames(t) {
		want := readFile(t, shipped(name))
		if name == "extras.ipynb" {
			want = "my own work"
		}
		if readFile(t, filepath.Join(notebooks, name)) != want {
			t.Errorf("the user's %s is not as it should be", name)
		}
	}
	if lab.Hostname != "127.0.0.1" || len(lab.Token) < 32 {
		t.Errorf("JupyterLab listens on %q, with the token %q", lab.Hostname, lab.Token)
	}
	for query, want := range map[string]int{"": http.StatusForbidden, "?token=" + lab.Token: http.StatusOK} {
		if got := statusOf(lab.URL + "api/contents/tour.ipynb" + query); got != want {
			t.Errorf("GET with %q: status %d, want %d", query, got, want)
		}
	}
	if err := lab.process.Signal(syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	if <-lab.exited; lab.err != nil || statusOf(lab.URL) != 0 {
		t.Errorf("after an interrupt lab ended with %v, and JupyterLab answers with %d", lab.err, statusOf(lab.URL))
	}
	wantAll(t, readFile(t, lab.log), "Kept your extras.ipynb")

	without := m.execute(t, newNotebook(t, `pousse.ParseGame("3x3 L1 L3 L1 L3 L1")`, `%%
fmt.Println(wordsearch.NewBoard(63).Solve(wordsearch.English()))`))
	wantAll(t, without.text(), "X wins", "mead")
}

// statusOf returns the HTTP status of a page, or 0 if nothing answers.
func statusOf(url string) int {
	response, err := http.Get(url)
	if err != nil {
		return 0
	}
	_ = response.Body.Close() // nothing was read
	return response.StatusCode
}

func TestLinkMakesEveryPackageImportableOffline(t *testing.T) {
	t.Parallel()
	m, dir := installed(t).with("GOPROXY=off"), t.TempDir()
	program := "package main\n"
	const importable = "{{if and .GoFiles (ne .Name `main`)}}{{.ImportPath}}{{end}}"
	for path := range strings.FieldsSeq(m.run(t, checkout, "go", "list", "-f", importable, "./...")) {
		if !strings.Contains(path, "/internal") {
			program += `import _ "` + path + "\"\n"
		}
	}
	writeFile(t, filepath.Join(dir, "main.go"), program+`import "puzzlebook/puzzles/pousse"
func main() { println("moves:", len(pousse.NewGame(4).LegalMoves())) }`)
	m.run(t, dir, "go", "mod", "init", "homework")
	wantAll(t, m.with("PUZZLEBOOK_CHECKOUT="+checkout).run(t, dir, "puzzlebook", "link"), "Updated go.mod")
	wantAll(t, m.run(t, dir, "go", "run", "."), "moves: 16")
}
