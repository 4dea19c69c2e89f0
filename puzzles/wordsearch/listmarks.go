package wordsearch

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

const digits = "0123456789"

func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '"' || r == '“' || r == '”' }

// unquoted drops the spaces and one pair of quotes round a text.
func unquoted(text string) string {
	text = strings.TrimSpace(text)
	for _, quotes := range [][2]string{{`"`, `"`}, {"“", "”"}} {
		inner, opens := strings.CutPrefix(text, quotes[0])
		inner, closes := strings.CutSuffix(inner, quotes[1])
		if opens && closes && !strings.Contains(inner, quotes[1]) {
			return strings.TrimSpace(inner)
		}
	}
	return text
}

// trimEntry drops padding, a bullet, a tick box, and a label such as 1. or (a).
func trimEntry(entry string) string {
	isBullet := func(r rune) bool {
		return isPadding(r) || strings.ContainsRune("-–—*+>•◦·‣▪■□☐\uf0b7", r)
	}
	if len(entry) > 0 && 'a' <= entry[0] && entry[0] <= 'z' && !strings.ContainsAny(entry, ")]*") {
		return strings.TrimRightFunc(entry, isPadding) // as nearly every line of a dictionary is
	}
	entry = strings.TrimLeftFunc(strings.TrimRightFunc(entry, isPadding), isBullet)
	for _, box := range []string{"[ ]", "[]", "[x]", "[X]"} {
		entry = strings.TrimPrefix(entry, box)
	}
	if rest := strings.TrimLeft(entry, digits); rest != entry && strings.HasPrefix(rest, ".") {
		entry = rest[1:]
	} else if label, rest, found := strings.Cut(entry, ")"); found && isLabel(label, rest) {
		entry = rest
	}
	return unwrapped(strings.TrimLeftFunc(entry, isBullet))
}

// unwrapped drops what a list in Markdown, JSON or Python puts round an entry.
func unwrapped(entry string) string {
	entry = strings.TrimFunc(entry, func(r rune) bool { return isPadding(r) || r == '*' || r == '[' || r == ']' })
	if len(entry) > 2 && entry[0] == '\'' && entry[len(entry)-1] == '\'' {
		return entry[1 : len(entry)-1]
	}
	return entry
}

// isLabel reports whether what stands before a closing bracket numbers the rest. In "(s)he" it does not.
func isLabel(label, rest string) bool {
	inner := strings.TrimPrefix(label, "(")
	if isNumber(inner) {
		return true
	}
	isRoman := inner != "" && strings.Trim(inner, "ivxIVX") == ""
	standsApart := inner == label || rest == "" || unicode.IsSpace(firstRune(rest))
	return standsApart && (isRoman || len([]rune(inner)) == 1)
}

func isNumber(text string) bool {
	return strings.ContainsAny(text, digits) && strings.Trim(text, digits+".") == ""
}

// These are compiled on first use. An initialiser would link package regexp into every cell that shows a board.
var (
	compileNumbers           sync.Once
	firstNumber, laterNumber *regexp.Regexp
)

// withBreaks puts a tab before each label of a line such as "1. otter 2. sea lion", and in place of the "and" of "a, b, and c".
func withBreaks(line string) string {
	if !strings.Contains(line, " ") {
		return line
	}
	compileNumbers.Do(func() {
		firstNumber = regexp.MustCompile(`^\s*\(?(\d+[.)]|[a-z]\))`)
		laterNumber = regexp.MustCompile(` (\(?(\d+[.)]|[a-z]\)) ?\pL)`)
	})
	if firstNumber.MatchString(line) {
		return laterNumber.ReplaceAllString(line, "\t$1")
	}
	return strings.Replace(line, ", and ", "\t", 1)
}

// roman writes a number below 40 in small letters.
func roman(n int) string {
	return strings.Repeat("x", n/10) + []string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}[n%10]
}

// dropCounting drops labels such as "a. " and "1 " where they count up from
// the start. One on its own may be part of the word, as in E. coli or 7 Up.
func (r *listReader) dropCounting() {
	for _, label := range []func(i int) string{
		func(i int) string { return strconv.Itoa(i+1) + " " },
		func(i int) string { return strconv.Itoa(i+1) + "-" },
		func(i int) string { return string(rune('a'+i)) + ". " },
		func(i int) string { return string(rune('A'+i)) + ". " },
		func(i int) string { return roman(i+1) + ". " },
		func(i int) string { return strings.ToUpper(roman(i+1)) + ". " },
	} {
		first := label(0)
		for start := range r.Entries {
			if !strings.HasPrefix(r.Entries[start].Word, first) {
				continue
			}
			run := 1
			for start+run < len(r.Entries) && strings.HasPrefix(r.Entries[start+run].Word, label(run)) {
				run++
			}
			if run == 1 && first != "a. " {
				continue
			}
			r.note("read the start of %.40q as numbering", r.Entries[start].Word)
			for i := range run {
				e := &r.Entries[start+i]
				e.Word = strings.TrimSpace(strings.TrimPrefix(e.Word, label(i)))
			}
		}
	}
}
