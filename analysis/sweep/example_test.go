package sweep_test

import (
	"fmt"
	"log"

	"puzzlebook/analysis/sweep"
)

func ExampleShare() {
	doubles, err := sweep.Share(100_000, func(roll int) bool {
		dice := sweep.Rand(1, roll)
		first, second := dice.IntN(6), dice.IntN(6)
		return first == second
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doubles)
	// Output: 16.8% (95% interval 16.6–17.0%)
}

func ExampleFold() {
	type record struct{ start, steps int }
	keepLonger := func(best *record, other record) {
		if other.steps > best.steps {
			*best = other
		}
	}
	longest, err := sweep.Fold(10_000, func() func(*record, int) error {
		return func(best *record, start int) error {
			steps := 0
			for n := start; n > 1; steps++ {
				n = []int{n / 2, 3*n + 1}[n%2]
			}
			keepLonger(best, record{start, steps})
			return nil
		}
	}, keepLonger, sweep.Label("Collatz"))
	fmt.Println(longest, err)
	// Output: {6171 261} <nil>
}

func ExampleParseRange() {
	for _, text := range []string{"100..999", "63", "9..3", "1-5"} {
		r, err := sweep.ParseRange(text)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(r, r.Len())
	}
	// Output:
	// 100..999 900
	// 63..63 1
	// range "9..3" runs backwards
	// "1-5" is no range: write two whole numbers as A..B
}
