package main

import (
	"math"
	"os"
	"path/filepath"

	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/wordsearch"
)

// init prints the text forms of version 2, and saves tables in the folder that the argument names.
func init() {
	store("wordsearch board", must(wordsearch.ParseBoard("c.t/ore")))
	store("wordsearch game", wordsearch.NewGame(wordsearch.NewBoard(63), wordsearch.English(), wordsearch.Language("tr")))
	store("wordsearch puzzle", must(wordsearch.Make([]string{`Otter: a "river" mammal`, "ijsbeer"}, wordsearch.Language("nl"), wordsearch.Capitals())))
	store("wordsearch puzzle", must(wordsearch.Make([]string{"שלום", "ספר"}, wordsearch.Directions(wordsearch.W))))
	store("chiffres game", must(chiffres.ParseGame("3 5 6 6 7 100 -> 179; ways 1 3")))

	saved := table.New("name", "code", "count", "mean", "won", "share", "rate")
	saved.Add("Émile, \"Jr\"", "007", table.Count(1234567), math.Pi, true, table.Percent(0.125), sweep.Rate{Hits: 1, Trials: 4})
	saved.Add("=1+1", "12", -3, 1e-20, false, table.Percent(1), sweep.Rate{Hits: 4, Trials: 4})
	saved.Add("two\nlines", "", nil, nil, nil, nil, sweep.Rate{Hits: 0, Trials: 4})
	for _, name := range []string{"saved.csv", "saved.json"} {
		must(0, saved.Save(filepath.Join(os.Args[1], name)))
	}
}
