package picture

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"puzzlebook/internal/number"
	"puzzlebook/kernel/board"
	"puzzlebook/kernel/nb"
	"puzzlebook/puzzles/pousse"
)

// The directions, as the lesson numbers them.
var compass = [8]struct {
	name         string
	down, across int
}{
	{"north", -1, 0}, {"north-east", -1, 1}, {"east", 0, 1}, {"south-east", 1, 1},
	{"south", 1, 0}, {"south-west", 1, -1}, {"west", 0, -1}, {"north-west", -1, -1},
}

// squares holds a board's characters.
type squares [][]rune

func squaresOf(rows []string) (all squares) {
	for _, row := range rows {
		all = append(all, []rune(row))
	}
	return all
}

func (s squares) has(row, column int) bool {
	return 0 <= row && row < len(s) && 0 <= column && column < len(s[row])
}

func (s squares) rows() (rows []string) {
	for _, row := range s {
		rows = append(rows, string(row))
	}
	return rows
}

// ScanDemo is a film of the scan that reads every string of 3 letters or more, from each
// square in each of the eight directions. The strings that are among words stay ringed.
func ScanDemo(rows []string, words ...string) nb.Film {
	d := &scanDemo{demo: newDemo("Every square, in eight directions"), letters: squaresOf(rows), words: words}
	d.add(board.Letters(rows), "From each square, the scan reads in each direction as far as the edge.")
	for row := range d.letters {
		for column := 0; column < len(d.letters[row]) && !d.full(); column++ {
			for direction := range compass {
				d.read(row, column, direction)
			}
		}
	}
	among := ""
	if len(words) > 0 {
		among = ", and among them " + number.Of(len(d.found), "word")
	}
	d.add(board.Letters(rows, d.found...), "The board holds %s%s.", number.Of(d.strings, "string"), among)
	return d.Film
}

type scanDemo struct {
	*demo
	letters squares
	words   []string
	found   []board.Mark
	strings int
}

// read adds the frame for one square and direction.
func (d *scanDemo) read(row, column, direction int) {
	const shortest = 3
	step := compass[direction]
	var text []rune
	var read []string
	var arrow board.Mark
	r, c := row, column
	for ; d.letters.has(r, c); r, c = r+step.down, c+step.across {
		text = append(text, d.letters[r][c])
		if len(text) < shortest {
			continue
		}
		read, arrow = append(read, string(text)), board.Arrow(row, column, r, c)
		if slices.Contains(d.words, string(text)) {
			read[len(read)-1] += " ✓"
			d.found = append(d.found, board.Line(row, column, r, c).Good())
		}
	}
	d.strings += len(read)
	outcome := "reads " + strings.Join(read, ", ")
	if read == nil {
		arrow, outcome = board.Arrow(row, column, r, c).Bad(), "3 letters do not fit"
	}
	picture := board.Letters(d.letters.rows(), append([]board.Mark{board.Square(row, column), arrow}, d.found...)...)
	d.add(picture, "Row %d, column %d, direction %d (%s): %s.", row, column, direction, step.name, outcome)
}

// PushDemo is a film of a move such as "L2" as it passes from cell to cell, on a board with rows such as "XO.X".
func PushDemo(rows []string, move string, token rune) nb.Film {
	d, cells := newDemo(fmt.Sprintf("%c plays %s", token, move)), squaresOf(rows)
	row, column, step, err := entrance(cells, move)
	if err != nil {
		d.Add("", err)
		return d.Film
	}
	towards := compass[step]
	passing := func() board.Picture {
		arrow := board.Arrow(row-towards.down, column-towards.across, row, column).Label(fmt.Sprintf("%c is on its way", token))
		return board.Tokens(cells.rows(), arrow)
	}
	d.add(passing(), "The first cell is handed an %c that travels %s. No cell sees more than its neighbour.", token, towards.name)
	for count := 1; ; count++ {
		held := cells[row][column]
		cells[row][column] = token
		if held == '.' || held == ' ' {
			d.add(board.Tokens(cells.rows(), board.Square(row, column).Good()),
				"Cell %d keeps the %c. It was empty, so the push stops.", count, token)
			break
		}
		d.add(board.Tokens(cells.rows(), board.Square(row, column).Label(fmt.Sprintf("its old %c is in hand", held))),
			"Cell %d takes out its %c, and keeps the %c.", count, held, token)
		row, column, token = row+towards.down, column+towards.across, held
		if !cells.has(row, column) {
			off := board.Arrow(row-towards.down, column-towards.across, row, column).Bad().Label(fmt.Sprintf("%c falls off", token))
			d.add(board.Tokens(cells.rows(), off), "It has no neighbour to the %s, so the %c falls off the edge.", towards.name, token)
			break
		}
		d.add(passing(), "It hands the %c to its neighbour to the %s.", token, towards.name)
	}
	d.add(board.Tokens(cells.rows()), "The push is over.")
	return d.Film
}

// entrance returns the square at which a move enters, and the direction in which it travels.
func entrance(cells squares, text string) (row, column, direction int, err error) {
	const north, east, south, west = 0, 2, 4, 6
	move, err := pousse.ParseMove(text)
	if err != nil {
		return 0, 0, 0, err
	}
	if len(cells) == 0 {
		return 0, 0, 0, errors.New("the board has no rows")
	}
	switch line := move.Index - 1; move.Side {
	case pousse.Left:
		row, column, direction = line, 0, east
	case pousse.Right:
		row, column, direction = line, len(cells[0])-1, west
	case pousse.Top:
		row, column, direction = 0, line, south
	default:
		row, column, direction = len(cells)-1, line, north
	}
	if !cells.has(row, column) {
		return 0, 0, 0, fmt.Errorf("this board has no move %s", text)
	}
	return row, column, direction, nil
}
