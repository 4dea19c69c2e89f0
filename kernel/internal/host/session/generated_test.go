package session

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

var (
	firstSeed = flag.Int("generated.seed", 0, "the seed of the first generated notebook")
	notebooks = flag.Int("generated.notebooks", 1, "how many notebooks to generate")
	packed    = flag.Int("generated.programs", 12, "how many programs share each notebook")
)

const oracleHead = `package main

import ("bufio"; "cmp"; "container/list"; "errors"; "fmt"; "io"; "iter"; "math/big"; "math/rand"; "os")
import ("slices"; "strconv"; "strings"; "sync")

var _, _, _ = strings.Clone, big.NewInt, sync.OnceFunc
`

// A generatedNotebook is several programs side by side, as cells and as the one program that the cells mean.
type generatedNotebook struct {
	authors []*author
	cells   []string
	main    strings.Builder
	failing int // how many cells panic on purpose
}

// add writes a cell, to which each author gives some lines. What counts goes into the one program too.
func (g *generatedNotebook) add(head, tail string, counts bool, lines func(a *author) []string) {
	var text string
	for _, a := range g.authors {
		text += strings.Join(lines(a), "\n") + "\n"
	}
	g.cells = append(g.cells, head+fork.ReplaceAllString(text, "$1")+tail)
	if counts {
		g.main.WriteString(fork.ReplaceAllString(text, "$2"))
	}
}

func some(most int, line func(a *author) string) func(a *author) []string {
	return func(a *author) (lines []string) {
		for range 1 + a.dice.IntN(most) {
			lines = append(lines, line(a))
		}
		return lines
	}
}

func printAll(a *author) (lines []string) {
	for _, v := range a.visible(func(*drawnVar) bool { return true }) {
		lines = append(lines, a.print(v))
	}
	return lines
}

// noResult ends a cell, so that its last statement is not shown.
const noResult = "_ = 0"

func generateNotebook(seed, programs int, prelude string) *generatedNotebook {
	g := &generatedNotebook{cells: []string{"import \"math/rand\"\n" + prelude + noResult}}
	for i := range programs {
		dice := rand.New(rand.NewPCG(uint64(seed), uint64(i+1)))
		g.authors = append(g.authors, &author{dice: dice, prefix: fmt.Sprint("p", i), functions: map[string][]string{}})
	}
	change := some(3, func(a *author) string { return a.effect(effects, 3) })
	g.add("", noResult, true, some(10, (*author).definition))
	dice, fresh := rand.New(rand.NewPCG(uint64(seed), 0)), false
	for range 5 {
		switch n := dice.IntN(10); {
		case n < 2:
			g.add("", "", true, some(3, (*author).packageVariable))
			fresh = true
		case n < 3:
			g.add("", `panic("on purpose")`, false, change)
			g.failing++
		case n < 4 && !fresh: // it would see a var of a cell of declarations start anew
			g.add("%%\n", "", true, change)
		default:
			g.add("", noResult, true, some(8, (*author).statement))
		}
	}
	g.add("", noResult, true, printAll)
	g.add("", noResult, true, printAll) // showing a value may change it
	return g
}

func (g *generatedNotebook) oneProgram(prelude string) string {
	source := oracleHead + prelude
	for _, a := range g.authors {
		source += a.top.String()
	}
	return source + "func main() {\n" + g.main.String() + "}\n"
}

// runOneProgram builds without optimisation, which is quicker.
func runOneProgram(t *testing.T, source string) string {
	dir := t.TempDir()
	testenv.OK(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(source), 0o600))
	cmd := exec.Command("go", "run", "-gcflags=-N -l -dwarf=false", "main.go")
	cmd.Dir = dir
	printed, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("the one program fails, so the grammar is wrong: %v\n%s", err, printed[max(len(printed)-2000, 0):])
	}
	return string(printed)
}

// textLines drops the halves of characters that slicing a string leaves. A notebook's output is text, which cannot hold them.
func textLines(output string) []string {
	return strings.Split(strings.ReplaceAll(strings.ToValidUTF8(output, ""), "\uFFFD", ""), "\n")
}

// TestGeneratedNotebooksDoWhatOneProgramDoes runs a sample. For thousands, and to keep the cells of a failure:
//
//	go test -run Generated -timeout 0 -artifacts -generated.notebooks 100 -generated.programs 30
func TestGeneratedNotebooksDoWhatOneProgramDoes(t *testing.T) {
	n := newNotebook(t)
	prelude := string(testenv.Must(os.ReadFile("testdata/prelude.txt")))
	for seed := *firstSeed; seed < *firstSeed+*notebooks; seed++ {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			g := generateNotebook(seed, *packed, prelude)
			source := g.oneProgram(prelude)
			defer func() {
				if t.Failed() {
					writeFiles(t, t.ArtifactDir(), map[string]string{"cells.txt": strings.Join(g.cells, "\n---\n"), "main.txt": source})
				}
			}()
			want := textLines(runOneProgram(t, source))
			printed, told := n.play(t.TempDir(), g.cells)
			onPurpose := func(line string) bool { return strings.Contains(line, "on purpose") }
			if len(told) != g.failing || len(slices.DeleteFunc(slices.Clone(told), onPurpose)) > 0 {
				t.Errorf("the kernel told:\n%.2000s", strings.Join(told, ""))
			}
			got := append(textLines(printed), "(nothing)")
			for i := range want {
				if got[i] != want[i] {
					t.Fatalf("line %d of the output is\n%s\nwant\n%s", i+1, got[i], want[i])
				}
			}
		})
	}
}
