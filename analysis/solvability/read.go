package solvability

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"puzzlebook/internal/textfile"
	"puzzlebook/puzzles/chiffres"
)

const maxFileBytes = 64 << 20

var errTooManySets = fmt.Errorf("the sets are over the limit of %d", maxSets)

// ReadSets reads one set of tiles a line, for [SweepSets]. Tiles are separated
// by spaces, tabs, commas or semicolons. It passes over empty lines, comments
// after "# ", a title or column names above the first set, totals and closing notes.
//
// Of a table it reads the column named "tiles", as a list of deals has, or those
// named in a series, as t1 to t6 are. It never reads "set" or "target" as a tile.
func ReadSets(r io.Reader) ([][]int, error) {
	if r == nil {
		return nil, errors.New("there is nothing to read sets from")
	}
	data, err := io.ReadAll(io.LimitReader(r, maxFileBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxFileBytes:
		return nil, fmt.Errorf("the list of sets is over the limit of %d MB", maxFileBytes>>20)
	}
	text, err := textfile.Decode(string(data))
	if err != nil {
		return nil, err
	}
	var bare strings.Builder
	filled := 0
	for line := range strings.SplitSeq(text, "\n") {
		line, _, _ = strings.Cut(line, "# ") // not a bare #, which starts a spreadsheet's error
		line = strings.Trim(line, " \x1a")
		if filled += min(len(line), 1); filled > maxSets+textfile.Sampled { // before the rows take any memory
			return nil, errTooManySets
		}
		bare.WriteString(line + "\n")
	}
	comma, text := textfile.Separator(bare.String())
	t, err := textfile.ReadTable(text, comma, func(top []textfile.Record) int {
		if first := slices.IndexFunc(top, isSet); first >= 0 {
			return first - 1
		}
		return len(top) - 1
	})
	switch {
	case err != nil:
		return nil, err
	case t.Doubt != nil:
		return nil, fmt.Errorf(`%w: put "# " before it, or move it up if it is a set`, t.Doubt)
	case len(t.Rows) > maxSets:
		return nil, errTooManySets
	}
	var sets [][]int
	var columns tileColumns
	for i, row := range t.Rows {
		if i == 0 {
			columns = findTileColumns(t.Header.Cells, row.Cells)
		}
		tiles, err := columns.read(row.Cells)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", row.Line, err)
		}
		sets = append(sets, tiles)
	}
	if len(sets) == 0 {
		return nil, errors.New("there are no sets: write one a line, as in 3 5 6 6 7 100")
	}
	return sets, nil
}

func parseSet(cells []string) ([]int, error) {
	cells = textfile.Filled(cells)
	fields := strings.FieldsFunc(strings.Join(cells, " "), isSeparator)
	for i, field := range fields {
		fields[i] = strings.TrimSuffix(field, ".0")
	}
	if i := slices.IndexFunc(cells, hasThousands); i >= 0 && len(cells) > 1 {
		return nil, fmt.Errorf("%q could be one tile or two: write a tile without a thousands separator", cells[i])
	}
	return chiffres.ParseTiles(strings.Join(fields, " "))
}

// hasThousands reports whether a cell reads like 1,250.
func hasThousands(cell string) bool {
	parts := strings.FieldsFunc(cell, isSeparator)
	return len(parts) == 2 && len(parts[0]) == 1 && len(parts[1]) == 3 && utf8.RuneCountInString(cell) == 5
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;|\"[]`", r) }

// isSet tells a set, even one with a slip in it, from the words of a title or a header.
func isSet(r textfile.Record) bool {
	fields, words := strings.FieldsFunc(r.String(), isSeparator), 0
	for _, field := range fields {
		if strings.IndexFunc(field, unicode.IsDigit) != 0 && strings.ContainsFunc(field, unicode.IsLetter) {
			words++
		}
	}
	return 2*words < len(fields) && (words == 0 || !countsFromOne(fields))
}

// countsFromOne reports whether the numbers among some names are 1, 2, 3 and so on, as in "set,1,2,3,4,5,6".
func countsFromOne(names []string) bool {
	next := 1
	for _, name := range names {
		if name == strconv.Itoa(next) {
			next++
		} else if columnKind(strings.ToLower(name)) != otherColumn {
			return false
		}
	}
	return next > 2
}
