package table

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"puzzlebook/internal/textfile"
)

// A DateOrder says what 01/02/2024 means.
type DateOrder int

// The orders. With neither, a column's own dates decide.
const (
	DayFirst DateOrder = iota + 1
	MonthFirst
)

// ErrDateOrder comes from sorting or charting dates that do not show whether the day or the month is first.
var ErrDateOrder = errors.New("say which, with table.Reader{Dates: table.DayFirst} or {Dates: table.MonthFirst}")

// datesOf reads a column of text as dates, with the zero time where one is missing. If any cell is no date, it returns nil.
// The error says that all are dates, and that no one order fits them best.
func datesOf(rows [][]any, at int, order DateOrder) ([]time.Time, error) {
	var byDay, byMonth []time.Time
	fitsDay, fitsMonth, example, count := order != MonthFirst, order != DayFirst, "", 0
	for _, row := range rows {
		cell := cellAt(row, at)
		text, isText := cell.(string)
		var dayFirst, monthFirst time.Time
		if text = strings.TrimSpace(text); text != "" && !textfile.IsMissing(text) || !isText && cell != nil {
			if dayFirst, monthFirst = parseDate(text); dayFirst.IsZero() && monthFirst.IsZero() {
				return nil, nil
			}
			fitsDay, fitsMonth, count = fitsDay && !dayFirst.IsZero(), fitsMonth && !monthFirst.IsZero(), count+1
			if !dayFirst.Equal(monthFirst) {
				example = cmp.Or(example, text)
			}
		}
		byDay, byMonth = append(byDay, dayFirst), append(byMonth, monthFirst)
	}
	switch {
	case count == 0:
		return nil, nil
	case fitsDay && (!fitsMonth || example == ""):
		return byDay, nil
	case fitsMonth && !fitsDay:
		return byMonth, nil
	case fitsDay:
		return nil, fmt.Errorf("%q may have the day or the month first: %w", example, ErrDateOrder)
	}
	return nil, fmt.Errorf("dates such as %q have now the day first, and now the month: mend them, and %w", example, ErrDateOrder)
}

// textDates is [datesOf] for a column that has stayed text.
func (t *Table) textDates(at int) ([]time.Time, error) {
	dates, err := datesOf(t.Rows, at, 0)
	if err != nil {
		return nil, fmt.Errorf("column %q: %w", t.Columns[at], err)
	}
	return dates, nil
}

func isDate(text string) bool {
	dayFirst, monthFirst := parseDate(text)
	return !dayFirst.IsZero() || !monthFirst.IsZero()
}

// parseISO reads what [formatDate] writes, and RFC 3339.
func parseISO(text string) (date time.Time, ok bool) {
	if len(text) < len(time.DateOnly) || text[4] != '-' {
		return time.Time{}, false
	}
	layout := time.DateOnly
	if len(text) > len(layout) {
		layout += text[10:11] + time.TimeOnly
	}
	if len(text) > len(layout) && strings.ContainsAny(text[len(layout):], "Z+-") {
		date, err := time.Parse(layout+"Z07:00", text)
		_, offset := date.Zone()
		return date.In(time.FixedZone("", offset)), err == nil
	}
	date, err := time.Parse(layout, text)
	return date, err == nil
}

// formatDate writes ISO 8601, with the space that spreadsheets need in place of its T. UTC stands for no stated zone.
func formatDate(date time.Time) string {
	const withTime = time.DateTime + ".999999999"
	switch {
	case date.Location() != time.UTC:
		return date.Format(withTime + "Z07:00")
	case date.Equal(date.Truncate(24 * time.Hour)):
		return date.Format(time.DateOnly)
	}
	return date.Format(withTime)
}

var clockPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:T|,? +(?:at )?)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?[ \x{202f}]?(?:([ap])\.?m\.?)?` +
		` ?([a-z]{1,4})? ?(?:([+-])(\d\d?):?(\d\d)?)?$`)
})

// zones are the hours east of Greenwich of the names that forms put after a time.
var zones = map[string]int{
	"": 0, "Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3,
	"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
}

// cutClock takes the time of day from the end of text. One that cannot be read stays there.
func cutClock(text string) (day string, clock time.Duration, zone *time.Location) {
	if !strings.Contains(text, ":") {
		return text, 0, time.UTC
	}
	parts := clockPattern().FindStringSubmatch(text)
	if parts == nil {
		return text, 0, time.UTC
	}
	hour, minute, half := atoi(parts[1]), atoi(parts[2]), strings.ToLower(parts[4])
	seconds, _ := time.ParseDuration(cmp.Or(parts[3], "0") + "s")
	east, known := zones[strings.ToUpper(parts[5])]
	if !known || hour > 23 || half != "" && hour > 12 || minute > 59 || seconds >= time.Minute {
		return text, 0, time.UTC
	}
	if half != "" {
		hour = hour%12 + 12*strings.Count(half, "p")
	}
	if zone = time.UTC; parts[5]+parts[6] != "" {
		zone = time.FixedZone("", 3600*east+atoi(parts[6]+"60")*(60*atoi(parts[7])+atoi(parts[8])))
	}
	return text[:len(text)-len(parts[0])], time.Duration(60*hour+minute)*time.Minute + seconds, zone
}

func atoi(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// months has the names in English, French, German, Spanish, Italian, Portuguese and Dutch.
var months = [12]string{
	"january janvier januar enero gennaio janeiro januari", "february février februar febrero febbraio fevereiro februari",
	"march mars märz mrz marzo março maart mrt", "april avril abril aprile", "may mai mayo maggio maio mei",
	"june juin juni junio giugno junho", "july juillet juli julio luglio julho", "august août agosto augustus",
	"september septembre septiembre settembre setembro", "october octobre oktober octubre ottobre outubro",
	"november novembre noviembre novembro", "december décembre dezember diciembre dicembre dezembro",
}

const weekdays = " monday tuesday wednesday thursday friday saturday sunday"

// monthNamed returns the month of a name, or of three or more of its first letters, or else 0.
func monthNamed(name string) int {
	if len(name) < 3 || name == "jui" {
		return 0
	}
	return 1 + slices.IndexFunc(months[:], func(names string) bool { return strings.Contains(" "+names, " "+name) })
}

// parseDate returns what text means if the day comes first, and if the month does. A reading that is no date is the zero time.
func parseDate(text string) (dayFirst, monthFirst time.Time) {
	if date, ok := parseISO(text); ok {
		return date, date
	} else if len(text) < len("1/2/24") || len(text) > 64 || !strings.ContainsAny(text, "0123456789") {
		return time.Time{}, time.Time{}
	}
	text, clock, zone := cutClock(text)
	date := func(year string, month int, day string) time.Time {
		y := atoi(year)
		if len(year) == 2 {
			y = 1969 + (y+31)%100 // as package time does
		}
		d := time.Date(y, time.Month(month), atoi(day), 0, 0, 0, 0, zone)
		if y < 1000 || len(year) > 4 || len(day) > 2 || int(d.Month()) != month || d.Day() != atoi(day) {
			return time.Time{}
		}
		return d.Add(clock)
	}
	n, month := dateParts(text)
	switch {
	case month > 0 && len(n) == 1 && len(n[0]) == 4:
		dayFirst = date(n[0], month, "1")
	case month > 0 && len(n) == 2 && len(n[0]) == 4:
		dayFirst = date(n[0], month, n[1])
	case month > 0 && len(n) == 2:
		dayFirst = date(n[1], month, n[0])
	case month > 0 || len(n) != 3 || !isNumericDate(text, n):
	case len(n[0]) == 4:
		dayFirst = date(n[0], atoi(n[1]), n[2])
	default:
		return date(n[2], atoi(n[1]), n[0]), date(n[2], atoi(n[0]), n[1])
	}
	return dayFirst, dayFirst
}

// isNumericDate tells three numbers that are a date from a version such as 1.2.10, or a code such as 12-10-08.
func isNumericDate(text string, n []string) bool {
	text = strings.TrimSuffix(strings.ReplaceAll(text, ". ", "."), ".")
	hasYear, isPadded := len(n[0]) == 4 || len(n[2]) == 4, len(text) >= len("01.02.24")
	isJoinedBy := func(mark string) bool { return strings.HasSuffix(text, strings.Join(n, mark)) }
	if len(n[0]) == 4 && isJoinedBy(".") {
		return len(text) == len("2024.02.01")
	}
	return isJoinedBy("/") || isJoinedBy("-") && hasYear || isJoinedBy(".") && (hasYear || isPadded)
}

// dateParts returns the numbers in a date, and its month if that is named. Any other word but a weekday gives nothing.
func dateParts(text string) (numbers []string, month int) {
	isBreak := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("/-.,", r) }
	for i, part := range strings.FieldsFunc(strings.ToLower(text), isBreak) {
		n := digits(part)
		switch {
		case n > 0 && slices.Contains([]string{"", "st", "nd", "rd", "th", "er"}, part[n:]):
			numbers = append(numbers, part[:n])
		case month == 0 && monthNamed(part) > 0:
			month = monthNamed(part)
		case i == 0 && len(part) >= 3 && strings.Contains(weekdays, " "+part):
		case part != "de" && part != "of":
			return nil, 0
		}
	}
	return numbers, month
}
