package board

import (
	"encoding/base64"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/pousse"
	"puzzlebook/puzzles/wordsearch"
)

var (
	tag      = regexp.MustCompile(`<[^>]*>`)
	backdrop = regexp.MustCompile(`base64,([^)]*)\)`)
)

// bare is what a page says when all its styles are gone.
func bare(page string) string {
	return strings.Join(strings.Fields(tag.ReplaceAllString(page, " ")), " ")
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%.3000s", part, text)
		}
	}
}

func gallery(value any) Picture {
	kind, figure := draw.Of(value, nil)
	return Picture{kind, figure}
}

// samples has a picture of each kind, under words that it must say without colour or styles.
func samples() map[string]Picture {
	words := wordsearch.NewDictionary("mine", "den", "mead", "zebra")
	search := wordsearch.NewGame(wordsearch.NewBoard(63), words)
	testenv.Must(search.Guess("d3 den"))
	puzzle := chiffres.NewPuzzle(103, 3, 7, 100)
	sums := testenv.Must(chiffres.NewGame(puzzle))
	grid := testenv.Must(pousse.NewGrid(3))
	testenv.Must(0, errors.Join(sums.Play("100+3"), sums.Mark(0), grid.Push(pousse.Move{Side: pousse.Top, Index: 2}, pousse.O)))
	won := testenv.Must(pousse.ParseGame("3 L1 L2 L1 L2 L1"))
	farm := testenv.Must(wordsearch.ParsePuzzle(`cat/oxe/wqd A0-A2 A0-C0 "Farm"`))
	forfeit := pousse.Result{Game: won.After(2), Winner: pousse.O, Fault: errors.New("too slow")}
	return map[string]Picture{
		"A r w v q z w q f i t B u p":                               Of(search.Board()),
		"Found 1 of 2 words from mine":                              Of(search),
		"run the cell. Not found: zebra":                            Of(search.Board().Solve(words)),
		"den D3 ↙\ufe0e SW mead D1 ↘\ufe0e SE Lighting up":          Of(search.Board().Solve(words)),
		"Find 2 words: ☐ cat ☐ cow":                                 Of(farm),
		"3 7 100 → 103":                                             Of(puzzle),
		"100 + 3 = 103 ✓ Exact, with 2 tiles":                       Of(testenv.Must(puzzle.Solve())),
		"≈ Off by 1, with 1 tile: 5":                                Of(testenv.Must(chiffres.NewPuzzle(6, 5).Solve())),
		"Available: 7 103 ✓ Le compte est bon!":                     Of(sums),
		"✓ Winning straight: X holds row 1 Move 5: X played L1":     Of(won),
		"X played L1 and pushed an X off":                           Of(testenv.Must(pousse.ParseGame("3 T2 L1 T3 T1 L1"))),
		"O wins by forfeit. X: too slow":                            Of(forfeit),
		"L1 · O · R1":                                               Of(grid),
		"0 1 25 50 ✗ 1: twice":                                      Tiles([]int{25, 50}, Square(0, 1).Bad().Label("twice")),
		"L1 X O · R1 L1 → (1,2): push":                              Tokens([]string{"XO."}, Arrow(0, -1, 0, 1).Label("push")),
		"1 solution 3 7 100 → 103 ✓ Exact, with 2 tiles: 100 + 3 =": gallery([]chiffres.Solution{testenv.Must(puzzle.Solve())}),
		"Moves: L1 X wins with row 1.":                              gallery([]*pousse.Game{won.After(1), won}),
	}
}

func TestPicturesReadWithoutStyles(t *testing.T) {
	for want, picture := range samples() {
		wantAll(t, bare(picture.HTML()), want)
	}
}

func TestPicturesHoldNothingThatAnUntrustedNotebookLoses(t *testing.T) {
	lost := regexp.MustCompile(`<(style|script|svg|button|input)|data-|aria-|transform|var\(|currentColor|%!`)
	for name, picture := range samples() {
		// Without data-words nothing lights up under the pointer, but nothing is missing.
		if found := lost.FindString(strings.ReplaceAll(picture.HTML(), "data-words", "")); found != "" {
			t.Errorf("%s: has %s", name, found)
		}
		wellFormed(t, picture.HTML())
		for _, image := range backdrop.FindAllStringSubmatch(picture.HTML(), -1) {
			wellFormed(t, string(testenv.Must(base64.StdEncoding.DecodeString(image[1]))))
		}
	}
}

func TestEachWordsLettersRingAndRowShareANumber(t *testing.T) {
	solution := wordsearch.NewBoard(63).Solve(nil)
	page := Of(solution).HTML()
	rings := string(testenv.Must(base64.StdEncoding.DecodeString(backdrop.FindStringSubmatch(page)[1])))
	for i, word := range solution.Words {
		cells := regexp.MustCompile(fmt.Sprintf(`data-words="(?:\d+ )*%d(?: \d+)*">(.*?)</td>`, i+1)).FindAllStringSubmatch(page, -1)
		if len(cells) != word.Length+3 || cells[word.Length][1] != word.Word || !strings.Contains(rings, fmt.Sprintf(`class="w%d"`, i+1)) {
			t.Errorf("%v has the cells %q", word, cells)
		}
	}
}

func TestOnlyACrowdedBoardHidesRings(t *testing.T) {
	ringed := func(s *wordsearch.Solution) int {
		rings := string(testenv.Must(base64.StdEncoding.DecodeString(backdrop.FindStringSubmatch(Of(s).HTML())[1])))
		return strings.Count(rings, `class="w`) - strings.Count(rings, `display="none"`)
	}
	board := wordsearch.NewBoard(63)
	if got := ringed(board.Solve(nil)); got < 4 || got > 8 {
		t.Errorf("%d of 57 words are ringed", got)
	}
	if long := board.Solve(wordsearch.English().With(wordsearch.MinLength(4))); ringed(long) != len(long.Words) {
		t.Errorf("%d of %d words are ringed", ringed(long), len(long.Words))
	}
}

func wellFormed(t *testing.T, page string) {
	t.Helper()
	var err error
	for decoder := xml.NewDecoder(strings.NewReader(page)); err == nil; {
		_, err = decoder.Token()
	}
	if !errors.Is(err, io.EOF) || strings.Contains(page, "NaN") || strings.Contains(page, "%!") {
		t.Errorf("%v in %.3000s", err, page)
	}
}

func TestASolidFillHasItsOwnTextColour(t *testing.T) {
	fills := 0
	for name, picture := range samples() {
		for _, style := range regexp.MustCompile(`style="[^"]*background-color:#[^"]*"`).FindAllString(picture.HTML(), -1) {
			if fills++; !strings.Contains(style, ";color:#") {
				t.Errorf("%s: %s depends on the theme", name, style)
			}
		}
	}
	if fills == 0 {
		t.Error("no fill was checked")
	}
}

func TestOnlyUnusedTilesAreHollow(t *testing.T) {
	// The 6 that 3 + 3 makes is not the tile 6.
	s := chiffres.Solution{Puzzle: chiffres.NewPuzzle(600, 3, 3, 6, 100), Value: 600, Steps: []chiffres.Step{
		{A: 3, Op: chiffres.Add, B: 3, Result: 6}, {A: 100, Op: chiffres.Multiply, B: 6, Result: 600},
	}}
	if got := regexp.MustCompile(`title="not used"[^>]*>(\d+)`).FindAllStringSubmatch(Of(s).HTML(), -1); len(got) != 1 || got[0][1] != "6" {
		t.Errorf("hollow tiles: %q", got)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const text = `<i>"&`
	key := []wordsearch.Placement{{Word: text, Length: 2, Direction: wordsearch.E}}
	puzzle := &wordsearch.Puzzle{Title: text, Board: wordsearch.NewBoard(1), Key: key, Notes: []string{text}}
	for i, page := range []string{
		Letters([]string{"ab"}, Square(0, 0).Label(text)).HTML(), Strip([]string{text}).HTML(), Tokens([]string{"X"}).Titled(text).HTML(),
		Of(wordsearch.NewBoard(1).Solve(wordsearch.NewDictionary(text, "abc"))).HTML(),
		Of(pousse.Result{Game: pousse.NewGame(3), Fault: errors.New(text)}).HTML(),
		Worksheet(puzzle).HTML(), AnswerKey(puzzle).HTML(),
	} {
		if strings.Contains(page, "<i>") || !strings.Contains(page, "&lt;i&gt;&#34;&amp;") {
			t.Errorf("page %d: %.2000s", i, page)
		}
	}
}

func TestZeroValuesAreDrawn(t *testing.T) {
	for i, picture := range []Picture{
		{}, Beside(), Letters(nil), Tokens([]string{""}), Strip(nil, Mark{}), Tiles(nil),
		Of((*wordsearch.Board)(nil)), Of((*wordsearch.Game)(nil)), Of((*wordsearch.Solution)(nil)), Of((*wordsearch.Puzzle)(nil)),
		Of(chiffres.Puzzle{}), Of(chiffres.Solution{}), Of((*chiffres.Game)(nil)),
		Of((*pousse.Game)(nil)), Of(pousse.NewGame(99)), Of((*pousse.Grid)(nil)), Of(pousse.Result{}),
		gallery([]*chiffres.Solution{nil}), gallery([]wordsearch.Placement{{Direction: -1}}),
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) { wellFormed(t, picture.HTML()) })
	}
	wantAll(t, Sheet{}.HTML(), "(empty)")
}

func TestMarksOffTheBoardAreNamed(t *testing.T) {
	picture := Letters([]string{"ab", "c"}, Arrow(0, 0, 0, 2), Line(math.MinInt, 0, math.MaxInt, 0), Square(5, 5).Label("lost"))
	wantAll(t, picture.String(), "A0 → the edge", "row 5, column 5 is off the board. lost", "row -9223372036854775808")
}

func TestAHugeBoardShowsAPartAndASheetHasItAll(t *testing.T) {
	b := testenv.Must(wordsearch.NewBoardOfSize(1, 100, 120))
	solution := b.Solve(nil)
	picture := Of(solution)
	for _, form := range []string{picture.HTML(), picture.String()} {
		wantAll(t, form, "Showing A0 to AN39, of 100 rows and 120 columns.", "more words")
		if len(form) > 1<<20 {
			t.Errorf("%d bytes are more than Jupyter lets through in a second", len(form))
		}
	}
	wantAll(t, Of(b, Square(99, 119)).String(), "Showing BI80 to CV119")

	page := AnswerKey(&wordsearch.Puzzle{Board: b, Key: solution.Words}).HTML()
	if got, want := strings.Count(page, "<td")+strings.Count(page, "<bdi>"), 101*121+len(solution.Words)+1; got != want {
		t.Errorf("the key has %d squares, words and titles, want %d", got, want)
	}
}

func TestAWorksheetGivesNothingAway(t *testing.T) {
	puzzle := testenv.Must(wordsearch.Make([]string{"sun", "sunset", "sunny"}))
	moved := *puzzle
	moved.Key, moved.Notes = nil, nil
	for _, p := range puzzle.Key {
		moved.Key = append(moved.Key, wordsearch.Placement{Word: p.Word})
	}
	if Worksheet(puzzle).HTML() != Worksheet(&moved).HTML() {
		t.Error("the worksheet depends on where the words are")
	}
	wantAll(t, AnswerKey(puzzle).HTML(), "<!DOCTYPE html>", `<meta charset="utf-8">`, puzzle.Notes[0])
}

func TestTextLinesUpInAnyAlphabet(t *testing.T) {
	want := "     0  1\n A [猫] e\u0301\n B   ·  b"
	if got := Letters([]string{"猫e\u0301", "\x00b"}, Square(0, 0)).String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
