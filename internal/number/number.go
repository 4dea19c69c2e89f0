// Package number writes numbers for people.
package number

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Count writes 1234567 as "1,234,567".
func Count(n int) string { return Group(strconv.Itoa(n)) }

// Group puts commas in the whole part of a decimal number.
func Group(decimal string) string {
	start := len(decimal) - len(strings.TrimLeft(decimal, "-"))
	end := len(decimal) - len(strings.TrimLeft(decimal[start:], "0123456789"))
	for at := end - 3; at > start; at -= 3 {
		decimal = decimal[:at] + "," + decimal[at:]
	}
	return decimal
}

// Percent writes 0.912 as "91.2%". It adds decimals where one would say "none" or "all" untruly.
func Percent(fraction float64) string {
	decimals := 1
	if gap := 100 * min(math.Abs(fraction), math.Abs(1-fraction)); gap > 0 && gap < 0.1 {
		decimals = min(int(math.Ceil(-math.Log10(gap)))+1, 10)
	}
	return strconv.FormatFloat(100*fraction, 'f', decimals, 64) + "%"
}

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// Of writes "1 board" or "2,000 boards", for a noun whose plural ends in s.
func Of(n int, noun string) string { return Count(n) + " " + agree(n, noun) }

// Plain is Of with no commas, for text that scripts read too.
func Plain(n int, noun string) string { return strconv.Itoa(n) + " " + agree(n, noun) }

func agree(n int, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}

// List writes "a, b and c".
func List(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// Seconds writes a measured time to three figures, as "1.25 ns", "310 ms" or "1,800 s".
func Seconds(seconds float64) string {
	units := []string{"ns", "µs", "ms", "s"}
	amount := seconds * 1e9
	for len(units) > 1 && amount >= 999.5 {
		amount, units = amount/1000, units[1:]
	}
	decimals := 0
	for limit := 99.95; amount < limit && decimals < 2; limit /= 10 {
		decimals++
	}
	return Group(strconv.FormatFloat(amount, 'f', decimals, 64)) + " " + units[0]
}

// Apart returns how many more digits write needs, for different values to read differently.
// Values that agree in ten digits are taken as equal, since sums of the same numbers may differ there.
func Apart(values []float64, write func(x float64, more int) string) (more int) {
	const most = 15
	sorted := slices.Compact(slices.Sorted(slices.Values(values)))
	for i := 1; i < len(sorted) && more < most; i++ {
		a, b := sorted[i-1], sorted[i]
		if b-a > 1e-10*max(math.Abs(a), math.Abs(b)) && write(a, more) == write(b, more) {
			i, more = 0, more+1 // from the start: 0.149 and 0.151 differ with one decimal, and not with two
		}
	}
	return more
}
