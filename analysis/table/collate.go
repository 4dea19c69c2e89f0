package table

import "puzzlebook/internal/collation"

// compareText orders text as a dictionary does. A table has no language.
func compareText(a, b string) int { return collation.Compare(a, b) }
