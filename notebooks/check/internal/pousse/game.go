package pousse

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/caseutil"
	"puzzlebook/notebooks/check/internal/literal"
	"puzzlebook/notebooks/check/lesson"
	engine "puzzlebook/puzzles/pousse"
)

const theGrid = literal.Name("grid")

func newRow(f cellFunc) []lesson.Case {
	return wiring("newRow", func(size int) (int, [][]Cell) { return 1, [][]Cell{cellsOf(f.call(size))} })
}

func newGrid(f cellFunc) []lesson.Case {
	return wiring("newGrid", func(size int) (int, [][]Cell) { return size, Grid(f.call(size)) })
}

func wiring(name string, build func(size int) (rows int, grid [][]Cell)) []lesson.Case {
	var all []lesson.Case
	for _, size := range []int{1, 2, 3, 4, 7} {
		all = append(all, lesson.Case{
			Call: literal.Call(name, size), Want: "empty cells, each linked to those beside it",
			Crash: "Make each cell with NewCell before you link it, and remember that the first has nothing before it.",
			Run: func() *lesson.Failure {
				rows, grid := build(size)
				if len(grid) != rows || slices.ContainsFunc(grid, func(row []Cell) bool { return len(row) != size }) {
					return caseutil.Wrong(fmt.Sprintf("%d cells", len(slices.Concat(grid...))), fmt.Sprintf("There should be %d × %d. "+
						"A slice from make([]*Cell, size) has its places already, and append adds more.", rows, size))
				}
				return cmp.Or(badCell(grid), badLink(grid))
			},
		})
	}
	return all
}

func cellName(grid [][]Cell, row, column int) string {
	if len(grid) == 1 {
		return fmt.Sprintf("row[%d]", column)
	}
	return fmt.Sprintf("grid[%d][%d]", row, column)
}

func badCell(grid [][]Cell) *lesson.Failure {
	var seen []Cell
	for row := range grid {
		for column, cell := range grid[row] {
			if cell.IsNil() || cell.Token() != ' ' || slices.ContainsFunc(seen, cell.Is) {
				return caseutil.Wrong(cellName(grid, row, column)+" is not a new, empty cell", "Call NewCell once for each place.")
			}
			seen = append(seen, cell)
		}
	}
	return nil
}

func badLink(grid [][]Cell) *lesson.Failure {
	cells, columns := slices.Concat(grid...), len(grid[0])
	name := func(index int) string {
		if index < 0 {
			return "nothing"
		}
		return cellName(grid, index/columns, index%columns)
	}
	for i, cell := range cells {
		for turn, direction := range directions {
			row, column := i/columns+[]int{-1, 0, 1, 0}[turn], i%columns+[]int{0, 1, 0, -1}[turn]
			want, advice := row*columns+column, "Accept links one way, so each pair of neighbours needs two calls. "+
				"Row 0 is in the north, and column 0 in the west."
			if row < 0 || row >= len(grid) || column < 0 || column >= columns {
				want, advice = -1, "A cell on the border has no neighbour on that side. "+
					"Row 0 is in the north, and the board does not wrap round."
			}
			got := name(-1)
			if next, linked := cell.Neighbour(direction); linked {
				if got = "a cell that you did not return"; slices.ContainsFunc(cells, next.Is) {
					got = name(slices.IndexFunc(cells, next.Is))
				}
			}
			if got != name(want) {
				has := name(i) + " has %s to the " + string(direction)
				link := board.Arrow(i/columns, i%columns, row, column).Bad()
				return &lesson.Failure{
					Want: fmt.Sprintf(has, name(want)), Got: fmt.Sprintf(has, got), Advice: advice,
					Picture: func() board.Picture { return board.Tokens(Rows(grid), link) },
				}
			}
		}
	}
	return nil
}

func emptyRows(size int) []string { return slices.Repeat([]string{strings.Repeat(".", size)}, size) }

// positions returns seeded boards, from empty to full, whose squares are drawn from an alphabet.
func positions(random *rand.Rand, size, count int, alphabet string) [][]string {
	all := make([][]string, count)
	for i := range all {
		all[i] = make([]string, size)
		for square := range size * size {
			token := byte('.')
			if random.IntN(count) < 2*i {
				token = alphabet[random.IntN(len(alphabet))]
			}
			all[i][square/size] += string(token)
		}
	}
	return all
}

func (f cellFunc) grid(rows []string) [][]Cell {
	grid := NewGrid(f.pointer, len(rows), len(rows))
	Fill(grid, rows)
	return grid
}

func pushArrow(size int, move string) board.Mark {
	path := pathOf(size, move)
	first := path[0]
	return board.Arrow(2*first[0]-path[1][0], 2*first[1]-path[1][1], first[0], first[1])
}

func push(f cellFunc) []lesson.Case {
	enters := map[byte]string{
		'L': "L enters at the first cell of its row and goes 'E'.", 'R': "R enters at the last cell of its row and goes 'W'.",
		'T': "T enters in the first row and goes 'S'.", 'B': "B enters in the last row and goes 'N'.",
	}
	var all []lesson.Case
	random := caseutil.Seeded()
	for _, rows := range slices.Concat(positions(random, 3, 8, "XO"), positions(random, 4, 4, "XO"), positions(random, 11, 2, "XO")) {
		for i, move := range allMoves(len(rows)) {
			token := rune("XO"[i%2])
			want, advice := Push(rows, move, token), enters[move[0]]+" Moves count from 1, and indexes from 0."
			if len(move) > 2 {
				advice = "A move's number can have two digits. parseMove reads them both."
			}
			before := func() board.Picture { return board.Tokens(rows, pushArrow(len(rows), move)) }
			c := lesson.Case{Call: literal.Call("push", theGrid, move, token), Want: literal.Short(want), Picture: before, Crash: advice}
			c.Run = func() *lesson.Failure {
				grid := f.grid(rows)
				f.call(grid, move, token)
				got := Rows(grid)
				if slices.Equal(got, want) {
					return nil
				}
				return &lesson.Failure{Got: literal.Short(got), Advice: advice, Picture: func() board.Picture {
					return caseutil.Change(before(), board.Tokens(want), board.Tokens(got, differences(want, got)...))
				}}
			}
			all = append(all, c)
		}
	}
	return all
}

// withStraights draws a board with both players' straights ringed.
func withStraights(rows []string) board.Picture {
	var marks []board.Mark
	for _, move := range append(Straights(rows, 'X'), Straights(rows, 'O')...) {
		path := pathOf(len(rows), move)
		last := path[len(path)-1]
		marks = append(marks, board.Line(path[0][0], path[0][1], last[0], last[1]).Good())
	}
	return board.Tokens(rows, marks...)
}

func countStraights(f cellFunc) []lesson.Case {
	random := caseutil.Seeded()
	boards := [][]string{
		emptyRows(3), {"XXX", "...", "..."}, {"..O", "..O", "..O"}, {"X..", ".X.", "..X"}, {"XXX", "X..", "X.."}, {"XXX", "...", "OOO"},
	}
	boards = slices.Concat(boards, positions(random, 3, 60, "XO"), positions(random, 4, 30, "XXXO"), positions(random, 5, 20, "XOOOOO"))
	var all []lesson.Case
	for _, rows := range boards {
		for _, token := range "XO" {
			want := len(Straights(rows, token))
			run := func() int { return int(f.call(f.grid(rows), token).Int()) }
			t := caseutil.Expect(literal.Call("countStraights", theGrid, token), want, run, func(got int) string {
				switch {
				case got < want:
					return "Look along every row and down every column. One cell can start both a row and a column."
				case slices.Equal(rows, emptyRows(3)):
					return "An empty line is not a straight."
				}
				return "Count each full row or column once, and only if it holds this player's token. Diagonals do not count."
			})
			t.Picture = func() board.Picture { return withStraights(rows) }
			all = append(all, t)
		}
	}
	return all
}

// A game is a random one as it stood after some move, with what its last move shows.
type game struct {
	moves  []string
	rows   []string
	winner rune
	rule   string
}

// games returns the shortest few games that show each rule.
func games(size, count int) []game {
	random, moves := caseutil.Seeded(), allMoves(size)
	var all []game
	for range count {
		var played []string
		makers := map[string]rune{}
		for g := engine.NewGame(size); !g.Over(); {
			mover := rune(g.Turn().String()[0])
			played = append(played, moves[random.IntN(len(moves))])
			_ = g.Play(played[len(played)-1]) // every move is legal until the game is over
			all = append(all, game{played, strings.Split(g.Board(), "/"), rune(g.Winner().String()[0]), rule(g, mover, makers[g.Board()])})
			makers[g.Board()] = mover
		}
	}
	slices.SortStableFunc(all, func(a, b game) int { return len(a.moves) - len(b.moves) })
	shown := map[string]int{}
	return slices.DeleteFunc(all, func(g game) bool {
		shown[g.rule]++
		return shown[g.rule] > 12 && shown[g.rule]%100 != 0
	})
}

// rule explains how a game stands after a move. earlier is who last made the same board, or 0.
func rule(g *engine.Game, mover, earlier rune) string {
	winner := rune(g.Winner().String()[0])
	switch straights := len(g.Straights()); {
	case g.Reason() == engine.ByRepetition:
		return fmt.Sprintf("%c has made this board before, and so loses.", mover)
	case g.Over() && winner != mover:
		return fmt.Sprintf("%c moved last, but %c has more straights and wins. Count for both players after every move.", mover, winner)
	case g.Over() && straights > 2:
		return fmt.Sprintf("%c has more straights, and wins. Compare the two counts.", winner)
	case g.Over():
		return fmt.Sprintf("%c has more straights, and wins. X moves first, and then the players take turns.", winner)
	case earlier != 0:
		return fmt.Sprintf("This board has been seen before, but %c made it then. Only a board that the same player made loses.", earlier)
	case straights > 0:
		return "The players have equally many straights, so the game goes on."
	}
	return "Nobody has won yet, so return a space."
}

func winner(f func(int, []string) rune) []lesson.Case {
	var all []lesson.Case
	unplayed := game{nil, emptyRows(3), ' ', "With no moves nobody has won, so return a space."}
	for _, g := range slices.Concat([]game{unplayed}, games(3, 400), games(4, 20)) {
		t := caseutil.Expect(fmt.Sprintf("winner(%d, %v)", len(g.rows), g.moves), g.winner,
			func() rune { return f(len(g.rows), slices.Clone(g.moves)) }, func(rune) string { return g.rule })
		t.Picture = func() board.Picture { return withStraights(g.rows).Titled("After the last move") }
		all = append(all, t)
	}
	return all
}

func choose(f func([]string, rune) string) []lesson.Case {
	var all []lesson.Case
	random := caseutil.Seeded()
	for _, rows := range slices.Concat(positions(random, 3, 120, "XO"), positions(random, 4, 40, "XO"), positions(random, 5, 4, "XO")) {
		for _, me := range "XO" {
			if len(Straights(rows, 'X')) == len(Straights(rows, 'O')) {
				all = append(all, chooseTrial(f, rows, me))
			}
		}
	}
	return all
}

func chooseTrial(f func([]string, rune) string, rows []string, me rune) lesson.Case {
	moves, best := allMoves(len(rows)), Choose(rows, me)
	outcome := func(move string) int { return cmp.Compare(leadAfter(rows, move, me), 0) }
	want := map[int]string{1: "a move that wins", 0: "a move that does not lose", -1: "any move"}[outcome(best)]
	return lesson.Case{
		Call: literal.Call("choose", rows, me), Want: fmt.Sprintf("%s, such as %q", want, best),
		Picture: func() board.Picture { return board.Tokens(rows) },
		Run: func() *lesson.Failure {
			got := f(slices.Clone(rows), me)
			if !slices.Contains(moves, got) {
				return caseutil.Wrong(literal.Short(got), "That is not a move on this board. "+
					"Return one of allMoves(len(rows)), even if they all lose.")
			}
			if outcome(got) == outcome(best) {
				return nil
			}
			advice := "There is a move that wins at once. Try each move on a fresh grid, and count both players' straights."
			if outcome(got) < 0 {
				advice = "After that move your opponent has more straights than you. " +
					"Try each move on a fresh grid, and count for both players."
			}
			return &lesson.Failure{Got: literal.Short(got), Advice: advice, Picture: func() board.Picture {
				return caseutil.Change(board.Tokens(rows), withStraights(Push(rows, best, me)), withStraights(Push(rows, got, me)))
			}}
		},
	}
}
