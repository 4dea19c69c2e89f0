package pousse

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/puzzles/pousse"
)

// PushLine pushes a token into the start of a line such as "XO.X".
func PushLine(line string, token rune) string {
	gap := strings.IndexByte(line, '.')
	if gap < 0 {
		gap = len(line) - 1
	}
	return string(token) + line[:gap] + line[gap+1:]
}

// StraightLine reports whether a line such as "XXX" is one player's.
func StraightLine(line string) bool {
	return line[0] != '.' && strings.Count(line, line[:1]) == len(line)
}

// allMoves returns the moves of a board.
func allMoves(size int) []string {
	var moves []string
	for _, side := range "LRTB" {
		for i := range size {
			moves = append(moves, fmt.Sprintf("%c%d", side, i+1))
		}
	}
	return moves
}

// pathOf returns the squares that a move such as "L1" meets, in order, as row and column.
func pathOf(size int, move string) [][2]int {
	if !slices.Contains(allMoves(size), move) {
		panic(fmt.Sprintf("%q is not a move on a board of size %d", move, size))
	}
	number, _ := strconv.Atoi(move[1:])
	path := make([][2]int, size)
	for i := range path {
		switch move[0] {
		case 'L':
			path[i] = [2]int{number - 1, i}
		case 'R':
			path[i] = [2]int{number - 1, size - 1 - i}
		case 'T':
			path[i] = [2]int{i, number - 1}
		case 'B':
			path[i] = [2]int{size - 1 - i, number - 1}
		}
	}
	return path
}

func read(rows []string, path [][2]int) string {
	line := make([]byte, len(path))
	for i, at := range path {
		line[i] = rows[at[0]][at[1]]
	}
	return string(line)
}

// Push returns the rows of a board after a move.
func Push(rows []string, move string, token rune) []string {
	path := pathOf(len(rows), move)
	after := slices.Clone(rows)
	for i, moved := range PushLine(read(rows, path), token) {
		row, column := path[i][0], path[i][1]
		after[row] = after[row][:column] + string(moved) + after[row][column+1:]
	}
	return after
}

// Straights returns a player's straights, each as the move "Li" or "Ti" that runs along it.
func Straights(rows []string, token rune) []string {
	var found []string
	full := strings.Repeat(string(token), len(rows))
	for i, row := range rows {
		if row == full {
			found = append(found, "L"+strconv.Itoa(i+1))
		}
		if !slices.ContainsFunc(rows, func(row string) bool { return rune(row[i]) != token }) {
			found = append(found, "T"+strconv.Itoa(i+1))
		}
	}
	return found
}

// opponent returns a player's opponent.
func opponent(token rune) rune { return 'X' + 'O' - token }

// leadAfter returns how many more straights than the opponent a player has after making a move.
func leadAfter(rows []string, move string, token rune) int {
	after := Push(rows, move, token)
	return len(Straights(after, token)) - len(Straights(after, opponent(token)))
}

// Choose returns a move with the best leadAfter.
func Choose(rows []string, token rune) string {
	return slices.MaxFunc(allMoves(len(rows)), func(a, b string) int { return leadAfter(rows, a, token) - leadAfter(rows, b, token) })
}

// Winner returns 'X', 'O', or a space for a game that is not over.
func Winner(size int, moves []string) rune {
	game := pousse.NewGame(size)
	for _, move := range moves {
		if game.Over() {
			break
		}
		if err := game.Play(move); err != nil {
			panic(err)
		}
	}
	switch game.Winner() {
	case pousse.X:
		return 'X'
	case pousse.O:
		return 'O'
	}
	return ' '
}
