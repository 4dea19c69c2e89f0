package reference_test

import (
	"fmt"

	"puzzlebook/notebooks/check/reference"
)

func ExampleWordAt() {
	const southWest = 5
	fmt.Println(reference.WordAt(reference.MakeBoard(63), 3, 3, southWest, 3))
	// Output: den
}

func ExampleSolve() {
	fmt.Println(reference.Solve([]int{2, 3, 7}, 35))
	// Output: [3 + 2 = 5 7 * 5 = 35] true
}
