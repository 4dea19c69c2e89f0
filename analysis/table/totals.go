package table

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"puzzlebook/internal/number"
)

// A row of totals is known by its arithmetic: its numbers are the sums or the means of the rows above
// it, counted from the top or from the last subtotal. But 1, 2, 3 adds up too, so that is not enough.
// The row is left out if its label agrees, by being blank or a word for "total". Under any other
// label it is an error if so many digits agree that chance is unlikely, and otherwise it is data.

// unlikely is how many digits must agree for that.
const unlikely = 3

const (
	sumWords = " total totals subtotal subtotals sum overall all totaux somme ensemble summe gesamt insgesamt gesamtsumme" +
		" gesamtergebnis ergebnis zwischensumme totales suma totale subtotale somma soma totaal subtotaal eindtotaal totalt summa" +
		" yhteensä razem ogółem celkem összesen toplam итого итог всего сумма всього разом σύνολο" +
		" 合計 小計 総計 總計 合计 小计 总计 합계 소계 المجموع "
	meanWords = " average averages avg mean moyenne durchschnitt mittelwert promedio media média gemiddelde medel gennemsnit" +
		" keskiarvo średnia průměr átlag ortalama среднее 平均 평균 "
)

func namesTotal(cell any) bool { return hasWord(cell, sumWords+meanWords) }
func namesMean(cell any) bool  { return hasWord(cell, meanWords) }

func hasWord(cell any, words string) bool {
	text, _ := cell.(string)
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if strings.Contains(words, " "+strings.ToLower(word)+" ") {
			return true
		}
	}
	return false
}

// A tally adds up part of a column.
type tally struct {
	sum, low, high float64
	n, nonzero     int
}

func (t *tally) add(x float64) {
	if x < t.low || t.n == 0 {
		t.low = x
	}
	if x > t.high || t.n == 0 {
		t.high = x
	}
	if x != 0 {
		t.nonzero++
	}
	t.sum, t.n = t.sum+x, t.n+1
}

// near is a quick test that nearly every row of data fails.
func (t *tally) near(x float64) bool {
	n := float64(t.n)
	return t.n > 0 && (math.Abs(x-t.sum) <= n/2 || math.Abs(x*n-t.sum) <= n/2)
}

// agreement returns whether x is the sum or, if that is allowed, the mean, as a sheet would round it, and by how many digits.
// There are none where any row would agree, as in a column of zeros.
func (t *tally) agreement(x float64, orMean bool) (agrees bool, digits int) {
	if !t.near(x) {
		return false, 0
	}
	whole, fraction, _ := strings.Cut(exact(math.Abs(x)), ".")
	half, digits := math.Pow10(-len(fraction))/2+1e-12*math.Abs(x), len(strings.Trim(whole+fraction, "0"))
	isSum := math.Abs(x-t.sum) <= min(half*float64(t.n), math.Abs(x)/1000)
	isMean := orMean && math.Abs(x-t.sum/float64(t.n)) <= half
	switch {
	case isSum && t.nonzero > 2:
		return true, digits + 1
	case isSum && t.nonzero == 2:
		return true, max(digits, 1)
	case isMean && t.high > t.low: // the digits that all rows share prove nothing
		return true, max(int(math.Log10((t.high-t.low)/half)), 1)
	}
	return isSum || isMean, 0
}

// A match is a row that adds up.
type match struct {
	row, digits     int
	agreeing, cells int // of its numbers
	sums            int // of those, the ones that are the sum, or a half or a third of it
}

func matchOf(row int, values []float64, tallies []tally, orMean bool) match {
	m := match{row: row}
	for i, x := range values {
		if math.IsNaN(x) || tallies[i].n == 0 {
			continue
		}
		agrees, digits := tallies[i].agreement(x, orMean)
		m.cells, m.digits = m.cells+1, m.digits+digits
		if agrees {
			m.agreeing++
		}
		if share := math.Round(tallies[i].sum / x); share >= 1 && share <= 3 && share+1 < float64(tallies[i].n) || share == 1 {
			if isPart, _ := tallies[i].agreement(share*x, false); isPart {
				m.sums++
			}
		}
	}
	return m
}

func (m match) whole() bool { return m.digits > 0 && m.agreeing == m.cells }

// amounts fills values with a row's numbers, and NaN for its other cells.
func amounts(values []float64, row []any, marks []rune) {
	for i, cell := range row {
		x, isNumber := amount(cell, marks[i])
		if values[i] = x; !isNumber {
			values[i] = math.NaN()
		}
	}
}

func addTo(tallies []tally, values []float64) {
	for i, x := range values {
		if !math.IsNaN(x) {
			tallies[i].add(x)
		}
	}
}

func anyNear(tallies []tally, values []float64) bool {
	for i, x := range values {
		if tallies[i].near(x) {
			return true
		}
	}
	return false
}

// addingUp returns the rows that add up and are accepted, each of which starts a new group.
// It also returns how the first row, if it is named, and the last agree with all the others.
func (s *sheet) addingUp(marks []rune, mayBe func(row int) bool, accept func(match) bool) (found []match, first, last match) {
	width, end := len(s.names), len(s.rows)-1
	values, all, group, rest := make([]float64, width), make([]tally, width), make([]tally, width), make([]tally, width)
	firstIsNamed := s.isNamed(0)
	for at, row := range s.rows {
		amounts(values, row, marks)
		if at == end {
			last = matchOf(at, values, all, true)
		}
		if (anyNear(all, values) || anyNear(group, values)) && mayBe(at) {
			orMean := at == end || s.isNamed(at)
			m, ofAll := matchOf(at, values, group, orMean), matchOf(at, values, all, orMean)
			if ofAll.agreeing > m.agreeing || ofAll.agreeing == m.agreeing && ofAll.digits > m.digits {
				m = ofAll
			}
			if accept(m) {
				found = append(found, m)
				clear(group)
				continue
			}
		}
		addTo(all, values)
		addTo(group, values)
		if at > 0 && firstIsNamed {
			addTo(rest, values)
		}
	}
	amounts(values, s.rows[0], marks)
	return found, matchOf(0, values, rest, true), last
}

// isNamed reports whether a row has a word for "total". Quotes round that word alone say that it is data, as Write puts them.
func (s *sheet) isNamed(row int) bool {
	at := slices.IndexFunc(s.rows[row], namesTotal)
	if at < 0 {
		return false
	}
	neighbour := max(row-1, 1-row)
	return !s.quoted[row] || s.quoted[neighbour] || strings.Contains(exact(s.rows[row][at]), " ")
}

// isUnlabelled reports whether a row has nothing but numbers, and lacks the first cell that the row above has.
func (s *sheet) isUnlabelled(row int) bool {
	hasWords := func(cell any) bool { return isWords(exact(cell)) }
	if row == 0 || !isEmpty(s.rows[row][0]) || slices.ContainsFunc(s.rows[row], hasWords) {
		return false
	}
	return !isEmpty(s.rows[row-1][0]) || slices.ContainsFunc(s.rows[row-1], hasWords)
}

// hasLabels reports whether any row could be a total by its label, which spares other tables the arithmetic.
func (s *sheet) hasLabels() bool {
	first := s.seen[0]
	allValues := first.wholes+first.fractions+first.bools == len(s.rows)
	return !allValues || slices.ContainsFunc(s.seen, func(column seen) bool { return column.mayNameTotal })
}

// dropTotals takes out the rows of totals and means, which would be counted twice, and says so in the title.
func (s *sheet) dropTotals(marks []rune) error {
	end := len(s.rows) - 1
	if end < 1 || !s.hasLabels() {
		return nil
	}
	found, first, last := s.addingUp(marks,
		func(row int) bool { return s.isUnlabelled(row) || s.isNamed(row) },
		func(m match) bool {
			return m.whole() || s.isNamed(m.row) && (m.digits > 0 || m.agreeing > 0 && m.agreeing == m.cells)
		})
	digits := digitsOf(found)
	switch closes := len(found) > 0 && found[len(found)-1].row == end; {
	case closes && digits > 0:
		closing := found[len(found)-1]
		fitsLabel := s.isNamed(end) && (closing.sums > 0 || slices.ContainsFunc(s.rows[end], namesMean))
		if digits < unlikely && (!fitsLabel || 2*closing.agreeing < closing.cells) {
			return s.mayBeTotals(found)
		}
	case first.digits > 0 && 2*first.agreeing >= first.cells:
		found = slices.Insert(found, 0, first)
	case s.isNamed(end) && last.sums > 0 && last.sums == last.cells:
		// It totals one row, or a pivot table whose subtotals have only their group's name.
		const open = "line %d may be a total: list it and any subtotals in a table.Reader's Skip, or say {KeepAll: true}"
		return fmt.Errorf(open, s.lines[end])
	default:
		// Rows such as Min and Max may follow a total.
		found = slices.DeleteFunc(found, func(m match) bool { return !m.whole() || m.digits < unlikely && m.row < end-4 })
		if len(found) == 0 {
			found = s.unnamedTotals(marks, last)
		}
		return s.mayBeTotals(found)
	}
	const note = "Without %s of totals or means, from line %d"
	s.notes = append(s.notes, fmt.Sprintf(note, number.Of(len(found), "row"), s.lines[found[0].row]))
	for _, m := range found {
		s.rows[m.row] = nil
	}
	s.rows = slices.DeleteFunc(s.rows, func(row []any) bool { return row == nil })
	return nil
}

// unnamedTotals returns a last row, or a run of subtotals that ends in it, whose labels are words that we do not know.
func (s *sheet) unnamedTotals(marks []rune, last match) []match {
	hasLabel := func(row int) bool {
		return row > 0 && isWords(exact(s.rows[row][0])) && (!s.quoted[row] || s.quoted[row-1])
	}
	if last.row < 2 || !hasLabel(last.row) {
		return nil
	} else if last.whole() && last.digits >= unlikely {
		return []match{last}
	}
	found, _, _ := s.addingUp(marks, hasLabel, match.whole)
	if len(found) < 2 || found[len(found)-1].row != last.row || digitsOf(found) <= unlikely {
		return nil
	}
	return found
}

func digitsOf(found []match) (digits int) {
	for _, m := range found {
		digits += m.digits
	}
	return digits
}

func (s *sheet) mayBeTotals(found []match) error {
	const maxListed = 100
	if len(found) == 0 {
		return nil
	}
	var lines []int
	for _, m := range found[:min(len(found), maxListed)] {
		lines = append(lines, int(s.lines[m.row]))
	}
	return fmt.Errorf("line %d is the sum or the mean of other rows, and may not be data: %s", lines[0], skipOrKeep(lines...))
}
