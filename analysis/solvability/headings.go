package solvability

import (
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/table"
)

// headings are the words for the columns whose names do not explain themselves.
var headings = map[string]string{
	"solvable_sets":       "Sets that make it",
	"probability":         "Chance that a draw does",
	"per_set":             "Share per set",
	"weighted":            "Weighted share",
	"perfect_sets":        "Sets that make every target",
	"lost":                "Targets lost",
	"lowest_lost_targets": "The lowest of them",
	"chance_of_draw":      "Chance of the draw",
	"solutions":           "Mean solutions",
	"most":                "Most for one draw",
	"with":                "Solvable with it",
	"without":             "Solvable without",
}

func newTable(columns ...string) *table.Table { return present.Table(headings, columns...) }
