package pousse

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/caseutil"
	"puzzlebook/notebooks/check/internal/literal"
	"puzzlebook/notebooks/check/lesson"
)

const atTheEdge = "The last cell has no neighbour: the map gives nil there. Test for nil before you talk to the neighbour."

// A cellFunc is a student's function that takes or returns the notebook's own *Cell.
type cellFunc struct {
	function reflect.Value
	pointer  reflect.Type
}

// A cellSource makes cases for a function whose type holds the notebook's own *Cell, which lesson.With could not name.
type cellSource struct {
	signature string
	cases     func(cellFunc) []lesson.Case
}

func onCells(signature string, cases func(cellFunc) []lesson.Case) lesson.Cases {
	return lesson.Cases{cellSource{signature, cases}}
}

func (s cellSource) For(function any) ([]lesson.Case, error) {
	f := cellFunc{function: reflect.ValueOf(function)}
	t := f.function.Type()
	for _, part := range slices.Concat(slices.Collect(t.Ins()), slices.Collect(t.Outs())) {
		for part.Kind() == reflect.Slice {
			part = part.Elem()
		}
		if part.Kind() == reflect.Pointer {
			f.pointer = part
		}
	}
	if f.pointer == nil || strings.ReplaceAll(literal.Signature(t), literal.Signature(f.pointer), "*Cell") != s.signature {
		return nil, literal.WrongType(s.signature, function)
	}
	if err := CheckCellType(f.pointer); err != nil {
		return nil, err
	}
	return s.cases(f), nil
}

// call returns the function's result, if it has one.
func (f cellFunc) call(arguments ...any) reflect.Value {
	values := make([]reflect.Value, len(arguments))
	for i, argument := range arguments {
		switch argument := argument.(type) {
		case Cell:
			values[i] = argument.Value
		case [][]Cell:
			values[i] = GridValue(f.pointer, argument)
		default:
			values[i] = reflect.ValueOf(argument)
		}
	}
	return append(f.function.Call(values), reflect.Value{})[0]
}

func opposite(direction rune) rune {
	return rune(directions[(strings.IndexRune(directions, direction)+2)%4])
}

// A chain is a line of cells under test: the student's Cell, or the one of the extra credit.
type chain interface {
	display() string
	move(token rune)
	isStraight() bool
	tokens() string
}

// plainChain calls one method of the student's on cells that the model has linked.
type plainChain struct {
	method    cellFunc
	cells     []Cell
	direction rune
}

func (f cellFunc) chain(line string, direction rune) chain {
	cells := make([]Cell, len(line))
	for i := range cells {
		if cells[i] = emptyCell(f.pointer); i > 0 {
			cells[i-1].Accept(direction, cells[i])
			cells[i].Accept(opposite(direction), cells[i-1])
		}
	}
	Fill([][]Cell{cells}, []string{line})
	return plainChain{f, cells, direction}
}

func (c plainChain) display() string  { return c.method.call(c.cells[0], c.direction).String() }
func (c plainChain) move(token rune)  { c.method.call(c.cells[0], c.direction, token) }
func (c plainChain) isStraight() bool { return c.method.call(c.cells[0], c.direction).Bool() }
func (c plainChain) tokens() string   { return Rows([][]Cell{c.cells})[0] }

type chainMaker func(line string, direction rune) chain

// eachLine makes trials of every line of up to five cells going east, and of the short ones in the other directions.
func eachLine(trial func(line string, direction rune) []lesson.Case) []lesson.Case {
	var all []lesson.Case
	for length := 1; length <= 5; length++ {
		for _, direction := range "ESWN" {
			for _, line := range caseutil.Spellings(".XO", length) {
				if direction == 'E' || length <= 3 {
					all = append(all, trial(line, direction)...)
				}
			}
		}
	}
	return all
}

func brackets(line string) string {
	return "[" + strings.Join(strings.Split(strings.ReplaceAll(line, ".", " "), ""), "][") + "]"
}

func onLine(line, method string, arguments ...any) string {
	return literal.Call(method, arguments...) + " on the first of " + brackets(line)
}

func tokens(line string, marks ...board.Mark) board.Picture {
	return board.Tokens([]string{line}, marks...)
}

// turned blames the direction for a failure on a line that has passed going east.
func turned(direction rune, advice string) string {
	if direction != 'E' {
		return "The same line works going east. Use the direction that you are given, and pass it on."
	}
	return advice
}

func accept(f cellFunc) []lesson.Case {
	var all []lesson.Case
	for _, order := range []string{"E", "N", "S", "W", "EW", "NESW", "EE"} {
		var calls []string
		for i, direction := range order {
			calls = append(calls, "a."+literal.Call("Accept", direction, literal.Name(rune('b'+i))))
		}
		run := func(link func(a Cell, direction rune, b Cell)) string {
			cells := []Cell{emptyCell(f.pointer)}
			for _, direction := range order {
				cells = append(cells, emptyCell(f.pointer))
				link(cells[0], direction, cells[len(cells)-1])
			}
			return links(cells)
		}
		want := run(Cell.Accept)
		all = append(all, lesson.Case{Call: strings.Join(calls, "; "), Want: want, Run: func() *lesson.Failure {
			if got := run(func(a Cell, direction rune, b Cell) { f.call(a, direction, b) }); got != want {
				return caseutil.Wrong(got, "Store the neighbour in this cell's map, under the direction. Change nothing else: "+
					"a link goes one way.")
			}
			return nil
		}})
	}
	return all
}

// links lists who has whom as a neighbour, naming the cells a, b, c and so on.
func links(cells []Cell) string {
	var all []string
	for i, cell := range cells {
		for _, direction := range directions {
			if next, ok := cell.Neighbour(direction); ok {
				name := "a cell of its own making"
				if at := slices.IndexFunc(cells, next.Is); at >= 0 {
					name = string(rune('a' + at))
				}
				all = append(all, fmt.Sprintf("%c has %s to the %c", 'a'+i, name, direction))
			}
		}
	}
	if all == nil {
		return "no links"
	}
	return strings.Join(all, "\n")
}

func display(f cellFunc) []lesson.Case { return displayTrials(f.chain, atTheEdge) }

func displayTrials(newChain chainMaker, crash string) []lesson.Case {
	return eachLine(func(line string, direction rune) []lesson.Case {
		run := func() string { return newChain(line, direction).display() }
		t := caseutil.Expect(onLine(line, "Display", direction), brackets(line), run, func(string) string {
			if len(line) == 1 {
				return "A cell shows as its token between square brackets. string(…) turns a rune into text."
			}
			return turned(direction, "Put this cell first, and then all that the neighbour displays, with nothing between.")
		})
		t.Crash = crash
		return []lesson.Case{t}
	})
}

func move(f cellFunc) []lesson.Case { return moveTrials(f.chain, atTheEdge) }

func moveTrials(newChain chainMaker, crash string) []lesson.Case {
	return eachLine(func(line string, direction rune) (both []lesson.Case) {
		for _, token := range "XO" {
			want := PushLine(line, token)
			both = append(both, lesson.Case{
				Call: onLine(line, "Move", direction, token), Want: brackets(want), Crash: crash,
				Picture: func() board.Picture { return tokens(line) },
				Run: func() *lesson.Failure {
					c := newChain(line, direction)
					c.move(token)
					got := c.tokens()
					if got == want {
						return nil
					}
					advice := turned(direction, pushAdvice(line, want, got))
					return &lesson.Failure{Got: brackets(got), Advice: advice, Picture: func() board.Picture {
						return caseutil.Change(tokens(line), tokens(want), tokens(got, differences([]string{want}, []string{got})...))
					}}
				},
			})
		}
		return both
	})
}

func pushAdvice(line, want, got string) string {
	gap := strings.IndexByte(line, '.')
	switch {
	case len(got) != len(want) || got[0] != want[0]:
		return "The cell has to keep the token that arrives, whether or not it was empty."
	case gap >= 0 && got[:gap+1] == want[:gap+1]:
		return "The push did not stop at the gap. A cell that was empty keeps the token and tells its neighbour nothing."
	}
	return "Pass on the token that the cell held before. Save it in a variable before you store the new one."
}

// differences marks the squares in which two boards differ.
func differences(want, got []string) []board.Mark {
	var marks []board.Mark
	for row := range want {
		for column := range min(len(want[row]), len(got[row])) {
			if want[row][column] != got[row][column] {
				marks = append(marks, board.Square(row, column).Bad())
			}
		}
	}
	return marks
}

func isStraight(f cellFunc) []lesson.Case { return straightTrials(f.chain, atTheEdge) }

func straightTrials(newChain chainMaker, crash string) []lesson.Case {
	return eachLine(func(line string, direction rune) []lesson.Case {
		run := func() bool { return newChain(line, direction).isStraight() }
		t := caseutil.Expect(onLine(line, "IsStraight", direction), StraightLine(line), run,
			func(got bool) string {
				switch {
				case strings.Trim(line, ".") == "":
					return "An empty line is not a straight. The cells are all alike, but a straight needs a player's token in each."
				case !got && len(line) == 1:
					return "A cell with a token and no neighbour is a straight, one cell long."
				case !got:
					return turned(direction, "Every cell holds the same token, so this is a straight.")
				}
				return turned(direction, "Every cell up to the edge has to hold the same token. "+
					"Compare with the neighbour, and then ask it about the rest.")
			})
		t.Picture, t.Crash = func() board.Picture { return tokens(line) }, crash
		return []lesson.Case{t}
	})
}
