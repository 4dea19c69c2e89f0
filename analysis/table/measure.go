package table

import (
	"math"
	"slices"

	"puzzlebook/analysis/sweep"
)

// A Measure sums up one column of a group, for [Groups.Summarize].
type Measure interface {
	// Columns names the column that is read, and those that are made.
	Columns() (read string, made []string)
	// Of returns a cell for each column that is made. It gets the group's cells without
	// the empty ones, which may leave none, and must not keep the slice.
	Of(cells []any) ([]any, error)
}

// The measures are types of string, so that a notebook can keep them.
type (
	sum    string
	mean   string
	median string
	rate   string
)

// Sum makes the column sum_NAME.
func Sum(column string) Measure { return sum(column) }

// Mean makes the column mean_NAME, and mean_NAME_low and mean_NAME_high for Student's 95% interval.
func Mean(column string) Measure { return mean(column) }

// Median makes the column median_NAME.
func Median(column string) Measure { return median(column) }

// Rate makes the column NAME_rate, the share of cells that are true, and
// NAME_rate_low and NAME_rate_high for Wilson's 95% interval.
func Rate(column string) Measure { return rate(column) }

func (m sum) Columns() (string, []string)    { return string(m), []string{"sum_" + string(m)} }
func (m mean) Columns() (string, []string)   { return string(m), withInterval("mean_" + string(m)) }
func (m median) Columns() (string, []string) { return string(m), []string{"median_" + string(m)} }
func (m rate) Columns() (string, []string)   { return string(m), withInterval(string(m) + "_rate") }

func withInterval(name string) []string { return []string{name, name + "_low", name + "_high"} }

func (sum) Of(cells []any) ([]any, error) {
	if total, isWhole := wholeSum(cells); isWhole {
		return []any{Count(total)}, nil
	}
	values, err := floats(cells)
	total := 0.0
	for _, x := range values {
		total += x
	}
	return like(cells, total), err
}

// wholeSum fails on a cell that is no whole number, and on an overflow.
func wholeSum(cells []any) (total int, ok bool) {
	for _, cell := range cells {
		n, isWhole := whole(cell)
		overflows := n > 0 && total > math.MaxInt-n || n < 0 && total < math.MinInt-n
		if !isWhole || overflows {
			return 0, false
		}
		total += n
	}
	return total, true
}

func (mean) Of(cells []any) ([]any, error) {
	values, err := floats(cells)
	switch s := sweep.Summarize(values); s.N {
	case 0:
		return nil, err
	case 1:
		return like(cells, s.Mean), nil
	default:
		low, high := s.Interval()
		return like(cells, s.Mean, low, high), nil
	}
}

func (median) Of(cells []any) ([]any, error) {
	values, err := floats(cells)
	if len(values) == 0 {
		return nil, err
	}
	slices.Sort(values)
	return like(cells, (values[(len(values)-1)/2]+values[len(values)/2])/2), nil
}

func (rate) Of(cells []any) ([]any, error) {
	var r sweep.Rate
	for _, cell := range cells {
		hit, err := asBool(cell)
		if err != nil {
			return nil, err
		}
		r.Add(hit)
	}
	if r.Trials == 0 {
		return nil, nil
	}
	low, high := r.Interval()
	return []any{Percent(r.Value()), Percent(low), Percent(high)}, nil
}

func floats(cells []any) ([]float64, error) {
	values := make([]float64, len(cells))
	for i, cell := range cells {
		x, isNumber := asNumber(cell)
		if !isNumber {
			return nil, notA("a number", cell)
		}
		values[i] = x
	}
	return values, nil
}

// like returns the results as percentages, if that is what they were worked out from.
func like(cells []any, results ...float64) []any {
	_, isPercent := cells[0].(Percent)
	made := make([]any, len(results))
	for i, x := range results {
		if made[i] = x; isPercent {
			made[i] = Percent(x)
		}
	}
	return made
}
