package textfile

import (
	"slices"
	"strings"
)

// sampledRecords is how many records decide the separator.
const sampledRecords = 200

// Sample cuts the start of CSV text into trimmed cells, without the empty rows, as far as it can be read.
func Sample(text string, separator rune) (records [][]string) {
	for s := NewScanner(text, separator); len(records) < sampledRecords; {
		record, err := s.Next()
		if err != nil {
			break
		}
		if record = trimmed(record); Used(record) > 0 {
			records = append(records, record)
		}
	}
	return records
}

func trimmed(record []string) []string {
	record = slices.Clone(record)
	for i, cell := range record {
		record[i] = strings.TrimSpace(cell)
	}
	return record
}

// Separator picks the comma, semicolon, tab or bar that cuts the most records into equally many cells.
// It returns the text as a [Scanner] takes it: without Excel's first line "sep=;", or an older Mac's line ends.
func Separator(text string) (separator rune, rest string) {
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	first, _, _ := strings.Cut(text, "\n")
	hint := strings.TrimSuffix(first, "\r")
	if len(hint) == len("sep=;") && strings.EqualFold(hint[:4], "sep=") && CanSeparate(rune(hint[4])) {
		return rune(hint[4]), text[len(first):]
	}
	separator, best := ',', 0
	for _, candidate := range "\t;,|" { // a comma loses a tie, as it also stands in numbers and in prose
		width, records := Commonest(Sample(text, candidate), func(record []string) int { return len(record) })
		if width > 1 && records > best {
			separator, best = candidate, records
		}
	}
	return separator, text
}

// Commonest returns the width that most records have, the greater on a tie.
func Commonest(records [][]string, measure func([]string) int) (width, count int) {
	counts := map[int]int{}
	for _, record := range records {
		w := measure(record)
		counts[w]++
		if counts[w] > count || counts[w] == count && w > width {
			width, count = w, counts[w]
		}
	}
	return width, count
}

// Used counts a record's cells up to the last that holds anything.
func Used(record []string) int {
	n := len(record)
	for n > 0 && record[n-1] == "" {
		n--
	}
	return n
}
