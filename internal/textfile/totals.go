package textfile

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A row of totals is known by its arithmetic: its numbers are the sums or the means of the rows above
// it, counted from the top or from the last subtotal. But 1, 2, 3 adds up too, so that is not enough.
// The row is left out if its label agrees, by being blank or a word for "total". Under any other
// label it is in doubt if so many digits agree that chance is unlikely, and otherwise it is data.
// So is a row that does not add up, unless it is the last and has both the label and the size of a total.

// unlikely is how many digits must agree for that.
const unlikely = 3

const (
	sumWords = " total totals subtotal subtotals sum overall all totaux somme ensemble summe gesamt insgesamt gesamtsumme" +
		" gesamtergebnis ergebnis zwischensumme totales suma totale subtotale somma soma totaal subtotaal eindtotaal totalt summa" +
		" yhteensä razem ogółem celkem összesen toplam итого итог всего сумма всього разом σύνολο" +
		" 合計 小計 総計 總計 合计 小计 总计 합계 소계 المجموع "
	qualifiers = " grand sub class general général générale "
	meanWords  = " average averages avg mean moyenne durchschnitt mittelwert promedio media média gemiddelde medel gennemsnit" +
		" keskiarvo średnia průměr átlag ortalama среднее 平均 평균" +
		" median médiane mediana mediaan медиана 中央値 中位数 "
)

// wordsOf counts the words of text, and those of them that are in a list. It passes over the "grand" of "grand total".
func wordsOf(text, list string) (all, listed int) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		switch word = " " + strings.ToLower(word) + " "; {
		case strings.Contains(list, word):
			all, listed = all+1, listed+1
		case !strings.Contains(qualifiers, word):
			all++
		}
	}
	return all, listed
}

// NamesTotal reports whether text has a word for a sum or an average.
func NamesTotal(text string) bool {
	_, listed := wordsOf(text, sumWords+meanWords)
	return listed > 0
}

// IsTotal reports whether text has nothing but such words.
func IsTotal(text string) bool {
	all, listed := wordsOf(text, sumWords+meanWords)
	return listed > 0 && listed == all
}

func namesMean(text string) bool {
	_, listed := wordsOf(text, meanWords)
	return listed > 0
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
func (t *tally) agreement(x float64, orMean bool) (isSum, isMean bool, digits int) {
	if !t.near(x) {
		return false, false, 0
	}
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'f', -1, 64), ".")
	half, own := math.Pow10(-len(fraction))/2+1e-12*math.Abs(x), len(strings.Trim(whole+fraction, "0"))
	isSum = math.Abs(x-t.sum) <= min(half*float64(t.n), math.Abs(x)/1000)
	isMean = orMean && math.Abs(x-t.sum/float64(t.n)) <= half
	switch {
	case isSum && t.nonzero > 2:
		digits = own + 1
	case isSum && t.nonzero == 2:
		digits = max(own, 1)
	case isMean && t.high > t.low: // the digits that all rows share prove nothing
		digits = max(int(math.Log10((t.high-t.low)/half)), 1)
	}
	return isSum, isMean, digits
}

// A match is how a row's numbers compare with those of other rows.
type match struct {
	row, digits           int
	cells, agreeing, sums int
	large, middling       int // have the size of a sum, or of an average
}

func matchOf(row int, values []float64, tallies []tally, orMean bool) match {
	m := match{row: row}
	for i, x := range values {
		t := &tallies[i]
		if math.IsNaN(x) || t.n == 0 {
			continue
		}
		isSum, isMean, digits := t.agreement(x, orMean)
		isHalf, _, _ := t.agreement(2*x, false) // the rows hold subtotals too
		m.cells, m.digits = m.cells+1, m.digits+digits
		if isSum || isMean {
			m.agreeing++
		}
		if isSum {
			m.sums++
		}
		if isSum || t.n > 1 && x > t.high && (isHalf || x >= min(1.5*t.high, (t.high+t.sum)/2)) {
			m.large++
		}
		if t.low < t.high && t.low <= x && x <= t.high {
			m.middling++
		}
	}
	return m
}

func (m match) whole() bool { return m.digits > 0 && m.agreeing == m.cells }

// A Sheet gives the cells of a table's rows.
type Sheet struct {
	Rows, Columns int
	Line          func(row int) int
	Text          func(row, column int) string
	Number        func(row, column int) (float64, bool)
}

// label returns a row's first cell that passes a test, or "".
func (s Sheet) label(row int, test func(string) bool) string {
	for column := range s.Columns {
		if text := s.Text(row, column); test(text) {
			return text
		}
	}
	return ""
}

func (s Sheet) isNamed(row int) bool { return s.label(row, NamesTotal) != "" }

// isUnlabelled reports whether a row has nothing but numbers, and lacks the label that the row above has.
func (s Sheet) isUnlabelled(row int) bool {
	return row > 0 && s.Text(row, 0) == "" && s.label(row, isWords) == "" && (s.Text(row-1, 0) != "" || s.label(row-1, isWords) != "")
}

// numbers fills values with a row's, and NaN for its other cells.
func (s Sheet) numbers(values []float64, row int) {
	for i := range values {
		x, isNumber := s.Number(row, i)
		if values[i] = x; !isNumber {
			values[i] = math.NaN()
		}
	}
}

// addingUp returns the rows that add up and are accepted, each of which starts a new group.
// It also returns how the first row, if it is named, and the last agree with all the others.
func (s Sheet) addingUp(mayBe func(row int) bool, accept func(match) bool) (found []match, first, last match) {
	values, all, group, rest := make([]float64, s.Columns), make([]tally, s.Columns), make([]tally, s.Columns), make([]tally, s.Columns)
	end, firstIsNamed := s.Rows-1, s.isNamed(0)
	for row := range s.Rows {
		s.numbers(values, row)
		if row == end {
			last = matchOf(row, values, all, true)
		}
		isNear := false
		for i, x := range values {
			isNear = isNear || all[i].near(x) || group[i].near(x)
		}
		if isNear && mayBe(row) {
			orMean := row == end || s.isNamed(row)
			m, ofAll := matchOf(row, values, group, orMean), matchOf(row, values, all, orMean)
			if ofAll.agreeing > m.agreeing || ofAll.agreeing == m.agreeing && ofAll.digits > m.digits {
				m = ofAll
			}
			if accept(m) {
				found = append(found, m)
				clear(group)
				continue
			}
		}
		for i, x := range values {
			if math.IsNaN(x) {
				continue
			}
			all[i].add(x)
			group[i].add(x)
			if row > 0 && firstIsNamed {
				rest[i].add(x)
			}
		}
	}
	s.numbers(values, 0)
	return found, matchOf(0, values, rest, true), last
}

// Totals returns the rows of totals and means, which would be counted twice, or else any doubt about them.
func (s Sheet) Totals() (rows []int, doubt *Doubt) {
	end := s.Rows - 1
	if end < 1 || s.Columns == 0 {
		return nil, nil
	}
	found, first, last := s.addingUp(
		func(row int) bool { return s.isUnlabelled(row) || s.isNamed(row) },
		func(m match) bool {
			return m.whole() || s.isNamed(m.row) && (m.digits > 0 || m.agreeing > 0 && m.agreeing == m.cells)
		})
	label, digits := s.label(end, NamesTotal), digitsOf(found)
	const addsUp = " is the sum or the mean of other rows, and may not be data"
	switch closes := len(found) > 0 && found[len(found)-1].row == end; {
	case closes && digits > 0:
		closing := found[len(found)-1]
		fitsLabel := IsTotal(label) && (closing.sums > 0 || namesMean(label))
		if digits < unlikely && (!fitsLabel || 2*closing.agreeing < closing.cells) {
			return nil, s.doubt(found, addsUp)
		}
	case first.digits > 0 && 2*first.agreeing >= first.cells:
		found = slices.Insert(found, 0, first)
	case label != "" && last.cells > 0 && (2*last.large >= last.cells || 2*last.middling >= last.cells && opensWithMean(label)):
		if !closes {
			found = append(found, last)
		}
		return nil, s.doubt(found, " may be a total or an average, though not all adds up")
	default:
		// Rows such as Min and Max may follow a total.
		found = slices.DeleteFunc(found, func(m match) bool { return !m.whole() || m.digits < unlikely && m.row < end-4 })
		if len(found) == 0 {
			found = s.unnamedTotals(last)
		}
		return nil, s.doubt(found, addsUp)
	}
	for _, m := range found {
		rows = append(rows, m.row)
	}
	return rows, nil
}

// opensWithMean tells "Median mark" and "Class average" from "Social media".
func opensWithMean(label string) bool {
	first, _, _ := strings.Cut(label, " ")
	return namesMean(first) || namesMean(label) && IsTotal(label)
}

// unnamedTotals returns a last row, or a run of subtotals that ends in it, whose labels are words that we do not know.
func (s Sheet) unnamedTotals(last match) []match {
	hasLabel := func(row int) bool { return row > 0 && isWords(s.Text(row, 0)) }
	switch {
	case last.row < 2 || !hasLabel(last.row):
		return nil
	case last.whole() && last.digits >= unlikely:
		return []match{last}
	}
	found, _, _ := s.addingUp(hasLabel, match.whole)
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

func (s Sheet) doubt(found []match, reason string) *Doubt {
	if len(found) == 0 {
		return nil
	}
	d := &Doubt{Reason: reason}
	for _, m := range found {
		d.Lines = append(d.Lines, s.Line(m.row))
	}
	return d
}
