package reference

import (
	"puzzlebook/notebooks/check/internal/chiffres"
	"puzzlebook/notebooks/check/internal/subprocess"
)

// Combine returns the result of one step, and whether the step is legal.
func Combine(a int, op rune, b int) (int, bool) {
	subprocess.UseReference("combine")
	return chiffres.Combine(a, op, b)
}

// Toggle marks or unmarks the i-th number. A third mark clears the first two.
func Toggle(marked []bool, i int) {
	subprocess.UseReference("toggle")
	chiffres.Toggle(marked, i)
}

// Replace returns a new list without the numbers at i and j, and with result at its end.
func Replace(numbers []int, i, j, result int) []int {
	subprocess.UseReference("replace")
	return chiffres.Replace(numbers, i, j, result)
}

// Press returns the list and the worked line after an operator's button, or the same list and "".
func Press(numbers []int, marked []bool, op rune) ([]int, string) {
	subprocess.UseReference("press")
	return chiffres.Press(numbers, marked, op)
}

// Solve returns worked lines that make the target, and whether there are any.
func Solve(numbers []int, target int) ([]string, bool) {
	subprocess.UseReference("solve")
	return chiffres.Solve(numbers, target)
}

// Nearest returns a nearest value to the target that can be made.
func Nearest(numbers []int, target int) int {
	subprocess.UseReference("nearest")
	return chiffres.Nearest(numbers, target)
}

// FewestTiles returns how many tiles the target needs, or 0 if it cannot be made.
func FewestTiles(numbers []int, target int) int {
	subprocess.UseReference("fewestTiles")
	return chiffres.Reach(numbers)[target]
}

// NearestUntil returns the nearest value to the target that it sees before stop returns true.
func NearestUntil(numbers []int, target int, stop func() bool) int {
	subprocess.UseReference("nearestUntil")
	return chiffres.NearestUntil(numbers, target, stop)
}

// CappedProduct returns a product, and whether it is 30,000 or less.
func CappedProduct(a, b int16) (int16, bool) {
	subprocess.UseReference("cappedProduct")
	return chiffres.CappedProduct(a, b)
}

// RowUnderPen returns the row of a list of count numbers at height y, or -1.
func RowUnderPen(y, count int) int {
	subprocess.UseReference("rowUnderPen")
	return chiffres.RowUnderPen(y, count)
}
