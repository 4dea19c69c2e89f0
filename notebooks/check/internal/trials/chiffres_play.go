package trials

import (
	"fmt"
	"slices"

	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/model"
)

func combine(f func(int, rune, int) (int, bool)) []Trial {
	var all []Trial
	values := []int{2, 3, 6, 1, 4, 7, 25, 100, 750}
	for i, newest := range values {
		for _, other := range values[:i+1] {
			for _, op := range model.Operators {
				all = append(all, combineTrial(f, max(newest, other), op, min(newest, other)))
				if newest != other {
					all = append(all, combineTrial(f, min(newest, other), op, max(newest, other)))
				}
			}
		}
	}
	return all
}

func combineTrial(f func(int, rune, int) (int, bool), a int, op rune, b int) Trial {
	want, legal := model.Combine(a, op, b)
	return Trial{Call: call("combine", a, op, b), Want: literals(want, legal), Run: func() *Failure {
		got, ok := f(a, op, b)
		if ok == legal && (!legal || got == want) {
			return nil
		}
		advice := fmt.Sprintf("%s is a legal step.", model.Line(a, op, b))
		switch {
		case !legal:
			advice = whyIllegal(a, op, b)
		case a < b && (op == '-' || op == '/'):
			advice += " The numbers come in either order, so put the larger first."
		}
		return &Failure{Got: literals(got, ok), Advice: advice}
	}}
}

func whyIllegal(a int, op rune, b int) string {
	a, b = max(a, b), min(a, b)
	if op == '/' {
		return fmt.Sprintf("%d / %d is not exact: it leaves a remainder of %d, which Go's / throws away. Divide only when a%%b == 0.", a, b, a%b)
	}
	return fmt.Sprintf("%d - %d is 0, and every result has to be 1 or more. Refuse to subtract equal numbers.", a, b)
}

func exampleTiles() []int { return []int{3, 5, 6, 6, 7, 100} }

func toggle(f func([]bool, int)) []Trial {
	var all []Trial
	for size := 1; size <= len(exampleTiles()); size++ {
		tiles := exampleTiles()[:size]
		for _, before := range flagSets(size) {
			count := len(model.Marked(before))
			for i := 0; i < size && count <= 2; i++ {
				want := slices.Clone(before)
				model.Toggle(want, i)
				advice := "With fewer than two marks, a tap adds a mark and leaves the other alone."
				if before[i] {
					advice = "A tap on a marked number takes off that mark, and only that one."
				} else if count == 2 {
					advice = "A third mark first clears the other two."
				}
				all = append(all, Trial{Call: call("toggle", before, i), Want: literal(want), Run: func() *Failure {
					got := slices.Clone(before)
					if f(got, i); slices.Equal(got, want) {
						return nil
					}
					return &Failure{Got: literal(got), Advice: advice, Picture: func() board.Picture {
						return change(flagged(tiles, before), flagged(tiles, want), flagged(tiles, got))
					}}
				}})
			}
		}
	}
	return all
}

const keepTheList = "Build a new list, and leave the one that you were given as it is. " +
	"append(numbers[:i], …) writes over it."

func replace(f func([]int, int, int, int) []int) []Trial {
	var all []Trial
	for size := 2; size <= len(exampleTiles()); size++ {
		tiles := exampleTiles()[:size]
		for n := range size * size {
			i, j := n/size, n%size
			if i == j {
				continue
			}
			result := tiles[i] + tiles[j]
			want := model.Replace(tiles, i, j, result)
			all = append(all, Trial{
				Call: call("replace", tiles, i, j, result), Want: literal(want),
				Crash: "Taking out one number moves those after it. It is easier to copy all the others into a new list.",
				Run: func() *Failure {
					given := slices.Clone(tiles)
					got := f(given, i, j, result)
					if !slices.Equal(got, want) {
						return &Failure{Got: literal(got), Advice: listAdvice(want, got, tiles[i], tiles[j]), Picture: func() board.Picture {
							return change(strip(tiles, board.Square(0, i), board.Square(0, j)), strip(want), strip(got))
						}}
					}
					if !slices.Equal(given, tiles) {
						return &Failure{Got: literal(got) + ", but numbers became " + literal(given), Advice: keepTheList}
					}
					return nil
				},
			})
		}
	}
	return all
}

func listAdvice(want, got []int, a, b int) string {
	for _, extra := range surplus(got, want) {
		if extra == a || extra == b {
			return fmt.Sprintf("The %d is still in the list, so that tile could be used twice. Leave out the numbers at both indexes, whichever comes first.", extra)
		}
	}
	for _, lost := range surplus(want, got) {
		if lost == a || lost == b {
			return fmt.Sprintf("The other %d has gone too. Choose what to leave out by its index, not by its value.", lost)
		}
	}
	return "Keep the other numbers in their order, and put the result last."
}

func press(f func([]int, []bool, rune) ([]int, string)) []Trial {
	var all []Trial
	for _, tiles := range [][]int{{6, 3}, {3, 6}, {7, 2}, {6, 6}, {2, 7, 8}, exampleTiles()} {
		for _, marked := range flagSets(len(tiles)) {
			for _, op := range model.Operators {
				if len(model.Marked(marked)) <= 2 {
					all = append(all, pressTrial(f, tiles, marked, op))
				}
			}
		}
	}
	return all
}

func pressTrial(f func([]int, []bool, rune) ([]int, string), tiles []int, marked []bool, op rune) Trial {
	want, wantLine := model.Press(tiles, marked, op)
	const needsTwo = "A button does nothing unless exactly two numbers are marked."
	t := Trial{Call: call("press", tiles, marked, op), Want: literals(want, wantLine), Picture: func() board.Picture { return flagged(tiles, marked) }}
	at := model.Marked(marked)
	if len(at) != 2 {
		t.Crash = needsTwo
	}
	t.Run = func() *Failure {
		got, line := f(slices.Clone(tiles), slices.Clone(marked), op)
		failure := &Failure{Got: literals(got, line)}
		switch {
		case slices.Equal(got, want) && squeeze(line) == wantLine:
			return nil
		case len(at) != 2:
			failure.Advice = needsTwo + ` Return the list as it is, and "".`
		case wantLine == "":
			failure.Advice = whyIllegal(tiles[at[0]], op, tiles[at[1]]) + ` When combine refuses, return the list as it is, and "".`
		case !slices.Equal(got, want):
			failure.Advice = listAdvice(want, got, tiles[at[0]], tiles[at[1]])
		default:
			failure.Advice = "The list is right. workedLine writes the line, from the two numbers and not from their indexes."
		}
		return failure
	}
	return t
}

func cappedProduct(f func(int16, int16) (int16, bool)) []Trial {
	pairs := [][2]int16{{2, 3}, {150, 200}, {30000, 1}, {19, 1579}, {175, 175}, {200, 200}, {256, 256}, {300, 250}, {30000, 30000}}
	for a := int16(1); a < 1000; a += 7 {
		pairs = append(pairs, [2]int16{a, model.MaxProduct / a}, [2]int16{model.MaxProduct/a + 1, a}, [2]int16{a, 29 * a})
	}
	var all []Trial
	for _, pair := range pairs {
		a, b := pair[0], pair[1]
		want, legal := model.CappedProduct(a, b)
		all = append(all, Trial{Call: call("cappedProduct", a, b), Want: literals(want, legal), Run: func() *Failure {
			got, ok := f(a, b)
			if ok == legal && (!legal || got == want) {
				return nil
			}
			product := int(a) * int(b)
			advice := fmt.Sprintf("The product is %d. Allow it if it is 30000 or less.", product)
			if product != int(a*b) {
				advice = fmt.Sprintf("The product is %d, but in an int16 it wraps round to %d. Make the numbers wider before you multiply, not after.", product, a*b)
			}
			return &Failure{Got: literals(got, ok), Advice: advice}
		}})
	}
	return all
}

func rowUnderPen(f func(int, int) int) []Trial {
	var all []Trial
	for count := 1; count <= 6; count++ {
		// From the top of the list to the foot of the screen, and then upwards from the list.
		for n := range 160 {
			y := model.ListTop + n
			if y >= 160 {
				y = 159 - n
			}
			all = append(all, expect(call("rowUnderPen", y, count), model.RowUnderPen(y, count), func() int { return f(y, count) }, func(got int) string {
				switch {
				case y < model.ListTop:
					return "The pen is above the list. Go's / rounds towards zero, so -1/15 is 0: test y before you divide."
				case got >= count:
					return fmt.Sprintf("The last row is row %d, so %d would be an index out of range.", count-1, got)
				}
				return "Row 0 goes from y = 40 to 54, row 1 from 55 to 69, and so on. Below the last number there is no row."
			}))
		}
	}
	return all
}
