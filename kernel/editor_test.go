package kernel_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/gotool"
	"puzzlebook/kernel/internal/host/wire/wiretest"
)

// atCursor asks about the place that ‸ marks.
func (p *process) atCursor(msgType, marked string) object {
	p.t.Helper()
	before, after, _ := strings.Cut(marked, "‸")
	return p.Ask(msgType, object{"code": before + after, "cursor_pos": utf8.RuneCountInString(before)})
}

// completions returns the cell as each match would leave it.
func (p *process) completions(marked string) (cells []string) {
	p.t.Helper()
	reply, code := p.atCursor("complete_request", marked), []rune(strings.Replace(marked, "‸", "", 1))
	start, end := int(reply["cursor_start"].(float64)), int(reply["cursor_end"].(float64))
	for _, match := range reply["matches"].([]any) {
		cells = append(cells, fmt.Sprint(string(code[:start]), match, string(code[end:])))
	}
	return cells
}

func (p *process) documentation(marked string) string {
	p.t.Helper()
	text, _ := p.atCursor("inspect_request", marked)["data"].(object)["text/plain"].(string)
	return text
}

func TestEditorHelp(t *testing.T) {
	if _, ok := gotool.FindGopls(); !ok {
		testenv.Missing(t, "gopls")
	}
	k := start(t)
	k.output("// Carré squares a number.\nfunc Carré(n int) int { return n * n }\n\ntype point struct{ Across, Down int }")
	k.output("origin := point{1, 2}\npause := time.Second")
	for deadline := time.Now().Add(wiretest.Patience); time.Now().Before(deadline); { // a busy machine is slow to load packages
		if !strings.Contains(k.documentation("fmt.Print(wordsearch.NewBoard‸)"), "in time") {
			break
		}
	}

	for marked, completed := range map[string]string{
		"strings.ToUp‸":                       "strings.ToUpper",
		"%%\nstrings.ToUp‸":                   "%%\nstrings.ToUpper",
		`fmt.Print("😀é", strings.ToUp‸("a"))`: `fmt.Print("😀é", strings.ToUpper("a"))`,
		"func f() {\n\tos.Getw‸\n}":           "func f() {\n\tos.Getwd\n}",
		"!echo é\nwordsearch.NewB‸":           "!echo é\nwordsearch.NewBoard",
		"pousse.NewGame(4).Pl‸":               "pousse.NewGame(4).Play",
		"game := pousse.NewGame(4)\ngame.Pl‸": "game := pousse.NewGame(4)\ngame.Play",
		"x := Car‸":                           "x := Carré",
		"ori‸":                                "origin",
		"origin.‸":                            "origin.Across",
		"strco‸":                              "strconv",
		"x := solv‸":                          "x := solvability",
		`import "math/r‸"`:                    `import "math/rand"`,
		"%he‸":                                "%help",
	} {
		if got := k.completions(marked); !slices.Contains(got, completed) {
			t.Errorf("%q completes to %.500q, want %q among them", marked, fmt.Sprint(got), completed)
		}
	}
	for _, marked := range []string{"x := _‸", "x := ‸", "!ori‸"} {
		if got := fmt.Sprint(k.completions(marked)); strings.Contains(got, "_pb") || strings.Contains(got, "!origin") {
			t.Errorf("%q completes to %s", marked, got)
		}
	}
	for marked, text := range map[string]string{
		"strings.Rep‸eat":                  "Repeat returns a new string",
		`x := "😀" + strings.Repeat("é", ‸`: "func strings.Repeat(s string, count int) string",
		"wordsearch.NewBoard(‸)":           "func wordsearch.NewBoard(",
		"Carré‸(3)":                        "Carré squares a number.",
		"pause‸":                           "var pause time.Duration",
		"origin‸":                          "var origin point",
	} {
		wantIn(t, k.documentation(marked), text)
	}

	k.startEndless()
	wantIn(t, k.documentation("Carré‸"), "Carré squares")
}
