package table

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"time"

	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/collation"
	"puzzlebook/internal/number"
)

// plain turns a value into nil, a bool, a string, an int, a uint64, a float64,
// a Count, a Percent, a Rate, a Summary or a Time.
func plain(value any) any {
	switch v := value.(type) {
	case nil, bool, string, int, uint64, float64, Count, Percent, sweep.Rate, sweep.Summary:
		return value
	case time.Time:
		if _, offset := v.Zone(); v.Location() != time.UTC && v.Location().String() != "" {
			return v.In(time.FixedZone("", offset)) // plain data, with no clock reading and no rules of a place
		}
		return value
	case *time.Time:
		if v == nil {
			return nil
		}
		return plain(*v)
	case float32:
		short, _ := strconv.ParseFloat(fmt.Sprint(v), 64) // 0.1, not 0.10000000149
		return short
	case *sweep.Rate:
		if v == nil {
			return nil
		}
		return *v
	case fmt.Stringer, error:
		return fmt.Sprint(value)
	}
	switch v := reflect.ValueOf(value); {
	case v.CanInt():
		return int(v.Int())
	case v.CanUint():
		return v.Uint()
	case v.CanFloat():
		return v.Float()
	case v.Kind() == reflect.Bool:
		return v.Bool()
	case v.Kind() == reflect.Pointer && v.IsNil():
		return nil
	case v.Kind() == reflect.Pointer && v.Elem().Kind() != reflect.Pointer && v.Elem().Kind() != reflect.Interface:
		return plain(v.Elem().Interface())
	}
	return fmt.Sprint(value)
}

func plainRow(cells []any, width int) []any {
	row := make([]any, width)
	for i := range row {
		row[i] = cellAt(cells, i)
	}
	return row
}

func cellAt(row []any, column int) any {
	if column >= len(row) {
		return nil
	}
	return plain(row[column])
}

func numeric(cell any) (float64, bool) {
	switch v := cell.(type) {
	case int:
		return float64(v), true
	case uint64:
		return float64(v), true
	case Count:
		return float64(v), true
	case float64:
		return v, true
	case Percent:
		return float64(v), true
	case sweep.Rate:
		return v.Value(), v.Trials > 0
	case sweep.Summary:
		return v.Mean, v.N > 0
	}
	return 0, false
}

// asNumber also takes text that is plainly a number, as some programs put in JSON.
func asNumber(cell any) (float64, bool) {
	if text, ok := cell.(string); ok {
		return numeric(parsePlain(text))
	}
	return numeric(cell)
}

func whole(cell any) (int, bool) {
	if count, ok := cell.(Count); ok {
		return int(count), true
	}
	n, ok := cell.(int)
	return n, ok
}

// isEmpty reports whether a cell has no value.
func isEmpty(cell any) bool {
	switch v := cell.(type) {
	case nil:
		return true
	case string:
		return v == ""
	case float64:
		return math.IsNaN(v)
	case Percent:
		return math.IsNaN(float64(v))
	case sweep.Rate, sweep.Summary:
		_, sampled := numeric(cell)
		return !sampled
	}
	return false
}

// compare puts numbers before text.
func compare(a, b any) int {
	m, aIsWhole := whole(a)
	n, bIsWhole := whole(b)
	if aIsWhole && bIsWhole {
		return cmp.Compare(m, n) // a float would not tell large seeds apart
	}
	if s, aIsDate := a.(time.Time); aIsDate {
		if t, bIsDate := b.(time.Time); bIsDate {
			return s.Compare(t)
		}
	}
	x, aIsNumber := numeric(a)
	y, bIsNumber := numeric(b)
	if aIsNumber || bIsNumber {
		return cmp.Or(compareBools(bIsNumber, aIsNumber), cmp.Compare(x, y))
	}
	return collation.Compare(exact(a), exact(b))
}

// compareBools puts false before true.
func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// exact writes a cell with every digit.
func exact(cell any) string {
	switch v := cell.(type) {
	case nil:
		return ""
	case string:
		return v
	case int:
		return strconv.Itoa(v)
	case bool:
		return strconv.FormatBool(v)
	case time.Time:
		return formatDate(v)
	case Percent:
		return exact(float64(v))
	case sweep.Rate, sweep.Summary:
		if x, sampled := numeric(cell); sampled {
			return exact(x)
		}
		return ""
	case float64:
		if size := math.Abs(v); size == 0 || size >= 1e-9 && size < 1e21 {
			return strconv.FormatFloat(v, 'f', -1, 64)
		}
	}
	return fmt.Sprint(cell)
}

const maxDecimals = 6

// A column says how its cells are written for people.
type column struct {
	numeric           bool // aligned to the right
	decimals          int  // the same in each row, so that the points line up
	percentDecimals   int
	more, percentMore int // digits beyond those, without which different values would look equal
	width             int
}

// survey chooses the style of one column from its cells.
func survey(rows [][]any, at int) column {
	var c column
	var plains, percents []float64
	numbers, texts, peak := 0, 0, 0.0
	for _, row := range rows {
		cell := cellAt(row, at)
		if _, ok := numeric(cell); ok {
			numbers++
		} else if cell != nil {
			texts++
		}
		switch v := cell.(type) {
		case float64:
			c.decimals, plains = max(c.decimals, decimalsFor(v, 4)), append(plains, v)
		case Percent:
			if number.Finite(float64(v)) {
				peak, percents = max(peak, math.Abs(float64(v))), append(percents, float64(v))
			}
		}
	}
	// Percentages get one decimal, or three digits of the greatest.
	for c.percentDecimals = 1; peak > 0 && peak < 0.1 && c.percentDecimals < maxDecimals; peak *= 10 {
		c.percentDecimals++
	}
	c.more, c.percentMore = number.Apart(plains, c.rounded), number.Apart(percents, c.percent)
	c.numeric = numbers > 0 && numbers >= texts
	return c
}

// decimalsFor returns the decimals that show so many digits of x, without trailing zeros.
// Below 1, the zeros after the point count as digits while two others remain.
func decimalsFor(x float64, digits int) int {
	if x == 0 || !number.Finite(x) || scientific(x) {
		return 0
	}
	whole := int(math.Floor(math.Log10(math.Abs(x)))) + 1
	decimals := min(max(digits-max(whole, 0), 2-whole, 1), maxDecimals)
	for scaled := math.Round(x * math.Pow10(decimals)); decimals > 0 && math.Mod(scaled, 10) == 0; scaled /= 10 {
		decimals--
	}
	return decimals
}

// scientific reports whether x is too large or too small for fixed decimals.
func scientific(x float64) bool {
	size := math.Abs(x)
	return size >= 1e15 || size > 0 && size < 1e-5
}

// show writes a cell for people.
func (c column) show(cell any) string {
	switch v := cell.(type) {
	case Count:
		return number.Count(int(v))
	case sweep.Rate, sweep.Summary:
		return fmt.Sprint(v)
	case float64:
		return c.rounded(v, c.more)
	case Percent:
		return c.percent(float64(v), c.percentMore)
	}
	return exact(cell)
}

// percent never writes as none or all what is not quite that.
func (c column) percent(x float64, more int) string {
	if !number.Finite(x) {
		return exact(x)
	}
	decimals := c.percentDecimals + more
	if gap := 100 * min(math.Abs(x), math.Abs(1-x)); gap > 0 && gap < math.Pow10(-decimals)/2 {
		return number.Percent(x)
	}
	return strconv.FormatFloat(100*x, 'f', decimals, 64) + "%"
}

// rounded never writes as 0 what is not 0.
func (c column) rounded(x float64, more int) string {
	isHuge, roundsToZero := math.Abs(x) >= 1 && scientific(x), x != 0 && math.Abs(x) < math.Pow10(-c.decimals)/2
	if isHuge || roundsToZero {
		return strconv.FormatFloat(x, 'g', 3+more, 64)
	}
	return strconv.FormatFloat(x, 'f', c.decimals+more, 64)
}
