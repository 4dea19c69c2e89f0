package e2e

import (
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/puzzles/wordsearch"
)

// handout is the board that Dale Reed's handout prints for seed 63.
var handout = strings.Fields(
	"rwvqzwqfit upnpqhimww kbvtdqlkaa pmsdbztrnh fjeyejripg snladmvmch zpirdcouhi zpotarugxj vsvtpnktzc tujoowdvzm")

// cellIndex returns the place of the cell with an ID.
func (n notebook) cellIndex(t *testing.T, id string) int {
	t.Helper()
	i := slices.IndexFunc(n.Cells, func(c cell) bool { return c.ID == id })
	if i < 0 {
		t.Fatalf("no cell has the ID %s", id)
	}
	return i
}

// figure returns the number that the pattern's group finds in text.
func figure(t *testing.T, text, pattern string) float64 {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		t.Fatalf("nothing like %q in:\n%s", pattern, text)
	}
	value, err := strconv.ParseFloat(strings.ReplaceAll(match[1], ",", ""), 64)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// handoutWords finds the words on the handout's board the plain way, as sorted rows such as "den D3 SW".
func handoutWords() (rows []string) {
	steps := map[string][2]int{
		"N": {-1, 0}, "NE": {-1, 1}, "E": {0, 1}, "SE": {1, 1},
		"S": {1, 0}, "SW": {1, -1}, "W": {0, -1}, "NW": {-1, -1},
	}
	for square := range 100 {
		for direction, step := range steps {
			word := ""
			for r, c := square/10, square%10; min(r, c) >= 0 && max(r, c) < 10; r, c = r+step[0], c+step[1] {
				if word += handout[r][c : c+1]; len(word) >= 3 && wordsearch.English().Contains(word) {
					rows = append(rows, fmt.Sprintf("%s %c%d %s", word, 'A'+square/10, square%10, direction))
				}
			}
		}
	}
	slices.Sort(rows)
	return rows
}

// expectedWords is the mean count of words on a 10×10 board of uniform letters.
func expectedWords() (mean float64) {
	for _, word := range wordsearch.English().Words() {
		if starts := float64(11 - len(word)); len(word) >= 3 && starts > 0 {
			mean += 4 * starts * (10 + starts) / math.Pow(26, float64(len(word)))
		}
	}
	return mean
}

func TestTourShowsTheKnownValues(t *testing.T) {
	t.Parallel()
	tour := runShipped(t, "tour.ipynb")
	// shown returns a cell's plain text and its HTML.
	shown := func(id string) (text, html string) {
		one := notebook{Cells: []cell{tour.Cells[tour.cellIndex(t, id)]}}
		return one.text(), strings.Join(one.shown("text/html"), "")
	}
	wantChart := func(id string) {
		one := notebook{Cells: []cell{tour.Cells[tour.cellIndex(t, id)]}}
		if charts := len(one.shown("image/png")); charts != 1 {
			t.Errorf("the cell %s shows %d charts", id, charts)
		}
	}
	near := func(what string, got, want, tolerance float64) {
		if math.Abs(got-want) > tolerance {
			t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
		}
	}

	text, html := shown("words-board")
	wantAll(t, strings.ReplaceAll(text, " ", ""), handout...)
	wantAll(t, html, "<table", `title="fit A7 E"`, "den D3 SW", "mead D1 SE")
	var rows []string
	for _, row := range regexp.MustCompile(`(?m)^[a-z]+ +[A-J]\d +[NESW]+$`).FindAllString(text, -1) {
		rows = append(rows, strings.Join(strings.Fields(row), " "))
	}
	if diff := cmp.Diff(handoutWords(), rows); diff != "" {
		t.Errorf("the table of words (-want +got):\n%s", diff)
	}

	text, _ = shown("words-histogram")
	wantAll(t, text, "seeds 0..99999", fmt.Sprintf("Seed 63 holds %d words", len(rows)))
	wantChart("words-histogram")
	near("the mean count of words", figure(t, text, `mean of (\d+\.\d+)`), expectedWords(), 0.1)

	text, html = shown("chiffres-solution")
	wantAll(t, text, "[3] [5] [6] [6] [7] [100] → 179", "Exact, with 5 tiles", "(100 − 7 × 6) × 3 + 5 = 179")
	wantAll(t, html, ">100<", ">179<")

	text, _ = shown("chiffres-targets")
	wantAll(t, text, "11,918,700", "10,871,986", "91.2%", "93.7%", "hardest target is 947", "9,017")
	wantChart("chiffres-targets")

	text, html = shown("pousse-game")
	wantAll(t, text, "X wins with", "X played")
	wantAll(t, html, "<table", `title="X played`)
	near("the number of markers in the winning straight", float64(strings.Count(text, "[X]")), 4, 0)

	text, _ = shown("pousse-straights")
	wantChart("pousse-straights")
	near("the edges' share of straights", figure(t, text, `([\d.]+)% \(95% interval`), 57.91, 0.6)
}

func TestLabRunsACellAndDrawsTheBoard(t *testing.T) {
	t.Parallel()
	tour := readNotebook(t, shipped("tour.ipynb"))
	path := filepath.Join(t.TempDir(), "tour.ipynb")
	writeFile(t, path, tour.source)
	writeFile(t, filepath.Join(filepath.Dir(path), "other.ipynb"), strings.Replace(tour.source, "A tour of", "Another tour of", 1))
	p := installed(t).openInLab(t, path)
	index := tour.cellIndex(t, "words-board")
	grid := cellWidget(index) + `.outputArea.node.querySelector("table.pb-grid")`
	wantBoard := func() {
		t.Helper()
		p.waitFor(grid + ".offsetHeight > 200")
		wantAll(t, strings.Join(strings.Fields(p.eval(grid+".innerText")), ""), handout...)
	}
	wantBoard()
	output := cellWidget(index) + ".outputArea.node"
	p.waitFor(output + `.querySelector("[onpointerover]") && !` + output + `.innerText.includes("trust the notebook")`)
	p.eval(cellWidget(0) + `.model.sharedModel.setSource("my own notes")`)
	p.eval(panel + ".context.save()")
	for name, want := range map[string]string{"tour.ipynb": "true", "other.ipynb": "false"} {
		const isTrusted = "jupyterapp.serviceManager.contents.get(%q).then(file => file.content.cells[%d].metadata.trusted)"
		if got := p.eval(fmt.Sprintf(isTrusted, name, index)); got != want {
			t.Errorf("%s is trusted: %s", name, got)
		}
	}
	p.eval(cellWidget(index) + ".model.trusted = false")
	p.outputSays(index, "trust the notebook")
	wantBoard()
	chart := tour.cellIndex(t, "words-histogram")
	p.eval(cellWidget(chart) + ".model.trusted = false")
	p.waitFor(cellWidget(chart) + `.outputArea.node.querySelector("img") && ` + cellWidget(chart) +
		`.outputArea.node.textContent.includes("trust the notebook") && !` + cellWidget(chart) + `.node.querySelector("[popover]")`)

	p.command("notebook:clear-all-cell-outputs")
	p.waitFor("!" + grid)
	wantAll(t, p.runCell(index), "mead")
	wantBoard()

	const logo = `jupyterapp.serviceManager.kernelspecs.specs.kernelspecs.puzzlebook.resources["logo-svg"]`
	wantAll(t, p.eval("fetch("+logo+").then(reply => reply.text())"), "<svg")
}
