package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"puzzlebook/internal/textfile"
)

// readHeader finds the title and the header among a file's first records, and returns the line from which the rest is data.
func (s *sheet) readHeader(sample []textfile.Record) (firstLine int, err error) {
	width := usualWidth(sample)
	if err := checkSize(1, max(width, len(sample[0].Cells))); err != nil {
		return 0, err
	}
	count := s.HeaderRows
	if s.exact = count == 0 && isExact(sample, width); s.exact {
		s.KeepAll, count = true, 1
	}
	if !s.KeepAll {
		sample = s.readTitle(sample, width)
	}
	if count == 0 {
		if count, err = s.headerRows(sample, width); err != nil {
			return 0, err
		}
	}
	if count > len(sample) {
		return 0, fmt.Errorf("HeaderRows is %d, and there are not so many", count)
	}
	if count <= 0 {
		widest := slices.MaxFunc(sample, func(a, b textfile.Record) int { return len(a.Cells) - len(b.Cells) })
		s.names = make([]string, len(widest.Cells))
		return sample[0].Line, nil
	}
	s.names = joinHeadings(sample[:count])
	// R writes no heading over the rows' names, and puts quotes round the others.
	if len(s.names) == width-1 && len(sample) > count && sample[0].IsQuoted(0) && sample[count].IsQuoted(0) &&
		!slices.ContainsFunc(sample[count:], func(r textfile.Record) bool { return len(r.Cells) != width }) {
		s.names = slices.Insert(s.names, 0, "")
	}
	return sample[count-1].Line + 1, nil
}

// usualWidth returns the width of the rows that hold most of the cells. One odd row does not count, however wide.
func usualWidth(sample []textfile.Record) (width int) {
	counts := map[int]int{}
	weight := func(width int) int { return width * (counts[width] - 1) }
	for _, r := range sample {
		if used := textfile.Used(r.Cells); !r.IsComment(0) {
			if counts[used]++; weight(used) > weight(width) || weight(used) == weight(width) && used > width {
				width = used
			}
		}
	}
	return width
}

// isExact reports whether every heading has quotes, and nothing below has any that it does not need.
// No spreadsheet writes that, so Save marks in this way a table that the rules would take for something else.
func isExact(sample []textfile.Record, width int) bool {
	header := sample[0]
	return len(header.Quoted) >= max(width, 1) && !slices.Contains(header.Quoted, false) &&
		!slices.ContainsFunc(sample[1:], hasNeedlessQuotes)
}

func hasNeedlessQuotes(r textfile.Record) bool {
	for i, quoted := range r.Quoted {
		if text := r.Cells[i]; quoted && text != "" && !breaksRow(text) && !holdsOtherSeparator(text) {
			return true
		}
	}
	return false
}

// readTitle returns the records without the comments and the narrow lines at the top.
func (s *sheet) readTitle(sample []textfile.Record, width int) []textfile.Record {
	at := 0
	for ; at+1 < len(sample); at++ {
		r, next := sample[at], sample[at+1]
		used, count := textfile.Used(r.Cells), len(textfile.Filled(r.Cells))
		isNarrow := used < width && (count == 1 || next.AfterBlank && !r.AfterBlank || 2*count <= width)
		if !r.IsComment(width) && !isNarrow {
			break
		}
	}
	// Data never becomes the header: then the line above was the header, with blank headings or a # in front.
	if at > 0 && s.HeaderRows >= 0 && isData(sample[at:]) {
		if above := sample[at-1]; len(above.Cells) >= width || !above.IsComment(width) {
			at--
		}
	}
	isQuoted := func(r textfile.Record) bool { return r.IsQuoted(0) }
	hasClearHeader := contrastOf(sample[at:]).unlike > 0 && !slices.ContainsFunc(sample[at:], isQuoted)
	for _, r := range sample[:at] {
		switch {
		case !r.IsComment(width):
			s.notes, s.mayBeSaved = append(s.notes, strings.Clone(r.String())), s.mayBeSaved && len(s.leftOut) > 0
		case !slices.Contains(r.Cells, "") && (len(r.Cells) > 1 || !hasClearHeader):
			s.leftOut = append(s.leftOut, r.Line) // it may be a header such as "# of games"
		}
	}
	return slices.Concat(sample[at:at+1], slices.DeleteFunc(sample[at+1:], func(r textfile.Record) bool { return r.IsComment(width) }))
}

// headerRows returns 1, or -1 if the first row is data.
func (s *sheet) headerRows(sample []textfile.Record, width int) (int, error) {
	first := sample[0]
	if isData(sample) {
		mayBeNames := s.mayBeSaved && first.IsQuoted(0) || slices.ContainsFunc(textfile.Filled(first.Cells), isWords)
		if !mayBeNames && !contrastOf(sample).stepped {
			return -1, nil
		}
		const open = "line %d, %.60q, may be the header or data: say table.Reader{HeaderRows: 1} or {HeaderRows: table.NoHeader}"
		return 0, fmt.Errorf(open, first.Line, first)
	}
	if len(sample) < 3 {
		return 1, nil
	}
	for i := 1; i < min(len(sample)-1, 20); i++ {
		if !sample[i].AfterBlank || sample[i+1].AfterBlank || slices.Equal(sample[i].Cells, first.Cells) {
			continue
		}
		if c := contrastOf(sample[i:]); c.unlike > 0 && c.alike == 0 {
			const open = "line %d, %.60q, may be the header: list the lines above it in a table.Reader's Skip, or say {HeaderRows: 1}"
			return 0, fmt.Errorf(open, sample[i].Line, sample[i])
		}
	}
	second, names := contrastOf(sample[1:]), textfile.Filled(first.Cells)
	different := len(slices.Compact(slices.Sorted(slices.Values(names))))
	spans := different < len(names) || different < width-1
	leadsBlank := sample[1].Cell(0) == "" && sample[2].Cell(0) != ""
	isCode := strings.ContainsAny(second.word, "0123456789") && !strings.ContainsAny(second.word, "([/") // a code, and no unit
	isWordsOverValues := second.alike == 0 && (second.unlike > 1 || second.unlike == 1 && (spans || leadsBlank || !isCode))
	isFuller := width == 1 && len(first.Cells) > 1 && textfile.Used(first.Cells) < textfile.Used(sample[1].Cells)
	isDashes := leadsBlank && sample[1].String() != "" && strings.Trim(sample[1].String(), "-– ") == "" // units, of columns that have none
	if isWordsOverValues || isDashes || isFuller || second.years && (spans || leadsBlank) {
		const open = "line %d, %.60q, may be more of the header or data: say table.Reader{HeaderRows: 2} or {HeaderRows: 1}"
		return 0, fmt.Errorf(open, sample[1].Line, sample[1])
	}
	return 1, nil
}

// A contrast is how a row differs from those below it.
type contrast struct {
	alike, unlike int    // columns of values in which it has a value of the same kind, or something else
	word          string // the last such other cell
	stepped       bool   // its numbers rise evenly, and those of the next row do not
	years         bool   // its numbers are years, over others that are not
	headings      bool   // its numbers are such as pandas and pivot tables put over columns
}

// isData reports whether the first row has values like those below it, and no sign of being their header.
func isData(rows []textfile.Record) bool {
	if len(rows) == 1 {
		return allNumerals(rows[0].Cells)
	}
	c := contrastOf(rows)
	return c.alike > 0 && c.unlike == 0 && !c.headings
}

func contrastOf(rows []textfile.Record) (c contrast) {
	const sampled = 20
	first, below := rows[0], rows[1:min(len(rows), 1+sampled)]
	var own, next []float64
	areYears, farFromYears, overFractions := true, true, true
	for i := range first.Cells {
		var counts [kinds]int
		for _, r := range below {
			counts[kindOf(r.Cell(i))]++
		}
		counts[blankKind] = 0
		mine, theirs := kindOf(first.Cell(i)), kind(slices.Index(counts[:], slices.Max(counts[:])))
		switch {
		case mine == blankKind || theirs == blankKind || theirs == textKind:
			continue
		case mine != theirs:
			c.unlike, c.word = c.unlike+1, first.Cell(i)
			continue
		}
		c.alike++
		x, isNumber := amount(first.Cell(i), '.')
		if !isNumber {
			continue
		}
		own, areYears = append(own, x), areYears && x >= 1800 && x <= 2200 && len(first.Cell(i)) == 4
		allYears, hasFraction := true, false
		for row, r := range below {
			y, isNumber := amount(r.Cell(i), '.')
			if row == 0 {
				next = append(next, y)
			}
			allYears, hasFraction = allYears && (!isNumber || y >= 1800 && y <= 2200), hasFraction || y != math.Trunc(y)
			farFromYears = farFromYears && (y < x/10 || y > x*10)
		}
		areYears, overFractions = areYears && !allYears, overFractions && hasFraction && x == math.Trunc(x)
	}
	if len(own) == 0 {
		return c
	}
	rising := slices.IsSorted(own) && len(slices.Compact(slices.Clone(own))) == len(own)
	c.years = areYears && (farFromYears || len(own) > 1 && slices.Max(own)-slices.Min(own) <= 10*float64(len(own)))
	c.stepped = rising && len(own) > 2 && risesEvenly(own) && !risesEvenly(next)
	hasCorner := first.Cell(0) == "" && !slices.ContainsFunc(below, func(r textfile.Record) bool { return r.Cell(0) == "" })
	isLabelled := len(own) > 1 && isWords(first.Cell(0))
	c.headings = c.years || rising && (hasCorner || isLabelled && overFractions) || c.stepped && (isLabelled || own[0] == 0)
	return c
}

func risesEvenly(numbers []float64) bool {
	for i := 2; i < len(numbers); i++ {
		if math.Abs(numbers[i]-numbers[i-1]-(numbers[1]-numbers[0])) > 1e-9 {
			return false
		}
	}
	return numbers[1] > numbers[0]
}

// joinHeadings names each column by its cells in the rows. A heading spans the blank cells to its right, as a merged cell does.
func joinHeadings(rows []textfile.Record) (names []string) {
	last := rows[len(rows)-1]
	for level, r := range rows {
		names = append(names, make([]string, max(len(r.Cells)-len(names), 0))...)
		spanning := ""
		for i, text := range r.Cells {
			if level < len(rows)-1 && last.Cell(i) != "" {
				text = cmp.Or(text, spanning)
			}
			spanning = text
			names[i] = strings.Join(textfile.Filled([]string{names[i], strings.Clone(unguard(text))}), " ")
		}
	}
	return names
}
