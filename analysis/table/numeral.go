package table

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// parseValue returns the number or the boolean that text spells, or nil.
func parseValue(text string, decimal rune) any {
	switch text {
	case "true", "TRUE", "True":
		return true
	case "false", "FALSE", "False":
		return false
	case "NaN":
		return math.NaN()
	case "+Inf", "inf":
		return math.Inf(1)
	case "-Inf", "-inf":
		return math.Inf(-1)
	}
	return parseNumber(text, decimal)
}

// parseShort is the quick way for most cells. It takes only what [exact] spells the same: a few digits with
// no idle zeros. The value and the power of ten are exact as floats, so their quotient is rounded correctly.
func parseShort(text string, withPoint bool) (value, decimals int, ok bool) {
	const exactDigits = 15
	text, negative := strings.CutPrefix(text, "-")
	if text == "" || len(text) > exactDigits || text[0] == '0' && len(text) > 1 && text[1] != '.' {
		return 0, 0, false
	}
	for i := range len(text) {
		switch digit := text[i] - '0'; {
		case digit <= 9:
			value = 10*value + int(digit)
		case text[i] == '.' && withPoint && decimals == 0 && i > 0 && i < len(text)-1:
			decimals = len(text) - 1 - i
		default:
			return 0, 0, false
		}
	}
	if decimals > 9 || decimals > 0 && value%10 == 0 || negative && value == 0 {
		return 0, 0, false
	} else if negative {
		value = -value
	}
	return value, decimals, true
}

// amount returns the number in a cell whose column has no type yet.
func amount(cell any, decimal rune) (float64, bool) {
	if text, isText := cell.(string); isText {
		if text == "" || text[0]|0x20-'a' < 26 { // a letter
			return 0, false
		}
		cell = parseLoosely(strings.TrimSpace(text), decimal)
	}
	return numeric(cell)
}

// parseLoosely also reads what accountants write, (3), $(3), 3- and $ - for nothing, and full-width digits.
func parseLoosely(text string, decimal rune) any {
	text = strings.Map(func(r rune) rune {
		if r >= '！' && r <= '９' {
			return r - '！' + '!'
		}
		return r
	}, text)
	switch bare := trimCurrency(text); {
	case bare != text && strings.TrimRight(bare, "? ") == "-":
		return 0
	case len(bare) > 2 && bare[0] == '(' && bare[len(bare)-1] == ')':
		text = "-" + strings.TrimSpace(bare[1:len(bare)-1])
	case len(bare) > 1 && bare[len(bare)-1] == '-':
		text = "-" + bare[:len(bare)-1]
	}
	return parseNumber(text, decimal)
}

// isCode reports whether text is digits that a number would not keep, such as 007 or a telephone's +441632960001.
func isCode(text string) bool {
	const shortestPhone = 8
	if rest, signed := strings.CutPrefix(text, "+"); signed {
		return len(rest) >= shortestPhone && digits(rest) == len(rest)
	}
	return len(text) > 1 && text[0] == '0' && digits(text) == len(text)
}

func allNumerals(cells []string) bool {
	return !slices.ContainsFunc(cells, func(text string) bool { return text != "" && !isNumeral(text) })
}

func isNumeral(text string) bool {
	return parseLoosely(text, '.') != nil || parseLoosely(text, ',') != nil
}

// digits returns how many digits text starts with.
func digits(text string) int {
	n := 0
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return n
}

// parseNumber reads a number as programs and spreadsheets write them: 1e3, 1,234.5, 12%, $5. Other text gives nil.
func parseNumber(text string, decimal rune) any {
	if text == "" || text[0]|0x20-'a' < 26 { // a letter
		return nil
	}
	if cell := parsePlain(text); cell != nil && (decimal == '.' || !strings.Contains(text, ".")) {
		return cell
	}
	text, isPercent := strings.CutSuffix(text, "%")
	sign, text := cutSign(strings.TrimSpace(text))
	if !isPercent {
		text = trimCurrency(text)
	}
	if sign == "" {
		sign, text = cutSign(text)
	}
	whole, fraction, hasMark := strings.Cut(text, string(decimal))
	if text = sign + ungroup(whole, decimal); hasMark {
		text += "." + fraction
	}
	if decimal == ',' && strings.Contains(ungroup(whole, decimal), ".") {
		return nil
	}
	if !isPercent {
		return parsePlain(text)
	}
	// Moving the point in the text gives 0.07 for 7%, where dividing may not.
	if share, ok := parsePlain(text + "e-2").(float64); ok {
		return Percent(share)
	}
	return nil
}

// parsePlain reads decimal digits, with a sign, a point and an exponent if need be.
func parsePlain(text string) any {
	start := 0
	if text != "" && (text[0] == '-' || text[0] == '+') {
		start = 1
	}
	end := start + digits(text[start:])
	if end == len(text) {
		if whole, err := strconv.Atoi(text); err == nil {
			return whole
		}
		if large, err := strconv.ParseUint(text, 10, 64); err == nil {
			return large
		}
		if x, _ := strconv.ParseFloat(text, 64); exact(x) == text {
			return x
		}
		return nil // a float would lose digits
	}
	if text[end] != '.' && text[end]|0x20 != 'e' || text[len(text)-1] == '.' { // "1." opens a list
		return nil
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil && !strings.Contains(text, "_") {
		return x
	}
	return nil
}

func cutSign(text string) (sign, rest string) {
	for _, minus := range []string{"-", "−"} {
		if rest, found := strings.CutPrefix(text, minus); found {
			return "-", rest
		}
	}
	return "", text
}

// currencyOf returns the currency sign in text, or 0.
func currencyOf(text string) rune {
	for _, r := range text {
		if r == '$' || r >= utf8.RuneSelf && unicode.Is(unicode.Sc, r) {
			return r
		}
	}
	return 0
}

func trimCurrency(text string) string {
	if first, size := utf8.DecodeRuneInString(text); unicode.Is(unicode.Sc, first) {
		return strings.TrimSpace(text[size:])
	}
	if last, size := utf8.DecodeLastRuneInString(text); unicode.Is(unicode.Sc, last) {
		return strings.TrimSpace(text[:len(text)-size])
	}
	return text
}

// ungroup takes out the marks between thousands, if they stand where such marks do.
func ungroup(whole string, decimal rune) string {
	// A plain space is left out here, or the list of targets "947 996" would be a number.
	marks := ",'’\u00a0\u202f"
	if decimal == ',' {
		marks = ". '’\u00a0\u202f"
	}
	lead := digits(whole)
	mark, _ := utf8.DecodeRuneInString(whole[lead:])
	if lead < 1 || lead > 3 || whole[0] == '0' || !strings.ContainsRune(marks, mark) {
		return whole
	}
	groups := strings.Split(whole, string(mark))
	for _, group := range groups[1:] {
		if len(group) != 3 || digits(group) != 3 {
			return whole
		}
	}
	return strings.Join(groups, "")
}
