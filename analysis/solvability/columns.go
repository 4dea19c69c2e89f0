package solvability

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"puzzlebook/internal/textfile"
)

// tileColumns is where a table keeps its tiles. The zero value is no table: all of a line is tiles.
type tileColumns struct {
	spaced bool // its columns stand between spaces
	isTile []bool
}

// What the name of a column says of it.
const (
	unknownColumn = iota
	wholeSetColumn
	tileColumn
	otherColumn
)

func columnKind(name string) int {
	stem := strings.TrimFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	isOneOf := func(names string) bool { return slices.Contains(strings.Fields(names), stem) }
	switch {
	case name == "#" || isOneOf("set id seed index row no nr unnamed game round puzzle deal name pupil student "+
		"target goal total result answer solution score date week cible compte"):
		return otherColumn
	case stem == name && isOneOf("tiles numbers selection cards plaques"):
		return wholeSetColumn
	case stem != name && strings.ContainsFunc(name, unicode.IsDigit), len(stem) == 1, isOneOf("tile large small big"):
		return tileColumn
	}
	return unknownColumn
}

// findTileColumns takes the first kind of column that the table has, of those that may hold tiles.
// A header that has fewer cells than the first row is a title.
func findTileColumns(names, cells []string) tileColumns {
	spaced := len(names) == 1 && len(cells) == 1
	if spaced {
		names, cells = strings.Fields(names[0]), strings.Fields(cells[0])
	}
	if len(cells) < 2 || len(names) < max(textfile.Used(cells), 2) || spaced && len(names) != len(cells) {
		return tileColumns{}
	}
	kinds := make([]int, len(names))
	for i, name := range names {
		switch name = strings.ToLower(name); {
		case name == "" && i == 0: // the row numbers of R and of pandas
			kinds[i] = otherColumn
		case name == "": // under a name that spans several columns
			kinds[i] = kinds[i-1]
		case name == "set" && i < len(cells) && len(strings.FieldsFunc(cells[i], isSeparator)) > 1:
			kinds[i] = wholeSetColumn
		default:
			kinds[i] = columnKind(name)
		}
	}
	// Without a series or a column of whole sets, words between spaces are a title, as are too few cells.
	isTitle := spaced || textfile.Used(names) < textfile.Used(cells)
	if isTitle && !isSeries(kinds) && (spaced || !slices.Contains(kinds, wholeSetColumn)) {
		return tileColumns{}
	}
	for _, kind := range []int{wholeSetColumn, tileColumn, unknownColumn} {
		columns := tileColumns{spaced, make([]bool, len(kinds))}
		for i := range kinds {
			columns.isTile[i] = kinds[i] == kind
		}
		if slices.Contains(columns.isTile, true) {
			return columns
		}
	}
	return tileColumns{}
}

func isSeries(kinds []int) bool {
	first := slices.Index(kinds, tileColumn)
	return first >= 0 && first+1 < len(kinds) && kinds[first+1] == tileColumn
}

// read returns a row's tiles.
func (c tileColumns) read(cells []string) ([]int, error) {
	if c.spaced {
		cells = strings.Fields(strings.Join(cells, " "))
	}
	if c.isTile == nil || len(cells) == 1 { // it is no row of a table
		return parseSet(cells)
	} else if used := textfile.Used(cells); used > len(c.isTile) {
		return nil, fmt.Errorf("there are %d cells under %d column names", used, len(c.isTile))
	}
	var tiles []string
	for i, cell := range cells[:min(len(cells), len(c.isTile))] {
		if c.isTile[i] {
			tiles = append(tiles, cell)
		}
	}
	return parseSet(tiles)
}
