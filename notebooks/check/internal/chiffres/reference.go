package chiffres

import (
	"fmt"
	"slices"
)

// The handheld's numbers.
const (
	operators  = "+-*/"
	maxProduct = 30000
	listTop    = 40
	rowHeight  = 15
)

// Combine returns the result of one step, and whether the step is legal.
func Combine(a int, op rune, b int) (int, bool) {
	a, b = max(a, b), min(a, b)
	switch {
	case op == '+':
		return a + b, true
	case op == '-' && a > b:
		return a - b, true
	case op == '*':
		return a * b, true
	case op == '/' && b > 0 && a%b == 0:
		return a / b, true
	}
	return 0, false
}

// workedLine returns a legal step as a worked line.
func workedLine(a int, op rune, b int) string {
	result, _ := Combine(a, op, b)
	return fmt.Sprintf("%d %c %d = %d", max(a, b), op, min(a, b), result)
}

// markedIndexes returns the indexes of the marks that are set.
func markedIndexes(marked []bool) []int {
	var indexes []int
	for i, set := range marked {
		if set {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Toggle does what a tap on the i-th number does.
func Toggle(marked []bool, i int) {
	if !marked[i] && len(markedIndexes(marked)) >= 2 {
		clear(marked)
	}
	marked[i] = !marked[i]
}

// Replace returns a new list without the numbers at i and j, and with result at its end.
func Replace(numbers []int, i, j, result int) []int {
	rest := make([]int, 0, len(numbers))
	for k, number := range numbers {
		if k != i && k != j {
			rest = append(rest, number)
		}
	}
	return append(rest, result)
}

// Press returns the list and the worked line after an operator's button, or the same list and "".
func Press(numbers []int, marked []bool, op rune) ([]int, string) {
	at := markedIndexes(marked)
	if len(at) != 2 {
		return numbers, ""
	}
	a, b := numbers[at[0]], numbers[at[1]]
	result, legal := Combine(a, op, b)
	if !legal {
		return numbers, ""
	}
	return Replace(numbers, at[0], at[1], result), workedLine(a, op, b)
}

type step struct {
	a, b int
	op   rune
}

// explore visits every list that can be reached, with the steps that lead to it, until visit returns false.
func explore(numbers []int, steps []step, visit func([]int, []step) bool) bool {
	if !visit(numbers, steps) {
		return false
	}
	for i, a := range numbers {
		for j, b := range numbers[:i] {
			for _, op := range operators {
				result, legal := Combine(a, op, b)
				if legal && !explore(Replace(numbers, i, j, result), append(steps, step{a, b, op}), visit) {
					return false
				}
			}
		}
	}
	return true
}

// Solve returns the first worked lines that it finds to make the target.
func Solve(numbers []int, target int) (lines []string, solved bool) {
	explore(numbers, nil, func(list []int, steps []step) bool {
		if solved = slices.Contains(list, target); solved {
			for _, s := range steps {
				lines = append(lines, workedLine(s.a, s.op, s.b))
			}
		}
		return !solved
	})
	return lines, solved
}

// Reach returns each value that can be made, with the fewest tiles that make it.
func Reach(numbers []int) map[int]int {
	fewest := map[int]int{}
	explore(numbers, nil, func(list []int, steps []step) bool {
		for _, value := range list {
			if known := fewest[value]; known == 0 || len(steps)+1 < known {
				fewest[value] = len(steps) + 1
			}
		}
		return true
	})
	return fewest
}

// distanceTo returns how far a value is from the target.
func distanceTo(value, target int) int { return max(value-target, target-value) }

// NearestUntil returns the nearest value to the target that it sees before stop returns true.
func NearestUntil(numbers []int, target int, stop func() bool) int {
	best := 0
	explore(numbers, nil, func(list []int, _ []step) bool {
		for _, value := range list {
			if best == 0 || distanceTo(value, target) < distanceTo(best, target) {
				best = value
			}
		}
		return best != target && !stop()
	})
	return best
}

// Nearest returns a nearest value to the target that can be made.
func Nearest(numbers []int, target int) int {
	return NearestUntil(numbers, target, func() bool { return false })
}

// CappedProduct multiplies as the handheld means to.
func CappedProduct(a, b int16) (int16, bool) {
	if int(a)*int(b) > maxProduct {
		return 0, false
	}
	return a * b, true
}

// RowUnderPen returns the row of a list of count numbers at height y, or -1.
func RowUnderPen(y, count int) int {
	if y < listTop || y >= listTop+count*rowHeight {
		return -1
	}
	return (y - listTop) / rowHeight
}
