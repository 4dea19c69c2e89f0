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

// ReadSets reads one set of tiles a line, for [SweepSets]. Tiles are separated
// by spaces, tabs, commas or semicolons. It passes over empty lines, comments
// after "# ", and a title or column names above the first set.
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
	var sets [][]int
	var heading string
	var columns tileColumns
	number := 0
	for line := range strings.Lines(text) {
		number++
		line, _, _ = strings.Cut(line, "# ") // not a bare #, which starts a spreadsheet's error
		fields := strings.FieldsFunc(line, isSeparator)
		if len(fields) == 0 || strings.Trim(line, "|-: \n") == "" && strings.Contains(line, "--") { // or a table's rule
			continue
		}
		if len(sets) == 0 && isHeading(fields) {
			heading = line
			continue
		}
		if len(sets) == 0 {
			columns = findTileColumns(heading, line)
		}
		tiles, err := columns.read(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		sets = append(sets, tiles)
		if len(sets) > maxSets {
			return nil, fmt.Errorf("line %d: the sets are over the limit of %d", number, maxSets)
		}
	}
	if len(sets) == 0 {
		return nil, errors.New("there are no sets: write one a line, as in 3 5 6 6 7 100")
	}
	return sets, nil
}

func parseSet(line string) ([]int, error) {
	fields := strings.FieldsFunc(line, isSeparator)
	for i, field := range fields {
		fields[i] = strings.TrimSuffix(field, ".0")
	}
	cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(";\t\"\n", r) })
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

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;|\"[]`\x1a", r) }

// isHeading tells words from a set with a slip in it, which must not be passed over.
func isHeading(fields []string) bool {
	words := 0
	for _, field := range fields {
		if strings.IndexFunc(field, unicode.IsDigit) != 0 && strings.ContainsFunc(field, unicode.IsLetter) {
			words++
		}
	}
	return 2*words >= len(fields) || words > 0 && countsFromOne(fields)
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
