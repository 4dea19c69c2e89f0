package picture

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"puzzlebook/internal/base/number"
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
	const shortest = 3
	d, letters := newDemo("Every square, in eight directions"), squaresOf(rows)
	d.add(board.Letters(rows), "From each square, the scan reads in each direction as far as the edge.")
	var found []board.Mark
	count := 0
	for row := range letters {
		for column := 0; column < len(letters[row]) && !d.full(); column++ {
			for direction, step := range compass {
				var text string
				var read []string
				length := 0
				for ; letters.has(row+length*step.down, column+length*step.across); length++ {
					text += string(letters[row+length*step.down][column+length*step.across])
					if length+1 < shortest {
						continue
					}
					read = append(read, text)
					if slices.Contains(words, text) {
						read[len(read)-1] += " ✓"
						found = append(found, board.Line(row, column, row+length*step.down, column+length*step.across).Good())
					}
				}
				count += len(read)
				arrow, outcome := board.Arrow(row, column, row+(length-1)*step.down, column+(length-1)*step.across), "reads "+strings.Join(read, ", ")
				if read == nil {
					arrow, outcome = board.Arrow(row, column, row+length*step.down, column+length*step.across).Bad(), "3 letters do not fit"
				}
				picture := board.Letters(rows, append([]board.Mark{board.Square(row, column), arrow}, found...)...)
				d.add(picture, "Row %d, column %d, direction %d (%s): %s.", row, column, direction, step.name, outcome)
			}
		}
	}
	caption := fmt.Sprintf("The board holds %s.", number.Of(count, "string"))
	if len(words) > 0 {
		caption = fmt.Sprintf("The board holds %s, and among them %s.", number.Of(count, "string"), number.Of(len(found), "word"))
	}
	d.add(board.Letters(rows, found...), "%s", caption)
	return d.Film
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
			d.add(board.Tokens(cells.rows(), board.Square(row, column).Good()), "Cell %d keeps the %c. It was empty, so the push stops.", count, token)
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
