package chiffres

import (
	"fmt"
	"slices"

	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/caseutil"
	"puzzlebook/notebooks/check/internal/literal"
	"puzzlebook/notebooks/check/lesson"
)

func combine(f func(int, rune, int) (int, bool)) []lesson.Case {
	var all []lesson.Case
	values := []int{2, 3, 6, 1, 4, 7, 25, 100, 750}
	for i, newest := range values {
		for _, other := range values[:i+1] {
			for _, op := range operators {
				all = append(all, combineTrial(f, max(newest, other), op, min(newest, other)))
				if newest != other {
					all = append(all, combineTrial(f, min(newest, other), op, max(newest, other)))
				}
			}
		}
	}
	return all
}

func combineTrial(f func(int, rune, int) (int, bool), a int, op rune, b int) lesson.Case {
	want, legal := Combine(a, op, b)
	return lesson.Case{Call: literal.Call("combine", a, op, b), Want: literal.Short(want, legal), Run: func() *lesson.Failure {
		got, ok := f(a, op, b)
		if ok == legal && (!legal || got == want) {
			return nil
		}
		advice := fmt.Sprintf("%s is a legal step.", workedLine(a, op, b))
		switch {
		case !legal:
			advice = whyIllegal(a, op, b)
		case a < b && (op == '-' || op == '/'):
			advice += " The numbers come in either order, so put the larger first."
		}
		return caseutil.Wrong(literal.Short(got, ok), advice)
	}}
}

func whyIllegal(a int, op rune, b int) string {
	a, b = max(a, b), min(a, b)
	if op == '/' {
		return fmt.Sprintf("%d / %d is not exact: it leaves a remainder of %d, which Go's / throws away. "+
			"Divide only when a%%b == 0.", a, b, a%b)
	}
	return fmt.Sprintf("%d - %d is 0, and every result has to be 1 or more. Refuse to subtract equal numbers.", a, b)
}

func exampleTiles() []int { return []int{3, 5, 6, 6, 7, 100} }

func toggle(f func([]bool, int)) []lesson.Case {
	var all []lesson.Case
	for size := 1; size <= len(exampleTiles()); size++ {
		tiles := exampleTiles()[:size]
		for _, before := range caseutil.FlagSets(size) {
			count := len(markedIndexes(before))
			for i := 0; i < size && count <= 2; i++ {
				want := slices.Clone(before)
				Toggle(want, i)
				advice := "With fewer than two marks, a tap adds a mark and leaves the other alone."
				if before[i] {
					advice = "A tap on a marked number takes off that mark, and only that one."
				} else if count == 2 {
					advice = "A third mark first clears the other two."
				}
				call := literal.Call("toggle", before, i)
				all = append(all, lesson.Case{Call: call, Want: literal.Short(want), Run: func() *lesson.Failure {
					got := slices.Clone(before)
					if f(got, i); slices.Equal(got, want) {
						return nil
					}
					return &lesson.Failure{Got: literal.Short(got), Advice: advice, Picture: func() board.Picture {
						return caseutil.Change(caseutil.Flagged(tiles, before), caseutil.Flagged(tiles, want), caseutil.Flagged(tiles, got))
					}}
				}})
			}
		}
	}
	return all
}

const keepTheList = "Build a new list, and leave the one that you were given as it is. " +
	"append(numbers[:i], …) writes over it."

func replace(f func([]int, int, int, int) []int) []lesson.Case {
	var all []lesson.Case
	for size := 2; size <= len(exampleTiles()); size++ {
		tiles := exampleTiles()[:size]
		for n := range size * size {
			i, j := n/size, n%size
			if i == j {
				continue
			}
			result := tiles[i] + tiles[j]
			want := Replace(tiles, i, j, result)
			all = append(all, lesson.Case{
				Call: literal.Call("replace", tiles, i, j, result), Want: literal.Short(want),
				Crash: "Taking out one number moves those after it. It is easier to copy all the others into a new list.",
				Run: func() *lesson.Failure {
					given := slices.Clone(tiles)
					got := f(given, i, j, result)
					if !slices.Equal(got, want) {
						advice := listAdvice(want, got, tiles[i], tiles[j])
						return &lesson.Failure{Got: literal.Short(got), Advice: advice, Picture: func() board.Picture {
							return caseutil.Change(caseutil.Strip(tiles, board.Square(0, i), board.Square(0, j)),
								caseutil.Strip(want), caseutil.Strip(got))
						}}
					}
					if !slices.Equal(given, tiles) {
						return caseutil.Wrong(literal.Short(got)+", but numbers became "+literal.Short(given), keepTheList)
					}
					return nil
				},
			})
		}
	}
	return all
}

func listAdvice(want, got []int, a, b int) string {
	for _, extra := range caseutil.Surplus(got, want) {
		if extra == a || extra == b {
			return fmt.Sprintf("The %d is still in the list, so that tile could be used twice. "+
				"Leave out the numbers at both indexes, whichever comes first.", extra)
		}
	}
	for _, lost := range caseutil.Surplus(want, got) {
		if lost == a || lost == b {
			return fmt.Sprintf("The other %d has gone too. Choose what to leave out by its index, not by its value.", lost)
		}
	}
	return "Keep the other numbers in their order, and put the result last."
}

func press(f func([]int, []bool, rune) ([]int, string)) []lesson.Case {
	var all []lesson.Case
	for _, tiles := range [][]int{{6, 3}, {3, 6}, {7, 2}, {6, 6}, {2, 7, 8}, exampleTiles()} {
		for _, marked := range caseutil.FlagSets(len(tiles)) {
			for _, op := range operators {
				if len(markedIndexes(marked)) <= 2 {
					all = append(all, pressTrial(f, tiles, marked, op))
				}
			}
		}
	}
	return all
}

func pressTrial(f func([]int, []bool, rune) ([]int, string), tiles []int, marked []bool, op rune) lesson.Case {
	want, wantLine := Press(tiles, marked, op)
	const needsTwo = "A button does nothing unless exactly two numbers are marked."
	t := lesson.Case{Call: literal.Call("press", tiles, marked, op), Want: literal.Short(want, wantLine)}
	t.Picture = func() board.Picture { return caseutil.Flagged(tiles, marked) }
	at := markedIndexes(marked)
	if len(at) != 2 {
		t.Crash = needsTwo
	}
	t.Run = func() *lesson.Failure {
		got, line := f(slices.Clone(tiles), slices.Clone(marked), op)
		failure := &lesson.Failure{Got: literal.Short(got, line)}
		switch {
		case slices.Equal(got, want) && caseutil.Squeeze(line) == wantLine:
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

func cappedProduct(f func(int16, int16) (int16, bool)) []lesson.Case {
	pairs := [][2]int16{{2, 3}, {150, 200}, {30000, 1}, {19, 1579}, {175, 175}, {200, 200}, {256, 256}, {300, 250}, {30000, 30000}}
	for a := int16(1); a < 1000; a += 7 {
		pairs = append(pairs, [2]int16{a, maxProduct / a}, [2]int16{maxProduct/a + 1, a}, [2]int16{a, 29 * a})
	}
	var all []lesson.Case
	for _, pair := range pairs {
		a, b := pair[0], pair[1]
		want, legal := CappedProduct(a, b)
		call := literal.Call("cappedProduct", a, b)
		all = append(all, lesson.Case{Call: call, Want: literal.Short(want, legal), Run: func() *lesson.Failure {
			got, ok := f(a, b)
			if ok == legal && (!legal || got == want) {
				return nil
			}
			product := int(a) * int(b)
			advice := fmt.Sprintf("The product is %d. Allow it if it is 30000 or less.", product)
			if product != int(a*b) {
				advice = fmt.Sprintf("The product is %d, but in an int16 it wraps round to %d. "+
					"Make the numbers wider before you multiply, not after.", product, a*b)
			}
			return caseutil.Wrong(literal.Short(got, ok), advice)
		}})
	}
	return all
}

func rowUnderPen(f func(int, int) int) []lesson.Case {
	var all []lesson.Case
	for count := 1; count <= 6; count++ {
		// From the top of the list to the foot of the screen, and then upwards from the list.
		for n := range 160 {
			y := listTop + n
			if y >= 160 {
				y = 159 - n
			}
			run := func() int { return f(y, count) }
			all = append(all, caseutil.Expect(literal.Call("rowUnderPen", y, count), RowUnderPen(y, count), run, func(got int) string {
				switch {
				case y < listTop:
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
