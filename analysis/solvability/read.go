package solvability

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"puzzlebook/puzzles/chiffres"
)

const maxFileBytes = 64 << 20

// ReadSets reads one set of tiles a line, for [SweepSets]. Tiles are separated
// by spaces, tabs, commas or semicolons. It passes over empty lines, comments
// after "# ", and a title or column names above the first set. Of a table with a
// column named "tiles", such as a list of deals, it reads that column alone.
func ReadSets(r io.Reader) ([][]int, error) {
	if r == nil {
		return nil, errors.New("there is nothing to read sets from")
	}
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, textunicode.BOMOverride(transform.Nop)), maxFileBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxFileBytes:
		return nil, fmt.Errorf("the list of sets is over the limit of %d MB", maxFileBytes>>20)
	}
	var sets [][]int
	var column tilesColumn
	number := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))) {
		number++
		line, _, _ = strings.Cut(line, "# ") // not a bare #, which starts a spreadsheet's error
		fields := strings.FieldsFunc(line, isSeparator)
		if len(fields) == 0 {
			continue
		}
		if len(sets) == 0 && isHeading(fields) {
			column = findTilesColumn(line)
			continue
		}
		tiles, err := parseSet(column.of(line))
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		if sets = append(sets, tiles); len(sets) > maxSets {
			return nil, fmt.Errorf("line %d: the sets are over the limit of %d", number, maxSets)
		}
	}
	if len(sets) == 0 {
		return nil, errors.New("there are no sets: write one a line, as in 3 5 6 6 7 100")
	}
	return sets, nil
}

// A tilesColumn is where a table keeps its tiles. The zero value is no table.
type tilesColumn struct {
	comma      rune
	start, end int // the cell named "tiles", and those without a name that follow it
	width      int
}

func findTilesColumn(heading string) tilesColumn {
	for _, comma := range ",;\t" {
		names := cellsOf(strings.ToLower(heading), comma)
		if start := slices.Index(names, "tiles"); start >= 0 && len(names) > 1 {
			end := start + 1
			for end < len(names) && names[end] == "" {
				end++
			}
			return tilesColumn{comma, start, end, len(names)}
		}
	}
	return tilesColumn{}
}

// of returns a row's tiles, or the whole line if it is no row of the table.
func (c tilesColumn) of(line string) string {
	if c.width == 0 {
		return line
	}
	cells := cellsOf(line, c.comma)
	if len(cells) <= c.start || len(cells) > c.width && strings.Join(cells[c.width:], "") != "" {
		return line
	}
	return strings.Join(cells[c.start:min(c.end, len(cells))], ";")
}

func cellsOf(line string, comma rune) []string {
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes = comma, true
	cells, _ := reader.Read() // a line that is no CSV has no cells
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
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
	return 2*words >= len(fields)
}
