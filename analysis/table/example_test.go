package table_test

import (
	"fmt"
	"log"
	"os"

	"puzzlebook/analysis/table"
)

func Example() {
	t := table.New("player", "games", "won", "mean_moves")
	t.Add("greedy", table.Count(12000), table.Percent(0.9125), 11.5)
	t.Add("random", table.Count(800), table.Percent(0.5), 23.0417)
	fmt.Println(t)
	if err := t.Write(os.Stdout, table.CSV); err != nil {
		log.Fatal(err)
	}
	// Output:
	// player   games    won  mean_moves
	// ------  ------  -----  ----------
	// greedy  12,000  91.2%       11.50
	// random     800  50.0%       23.04
	// player,games,won,mean_moves
	// greedy,12000,0.9125,11.5
	// random,800,0.5,23.0417
}

func ExampleOf() {
	type board struct{ Seed, LongWords int }
	sorted := table.Of([]board{{7, 2}, {63, 11}}).SortBy("-long_words")
	fmt.Println(sorted.Markdown())
	// Output:
	// | seed | long_words |
	// |-----:|-----------:|
	// |   63 |         11 |
	// |    7 |          2 |
}

func ExampleWriter() {
	rows := table.NewWriter(os.Stdout, table.JSON, "n", "square")
	for n := range 3 {
		if err := rows.Add(n, n*n); err != nil {
			log.Fatal(err)
		}
	}
	if err := rows.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// [
	//   {"n": 0, "square": 0},
	//   {"n": 1, "square": 1},
	//   {"n": 2, "square": 4}
	// ]
}
