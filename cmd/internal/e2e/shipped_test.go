package e2e

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/cmd/internal/jupyter"
	"puzzlebook/internal/testenv"
)

var update = flag.Bool("update", false, "save the outputs of the shipped notebooks")

// shippedNames returns the name of every notebook that we ship, such as "lessons/pousse.ipynb".
func shippedNames(t *testing.T) (names []string) {
	t.Helper()
	embedded, err := exec.Command("go", "list", "-f", `{{join .EmbedFiles "\n"}}`, "puzzlebook").Output()
	for path := range strings.SplitSeq(string(embedded), "\n") {
		if name, ok := strings.CutPrefix(path, "notebooks/"); ok && filepath.Ext(name) == ".ipynb" {
			names = append(names, name)
		}
	}
	if err != nil || len(names) == 0 {
		t.Fatalf("found no notebooks: %v", err)
	}
	return names
}

// A student's copy of a lesson is generated from the worked one.
func isStudentCopy(name string) bool { return filepath.Dir(name) == "lessons" }

var shippedRuns sync.Map // name → *shippedRun

type shippedRun struct {
	once   sync.Once
	result notebook
}

// runShipped runs a shipped notebook offline on our kernel. Tests share the one run.
func runShipped(t *testing.T, name string) notebook {
	t.Helper()
	m := installed(t).with("GOPROXY=off")
	entry, _ := shippedRuns.LoadOrStore(name, new(shippedRun))
	run := entry.(*shippedRun)
	run.once.Do(func() { run.result = m.execute(t, shipped(name)) })
	if run.result.source == "" {
		t.Fatalf("%s failed in another test", name)
	}
	return run.result
}

func TestShippedNotebooks(t *testing.T) {
	t.Parallel()
	if *update {
		t.Cleanup(func() {
			if output, err := exec.Command("go", "generate", "puzzlebook/cmd/internal/notebook").CombinedOutput(); err != nil {
				t.Errorf("generate the students' copies: %v\n%s", err, output)
			}
			writeFile(t, filepath.Join(checkout, sumsFile), shippedSums(t))
		})
	}
	for _, name := range shippedNames(t) {
		// The lessons have tests of their own, which run them and add up their points.
		if isStudentCopy(name) || strings.HasPrefix(name, "lessons/") && !*update {
			continue
		}
		t.Run(name, func(t *testing.T) {
			if name != "tour.ipynb" && !*update {
				testenv.Long(t)
			}
			t.Parallel()
			ran := runShipped(t, name)
			checkOutputs(t, ran)
			if *update && !t.Failed() {
				writeFile(t, shipped(name), ran.source)
			}
			saved := readNotebook(t, shipped(name))
			if got := saved.Metadata.Kernelspec.Name; got != jupyter.KernelName {
				t.Errorf("it asks for the kernel %q", got)
			}
			for i, c := range saved.Cells {
				if diff := cmp.Diff(c.text(), ran.Cells[i].text()); diff != "" && !c.varies() {
					t.Errorf("cell %d's saved output is out of date: run this test with -update\n%.2000s", i, diff)
				}
			}
		})
	}
}

const sumsFile = "internal/library/shipped.sha256"

func shippedSums(t *testing.T) (sums string) {
	for _, name := range shippedNames(t) {
		sums += fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(readFile(t, shipped(name)))), name)
	}
	return sums
}

func TestOurNotebooksAreListedForTrust(t *testing.T) {
	if diff := cmp.Diff(readFile(t, filepath.Join(checkout, sumsFile)), shippedSums(t)); diff != "" {
		t.Errorf("%s is out of date: run TestShippedNotebooks with -update\n%s", sumsFile, diff)
	}
}

func TestShippedNotebooksExport(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	dir := t.TempDir()
	names := slices.DeleteFunc(shippedNames(t), func(name string) bool { return strings.HasPrefix(name, "lessons/") })
	for _, name := range names {
		writeFile(t, filepath.Join(dir, name), readFile(t, shipped(name)))
	}
	installed(t).run(t, dir, append([]string{"jupyter-nbconvert", "--to=html"}, names...)...)
	for _, name := range names {
		n, page := readNotebook(t, shipped(name)), readFile(t, filepath.Join(dir, strings.TrimSuffix(name, "ipynb")+"html"))
		pictures := 0
		for _, c := range n.Cells {
			for _, o := range c.Outputs {
				if len(o.Data) > 1 {
					pictures++
				}
			}
		}
		exported := strings.Count(page, `data-mime-type="text/html"`) + strings.Count(page, `data-mime-type="image/svg+xml"`) +
			strings.Count(page, `class="jp-RenderedImage `)
		if exported != pictures || pictures == 0 {
			t.Errorf("%s has %d boards, charts and tables, and its page has %d", name, pictures, exported)
		}
	}
}

// checkOutputs holds a notebook's outputs to what is fit to be read, and to be committed.
func checkOutputs(t *testing.T, n notebook) {
	t.Helper()
	for i, c := range n.Cells {
		for _, o := range c.Outputs {
			if _, plain := o.Data["text/plain"]; len(o.Data) > 0 && !plain {
				t.Errorf("cell %d shows something with no plain text", i)
			}
			if o.Name == "stderr" || o.Type == "error" {
				t.Errorf("cell %d complains: %s%s", i, o.Text, o.Evalue)
			}
		}
	}
	home, _ := os.UserHomeDir()
	for _, dir := range []string{checkout, home, os.TempDir()} {
		if dir = filepath.Clean(dir); len(dir) > 1 && strings.Contains(n.text(), dir+"/") {
			t.Errorf("an output holds the path %s", dir)
		}
	}
}
