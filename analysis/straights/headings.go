package straights

import (
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/table"
)

// headings are the words for the columns whose names do not explain themselves.
var headings = map[string]string{
	"size":           "Board size",
	"x_wins":         "Won by X",
	"x_won":          "Won by X",
	"mean_moves":     "Mean moves",
	"edge_straights": "Straights on an edge",
	"edge_lines":     "Lines on an edge",
	"as_x":           "Won as X",
	"as_o":           "Won as O",
	"straights":      "Mover's straights",
	"ties":           "Tied on the way",
	"share":          "Share of games",
}

func newTable(columns ...string) *table.Table { return present.Table(headings, columns...) }
