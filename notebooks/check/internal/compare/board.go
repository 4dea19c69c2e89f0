package compare

import (
	"fmt"
	"slices"
	"strings"

	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/caseutil"
	"puzzlebook/notebooks/check/internal/literal"
	"puzzlebook/notebooks/check/lesson"
)

const (
	theBoard      = literal.Name("board")
	rectangleNote = "This board is not square: it has len(board) rows and len(board[0]) columns."
)

// smallBoards have no letter twice, so a string tells where it was read.
func smallBoards() [][]string {
	return [][]string{
		{"abc", "def", "ghi"},
		{"abcd", "efgh", "ijkl", "mnop"},
		{"abcde", "fghij", "klmno", "pqrst", "uvwxy"},
		{"abcd", "efgh", "ijkl"},
		{"abc", "def", "ghi", "jkl"},
	}
}

func isSquare(rows []string) bool { return len(rows) == len(rows[0]) }

func letters(rows []string, marks ...board.Mark) func() board.Picture {
	return func() board.Picture { return board.Letters(rows, marks...) }
}

// arrow marks a run, as far as its first square off the board.
func arrow(rows []string, run Run) board.Mark {
	for shorter := run; shorter.Length > 1; shorter.Length-- {
		if !shorter.Fits(rows) {
			run = shorter
		}
	}
	if run.Length == 1 {
		return board.Square(run.Row, run.Column)
	}
	row, column := run.Square(run.Length - 1)
	return board.Arrow(run.Row, run.Column, row, column)
}

func makeBoard(f func(int) []string) []lesson.Case {
	var all []lesson.Case
	for _, seed := range []int{63, 0, 1, 2, 64, 1000, 123456, 1<<31 - 1} {
		want := MakeBoard(seed)
		all = append(all, lesson.Case{Call: literal.Call("makeBoard", seed), Want: literal.Short(want), Run: func() *lesson.Failure {
			got := f(seed)
			if slices.Equal(got, want) {
				return nil
			}
			return &lesson.Failure{Got: literal.Short(got), Advice: boardAdvice(seed, want, got), Picture: func() board.Picture {
				shown := got[:min(len(got), literal.LongestList)]
				yours := board.Letters(shown, firstDifference(want, shown))
				return board.Beside(board.Letters(want).Titled("Expected"), yours.Titled("Yours"))
			}}
		}})
	}
	return all
}

func firstDifference(want, got []string) board.Mark {
	for row := range min(len(want), len(got)) {
		for column := range min(len(want[row]), len(got[row])) {
			if want[row][column] != got[row][column] {
				return board.Square(row, column).Bad().Label("the first difference")
			}
		}
	}
	return board.Mark{}
}

func boardAdvice(seed int, want, got []string) string {
	switch {
	case len(got) != len(want) || slices.ContainsFunc(got, func(row string) bool { return len(row) != len(want) }):
		return "A board is 10 strings of 10 letters each."
	case seed != 63 && slices.Equal(got, MakeBoard(63)):
		return "That is the board of seed 63. Start the generator from the seed that you are given."
	case got[0] == got[1]:
		return "The rows are all alike. Make the generator once, before the loops."
	case got[1][0] == want[0][1] && got[2][0] == want[0][2]:
		return "You filled the board column by column. Finish each row before you start the next."
	}
	return "Draw exactly one number for each square. Its letter is 'a' + number%26."
}

func boardText(f func([]string) string) []lesson.Case {
	var all []lesson.Case
	for _, rows := range slices.Concat([][]string{{"ab", "cd"}}, smallBoards(), [][]string{MakeBoard(63)}) {
		want := lines(BoardText(rows))
		all = append(all, lesson.Case{Call: literal.Call("boardText", rows), Want: strings.Join(want, "\n"), Run: func() *lesson.Failure {
			got := lines(f(slices.Clone(rows)))
			if slices.Equal(got, want) {
				return nil
			}
			if len(got) == 1 && got[0] == "" {
				return caseutil.Wrong(`""`, "Return the text rather than print it. fmt.Sprintf is fmt.Printf that returns a string.")
			}
			advice := fmt.Sprintf(`There should be %d lines, not %d. End each line with "\n".`, len(want), len(got))
			for i := range min(len(want), len(got)) {
				if want[i] != got[i] && len(got) > 1 {
					advice = fmt.Sprintf("Line %d should be %q, but is %s. Count the spaces too.", i+1, want[i], literal.Short(got[i]))
					break
				}
			}
			return caseutil.Wrong(literal.Clip(strings.Join(got, "\n")), advice)
		}})
	}
	return all
}

// lines splits text, forgiving blanks at the end of a line and empty lines around the whole.
func lines(text string) []string {
	all := strings.Split(strings.TrimRight(strings.TrimLeft(text, "\n"), " \n"), "\n")
	for i := range all {
		all[i] = strings.TrimRight(all[i], " ")
	}
	return all
}

func runCall(name string, run Run) string {
	return fmt.Sprintf("%s(board, row %d, column %d, direction %d, length %d)", name, run.Row, run.Column, run.Direction, run.Length)
}

// eachRun visits the runs of the small boards and some of a full-sized one, shortest first.
func eachRun(visit func(rows []string, run Run)) {
	for _, rows := range smallBoards() {
		for _, length := range []int{3, 2, 1, 4, 5, 6}[:len(rows)+1] {
			for run := range allRuns(rows, length, length) {
				visit(rows, run)
			}
		}
	}
	rows := MakeBoard(63)
	for run := range allRuns(rows, len(rows), len(rows)) {
		visit(rows, run)
	}
}

func fits(f func([]string, int, int, int, int) bool) []lesson.Case {
	var all []lesson.Case
	eachRun(func(rows []string, run Run) {
		t := caseutil.Expect(runCall("fits", run), run.Fits(rows),
			func() bool { return f(slices.Clone(rows), run.Row, run.Column, run.Direction, run.Length) },
			func(got bool) string {
				row, column := run.Square(run.Length - 1)
				advice := fmt.Sprintf("Going %s, the last letter is at row %d, column %d", directionName(run.Direction), row, column)
				switch {
				case !isSquare(rows):
					return advice + ". " + rectangleNote
				case got:
					return advice + ", which is off the board. A string does not wrap round: test all four edges."
				}
				return advice + ", which is on the board. The first letter takes no step, so the last is length-1 steps away."
			})
		t.Picture = letters(rows, arrow(rows, run))
		t.Crash = "Do not read the board to see whether a square is on it. Compare its row and column with the board's size."
		all = append(all, t)
	})
	return all
}

func wordAt(f func([]string, int, int, int, int) string) []lesson.Case {
	var all []lesson.Case
	eachRun(func(rows []string, run Run) {
		if !run.Fits(rows) {
			return
		}
		want := run.Letters(rows)
		t := caseutil.Expect(runCall("wordAt", run), want,
			func() string { return f(slices.Clone(rows), run.Row, run.Column, run.Direction, run.Length) },
			func(got string) string {
				if len(got) != len(want) {
					return fmt.Sprintf("The string should have %d letters, and the first is the one on the starting square.", run.Length)
				}
				row, column := Run{Direction: run.Direction}.Square(1)
				return fmt.Sprintf("Direction %d is %s: each step adds %d to the row and %d to the column. A letter is board[row][column].",
					run.Direction, directionName(run.Direction), row, column)
			})
		t.Picture = letters(rows, arrow(rows, run))
		t.Crash = "This string fits, so a step went too far or the wrong way. Read a letter first, and step afterwards."
		all = append(all, t)
	})
	return all
}

func onBoard(f func([]string, int, int, string) bool) []lesson.Case {
	var all []lesson.Case
	add := func(rows []string, row, column int, word, advice string) {
		run, want := Locate(rows, row, column, word)
		t := caseutil.Expect(literal.Call("onBoard", theBoard, row, column, word), want,
			func() bool { return f(slices.Clone(rows), row, column, word) },
			func(bool) string {
				if want {
					return fmt.Sprintf("The word runs %s, which is direction %d. Try all eight directions before you return false.",
						directionName(run.Direction), run.Direction)
				}
				return advice
			})
		if t.Picture = letters(rows, board.Square(row, column)); want {
			t.Picture = letters(rows, arrow(rows, run).Good())
		}
		t.Crash = "Call wordAt only for a direction in which the word fits."
		all = append(all, t)
	}
	for _, rows := range smallBoards()[:2] {
		for run := range allRuns(rows, minLength, len(rows)) {
			word := wrapped(rows, run)
			add(rows, run.Row, run.Column, word, "Those letters wrap round the edge of the board. Ask fits before you read a direction.")
			add(rows, run.Row, run.Column, word[:len(word)-1]+"z", "Every letter has to match, the last one too.")
			add(rows, (run.Row+1)%len(rows), run.Column, word, "The word has to start on the square that was given.")
		}
	}
	return all
}

// wrapped reads a run as if the board's opposite edges were joined.
func wrapped(rows []string, run Run) string {
	read := make([]byte, run.Length)
	for i := range read {
		row, column := run.Square(i)
		read[i] = rows[modulo(row, len(rows))][modulo(column, len(rows[0]))]
	}
	return string(read)
}

func modulo(a, b int) int { return (a%b + b) % b }
