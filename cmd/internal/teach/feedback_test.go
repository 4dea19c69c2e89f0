package teach

import (
	"fmt"
	"strings"
	"testing"
)

func TestCrashesAreFeedback(t *testing.T) {
	t.Parallel()
	cases := []struct {
		name, body string
		says       []string
	}{
		{"panic", `panic("<b>oops</b>")`, says("crashes", "panic: <b>oops</b>", "in f0, at")},
		{"panic in a goroutine", `go func() { var m map[int]int; m[0] = 1 }(); select {}`, says("crashes", "nil map", "has to be made")},
		{"endless printing", `for { fmt.Println("again") }`, says("does not finish", "Printed   again", "… and more")},
		{"stack overflow", `return f3(y+1, count) + 1`, says("does not finish", "stack overflow", "return f3(y+1, count) + 1")},
		{"os.Exit", `os.Exit(0); return 0`, says("crashes", "the program exited", "rowUnderPen(40, 1)")},
		{"log.Fatal", `log.Fatal("no"); return 0`, says("the program exited")},
		{"endless growth", `var all [][]byte; for { all = append(all, make([]byte, 1<<20)) }`, says("does not finish")},
		{"deadlock", `select {}`, says("waiting for something")},
		{"Goexit", `runtime.Goexit(); return 0`, says("crashes")},
		{"a printed pass", `fmt.Println("✓ rowUnderPen passes"); return 7`, says("gives a wrong answer")},
		{"println", `fmt.Println("a"); println("b"); log.SetFlags(0); log.Print("c"); return 7`, says("a\n          b\n          c\n")},
		{"an endless loop", "for y > 0 {\n}\nreturn 0", says("after 20,000,000 steps", "at\n          for y > 0 {")},
		{"half a line, then a crash", `print("half"); return f12(y, count) + 1`, says("stack overflow", "Printed   halfhalf")},
	}
	var functions, checks string
	for i, c := range cases {
		name := fmt.Sprint("f", i)
		functions += "func " + name + "(y, count int) int {\n" + c.body + "\n}\n"
		checks += "fmt.Println(\"=====\")\ncheck.Exercise(\"rowUnderPen\", " + name + ")\n"
	}
	out := openKernel(t)(functions + "%%\n" + checks + `fmt.Println("=====")
		fmt.Println(check.Try(func() { fmt.Println("seen once") }), check.Try(func() { f3(0, 0) }), check.Try(func() { f4(0, 0) }))
		check.Exercise("rowUnderPen", func(y int) int { return y })
		check.Exercise("Move", func(y int) int { return y })
		check.Exercise("rowUnderPen", 3)
		check.Exercise("rowUnderPen", nil)`)
	feedback := strings.Split(out, "=====\n")[1:]
	for i, c := range cases {
		t.Run(c.name, func(t *testing.T) { wantAll(t, feedback[i], append(c.says, "✗ rowUnderPen")...) })
	}
	rest := feedback[len(cases)]
	wantAll(t, rest, "true false false", "✗ This code does not finish", "✗ This code crashes",
		"needs a func(int, int) int, but this is a func(int) int",
		"needs a func(*Cell, rune, rune)", "no brackets after rowUnderPen")
	if strings.Count(rest, "seen once") != 1 {
		t.Errorf("Try should show its code's output once:\n%s", rest)
	}
}

func TestOnlyOwnCodeEarnsPoints(t *testing.T) {
	t.Parallel()
	out := openKernel(t)(`import quick "slices"
func search(words []string, word string) int { return reference.Search(words, word) }
func makeBoard(seed int) []string { return strings.Fields(strings.ReplaceAll(rows(seed), " ", "")) }
func rows(seed int) (text string) {
	b := wordsearch.NewBoard(seed)
	for i := range 100 { text += b.Letter(i/10, i%10); if i%10 == 9 { text += "\n" } }
	return text
}
func fits(board []string, row, column, direction, length int) bool { panic(check.ToDo()) }
func onBoard(board []string, row, column int, word string) bool { return fits(board, row, column, 0, 3) }
func countWords(board, dictionary []string) int { _, n := reference.StoreWords(board, dictionary); return n }
func storeWords(board, dictionary []string) (words [200]string, n int) {
	for _, s := range reference.AllStrings(board) { if n < 200 && search(dictionary, s) >= 0 { words[n] = s; n++ } }
	return words, n
}
func bubbleSort(words []string) { quick.Sort(words) }
%%
reference.StoreWords(nil, nil)
check.Exercise("search", search)
check.Exercise("makeBoard", makeBoard)
check.Exercise("onBoard", onBoard)
check.Exercise("countWords", countWords)
check.Exercise("storeWords", storeWords)
check.Exercise("bubbleSort", bubbleSort)`)
	wantAll(t, out, "→ search works, but earns no points", "It lets wordsearch.NewBoard do the work",
		"○ onBoard needs a function", "Write fits first",
		"→ countWords works, but earns no points as it is\nIt uses the reference version of storeWords",
		"✓ storeWords passes all", "It lets slices.Sort do the work")
}

// Students will leave out the %%, and use values kept from other cells.
func TestChecksWorkWithKeptValues(t *testing.T) {
	t.Parallel()
	run := openKernel(t)
	run("top, runs := 40, 0")
	out := run(`func rowUnderPen(y, count int) int {
	if y < top || y >= top+15*count { return -1 }
	return (y - top) / 15
}
runs++
check.Exercise("rowUnderPen", rowUnderPen)
runs`)
	wantAll(t, out, "✓ rowUnderPen passes", "points\n1\n")
}

func TestExtraCreditMayNotLookForItsNeighbour(t *testing.T) {
	t.Parallel()
	run := openKernel(t)
	for _, cell := range readLesson(t, "solutions/pousse").Cells {
		if !strings.Contains(string(cell.Source), "func NewSmartCell") {
			continue
		}
		for _, test := range []string{
			"if c.neighbours[direction] == nil { return }", "if _, ok := c.neighbours[direction]; !ok { return }",
		} {
			code := strings.Replace(string(cell.Source), "c.token = token", "c.token = token; "+test, 1)
			wantAll(t, run(code), "earns no points", "Let an Edge answer")
		}
		return
	}
	t.Fatal("no cell declares NewSmartCell")
}

func TestARenamedFunctionDoesNotPassFromMemory(t *testing.T) {
	t.Parallel()
	run := openKernel(t)
	declared := func(name, checked string) string {
		return run("func " + name + `(a, b int16) (int16, bool) { return a * b, int(a)*int(b) <= 30000 }
%%
check.Exercise("cappedProduct", ` + checked + ")")
	}
	score := func() string { return run(scoreCell(t, "chiffres")) }
	wantAll(t, declared("cappedProduct", "cappedProduct"), "✓ cappedProduct passes")
	wantAll(t, declared("CappedProduct", "cappedProduct")+score(), "declares CappedProduct, and not cappedProduct", "Score: 0 of")
	wantAll(t, declared("cappedProduct", "cappedProduct")+score(), "✓ cappedProduct passes", "Score: 4 of")
	wantAll(t, declared("product", "cappedProduct"), "○ cappedProduct is not found", "declares product")
	wantAll(t, score(), "Score: 4 of", "declares product instead", "or marking will not find it")
	wantAll(t, declared("trial", "trial"), "✓ cappedProduct passes", "the points go to the function named cappedProduct")
	wantAll(t, score(), "declares trial instead")
}

func TestAFailedCaseIsShownStepByStep(t *testing.T) {
	t.Parallel()
	out := openKernel(t)(`func rowUnderPen(y, count int) int {
	row := (y - 40) / 15
	return row
}
%%
check.Exercise("rowUnderPen", rowUnderPen)`)
	_, steps, _ := strings.Cut(out, "index out of range")
	wantAll(t, steps, "rowUnderPen(55, 1)", "row := (y - 40) / 15")
}
