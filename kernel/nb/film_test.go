package nb_test

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/board"
	"puzzlebook/kernel/nb"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/pousse"
	"puzzlebook/puzzles/wordsearch"
)

func ExampleFilm() {
	var film nb.Film
	words := []string{"top", "eye"}
	film.Add("Before", board.Strip(words))
	words[0], words[1] = words[1], words[0]
	film.Add("After", board.Strip(words))
	nb.Show(film)
	// Output:
	// 1 of 2: Before
	//    0    1
	//  top  eye
	//
	// 2 of 2: After
	//    0    1
	//  eye  top
}

func ExampleReplay() {
	nb.Replay(chiffres.NewPuzzle(6, 2, 3).Solve())
	// Output:
	// 1 of 2: Make 6
	// [2] [3] → 6
	// Available: [2 3]
	//
	// 2 of 2: 3 × 2 = 6
	// [2] [3] → 6
	// Available: [6]
	//   3 × 2 = 6
	// ✓ Exact, with 2 tiles: 3 × 2 = 6
}

func TestAThousandBoardsStayUnderAMegabyte(t *testing.T) {
	var scan, boards nb.Film
	for i := range 1000 {
		row, column := i/10%10, i%10
		scan.Add(fmt.Sprint("Square ", i), board.Of(wordsearch.NewBoard(63), board.Arrow(row, column, i/100, 9-column).Label("here")))
		boards.Add(fmt.Sprint("Seed ", i), wordsearch.NewBoard(i))
	}
	for name, film := range map[string]nb.Film{"a scan": scan, "different boards": boards} {
		size := len(film.HTML())
		t.Logf("%s: %d bytes", name, size)
		if size > 1e6 || !strings.Contains(film.String(), "1,000 of 1,000") {
			t.Errorf("%s takes %d bytes:\n%s", name, size, film)
		}
	}
}

func TestFilmOf(t *testing.T) {
	game := pousse.NewGame(3)
	testenv.OK(t, game.Play("L1", "T2"))
	forfeit := pousse.Result{Game: game, Winner: pousse.O, Fault: errors.New("too slow")}
	sums := testenv.Must(chiffres.NewGame(chiffres.NewPuzzle(35, 2, 3, 7)))
	testenv.OK(t, sums.Play("3 + 2"))
	for _, c := range []struct {
		value any
		wants []string
	}{
		{game, []string{"1 of 3: The start", "2 of 3: Move 1: X plays L1", "3 of 3: Move 2: O plays T2"}},
		{&forfeit, []string{"3 of 3", "too slow"}},
		{testenv.Must(sums.Solve(t.Context())), []string{"1 of 3: Make 35", "Available: [7 5]", "3 of 3: 7 × 5 = 35", "Exact"}},
		{sums, []string{"2 of 2: 3 + 2 = 5"}},
		{[]int{4, 5}, []string{"1 of 2\n4", "2 of 2\n5"}},
		{[]int{}, []string{"nothing to play"}},
		{"one", []string{"1 of 1"}},
		{nil, []string{"1 of 1"}},
		{(*pousse.Game)(nil), []string{"1 of 1"}},
		{(*chiffres.Game)(nil), []string{"1 of 1"}},
		{(*chiffres.Solution)(nil), []string{"1 of 1"}},
		{(*nb.Film)(nil), []string{"1 of 1"}},
		{pousse.Result{}, []string{"1 of 1"}},
		{make([]int, 10_001), []string{"at most 10,000 frames"}},
		{[]any{1, errors.New("broken")}, []string{"frame 2 of the film: broken"}},
	} {
		text := nb.FilmOf(c.value).String()
		for _, want := range c.wants {
			if !strings.Contains(text, want) {
				t.Errorf("no %q in the film of a %T:\n%s", want, c.value, text)
			}
		}
	}
	if len(game.Moves()) != 2 {
		t.Error("the replay changed the game")
	}
}

func TestFilmTakesImagesAndCarriesErrors(t *testing.T) {
	var film nb.Film
	film.Add("", image.NewGray(image.Rect(0, 0, 2, 2)))
	if !strings.Contains(film.HTML(), `src="data:image/png;base64,iVBOR`) {
		t.Errorf("no image in %.600s", film.HTML())
	}
	broken := errors.New("broken")
	film.Add("", broken)
	if _, err := film.MIMEBundle(); !errors.Is(err, broken) {
		t.Errorf("the film's error is %v", err)
	}
}
