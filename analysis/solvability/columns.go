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
	comma  rune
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

// findTileColumns matches a heading with the first row below it. One that has fewer cells is a title.
func findTileColumns(heading, first string) tileColumns {
	for _, comma := range ",;\t| " {
		names, cells := cellsOf(strings.ToLower(heading), comma), cellsOf(first, comma)
		isShort := comma == ' ' && len(names) != len(cells) || len(names) < textfile.Used(cells)
		if len(names) > 1 && len(cells) > 1 && !isShort {
			return chooseColumns(names, cells, comma)
		}
	}
	return tileColumns{}
}

// chooseColumns takes the first kind of column that the table has, of those that may hold tiles.
func chooseColumns(names, cells []string, comma rune) tileColumns {
	kinds := make([]int, len(names))
	for i, name := range names {
		switch {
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
	isTitle := comma == ' ' || textfile.Used(names) < textfile.Used(cells)
	if isTitle && !isSeries(kinds) && (comma == ' ' || !slices.Contains(kinds, wholeSetColumn)) {
		return tileColumns{}
	}
	for _, kind := range []int{wholeSetColumn, tileColumn, unknownColumn} {
		columns := tileColumns{comma, make([]bool, len(kinds))}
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
func (c tileColumns) read(line string) ([]int, error) {
	if c.isTile == nil {
		return parseSet(line)
	}
	cells := cellsOf(line, c.comma)
	if used := textfile.Used(cells); used > len(c.isTile) {
		return nil, fmt.Errorf("there are %d cells under %d column names", used, len(c.isTile))
	}
	if len(cells) <= 1 { // it is no row of the table
		return parseSet(line)
	}
	var tiles []string
	for i, cell := range cells[:min(len(cells), len(c.isTile))] {
		if c.isTile[i] {
			tiles = append(tiles, cell)
		}
	}
	return parseSet(strings.Join(tiles, ";"))
}

func cellsOf(line string, comma rune) []string {
	if comma == ' ' {
		return strings.Fields(line)
	}
	if comma == '|' {
		line = strings.Trim(strings.TrimSpace(line), "|")
	}
	records, _ := textfile.First(1, line, comma)
	if len(records) == 0 { // a line that is no CSV has no cells
		return nil
	}
	return records[0].Cells
}
