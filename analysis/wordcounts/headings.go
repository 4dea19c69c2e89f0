package wordcounts

import (
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/table"
)

// headings are the words for the columns whose names do not explain themselves.
var headings = map[string]string{
	"mean":          "Mean on a board",
	"expected":      "Mean in theory",
	"most":          "Most on a board",
	"richer":        "Richer boards",
	"equal":         "Equal boards",
	"poorer":        "Poorer boards",
	"richest_seed":  "Richest seed",
	"richest_words": "Words on the richest",
	"poorest_words": "Words on the poorest",
}

func newTable(columns ...string) *table.Table { return present.Table(headings, columns...) }
