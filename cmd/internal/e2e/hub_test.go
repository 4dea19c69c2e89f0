package e2e

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"puzzlebook/cmd/internal/jupyter"
	"puzzlebook/internal/library"
	"puzzlebook/internal/testenv"
)

var withHub = flag.Bool("hub", false, "run a class on JupyterHub, which takes minutes, and needs npm and unshare")

// The hub runs in a network namespace that has only loopback, and each student starts with an empty home.
func TestAClassOnJupyterHub(t *testing.T) {
	if !*withHub {
		t.Skip("each student compiles the library from nothing: set -hub")
	}
	m, dir := installed(t), t.TempDir()
	if output, err := exec.Command("unshare", "-rn", "npm", "--version").CombinedOutput(); err != nil {
		testenv.Missing(t, "unshare and npm: "+string(output))
	}
	tools := filepath.Join(testenv.Must(library.CacheDir()), "hub-for-tests")
	hub := jupyter.LabEnvironment(filepath.Join(tools, "python"), "jupyterhub")
	testenv.OK(t, hub.Ensure(t.Context(), os.Stderr))
	m.run(t, dir, "npm", "install", "--prefix", tools, "configurable-http-proxy")

	prefix, handOut, handedIn := filepath.Join(dir, "prefix"), filepath.Join(dir, "hand-out"), filepath.Join(dir, "handed-in")
	m.run(t, dir, "puzzlebook", "install", "--prefix", prefix)
	writeFile(t, filepath.Join(handOut, "ann.ipynb"), readFile(t, shipped("lessons/solutions/pousse.ipynb")))
	const rightStart = `word := \"\"; for i := range length { word += string(board[(row+(len(board)+rowStep[direction])*i)%len(board)]` +
		`[(column+(len(board[0])+columnStep[direction])*i)%len(board[0])]) }; return word`
	wrap := readFile(t, shipped("lessons/wrap.ipynb"))
	writeFile(t, filepath.Join(handOut, "bo.ipynb"), strings.Replace(wrap, `\tpanic(check.ToDo())`, rightStart, 1))

	path := strings.Join([]string{hub.Bin(), filepath.Join(tools, "node_modules/.bin"), os.Getenv("PATH")}, ":")
	m.run(t, dir, "env", "-i", "PATH="+path, "HOME="+dir, "unshare", "-rn", filepath.Join(hub.Bin(), "python"),
		filepath.Join(checkout, "cmd/internal/e2e/testdata/hub.py"), prefix, handOut, handedIn)

	wantAll(t, readFile(t, filepath.Join(handedIn, "ann.ipynb")), "Score: 50 of 50", "First place goes to", "image/png")
	wantAll(t, readFile(t, filepath.Join(handedIn, "bo.ipynb")), "Score: 3 of 10")
	marks := m.run(t, dir, "puzzlebook", "grade", handedIn, "--lesson", shipped("lessons/solutions/wrap.ipynb"), "--format", "csv")
	wantAll(t, marks, "ann.ipynb,pousse,3,4,6,5,7,5,6,10,4,50,50", "bo.ipynb,wrap,3,0,0,,,,,,,3,10")
}
