package wordsearch

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// A pair is a line in two parts: a word and its clue, or a heading and its words.
type pair struct {
	head, tail string
	byColon    bool
}

// cutPair parts a line at a colon, at a dash or an equals sign between spaces, or before closing words in brackets.
func cutPair(line string) (p pair, found bool) {
	if !strings.ContainsAny(line, ":： ") {
		return pair{}, false
	}
	line = trimLeftOfPair(line)
	at, mark := len(line), ""
	for _, candidate := range []string{":", "：", " - ", " – ", "—", " = ", " ("} {
		i := strings.Index(line, candidate)
		if i > 0 && i < at && (candidate != " (" || strings.Index(line, ")") == len(line)-1) {
			at, mark = i, candidate
		}
	}
	p = pair{trimEntry(line[:at]), strings.TrimSpace(line[at+len(mark):]), mark == ":" || mark == "："}
	if mark == " (" {
		p.tail = strings.TrimSuffix(p.tail, ")")
	}
	isTime := mark == ":" && isNumber(p.head) && isNumber(p.tail)
	return p, p.head != "" && p.tail != "" && !isTime && !strings.ContainsFunc(p.head, partsEntries)
}

// trimLeftOfPair drops the quotes of a spreadsheet's cell, and numbering that would pass for the first part, as in "1 - otter".
func trimLeftOfPair(line string) string {
	line = unquoted(line)
	rest := strings.TrimLeft(line, digits)
	for _, mark := range []string{": ", " - ", " – "} {
		if after, found := strings.CutPrefix(rest, mark); found && rest != line && strings.ContainsAny(after, ":-–") {
			return after
		}
	}
	return line
}

// splitPairs yields the parts of a line that holds several pairs, as "Fish: pike, carp; Birds: heron" does.
func splitPairs(line string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, lastBreak, quoted := 0, -1, false
		for at, r := range line {
			switch {
			case r == '"' || r == '“' || r == '”':
				quoted = !quoted
			case quoted:
			case r == ',' || r == ';' || r == '\t':
				lastBreak = at
			case r == ':' && lastBreak > start:
				if !yield(line[start:lastBreak]) {
					return
				}
				start = lastBreak + 1
			}
		}
		yield(line[start:])
	}
}

// startsSentence reports whether text opens as a definition does, and as a word to hide seldom does.
func startsSentence(text string) bool {
	const openers = " a an the to it its is are has this they you something someone which who that " +
		"un une le la les el los las una ein eine der die das een het um uma "
	first, _, hasMore := strings.Cut(strings.TrimFunc(text, isPadding), " ")
	return hasMore && (first == "A" || strings.Contains(openers, " "+first+" "))
}

func isSentence(text string) bool {
	spaces := strings.Count(strings.TrimSpace(text), " ")
	return spaces >= 5 || spaces >= 2 && startsSentence(text)
}

func (p pair) items() []string { return strings.FieldsFunc(p.tail, partsEntries) }

// surelyClue reports whether the tail cannot well be a list of words.
func (p pair) surelyClue() bool {
	return unquoted(p.tail) != p.tail || strings.HasSuffix(p.tail, "?") || slices.ContainsFunc(p.items(), startsSentence) ||
		!p.byColon && len(p.items()) == 1
}

// shortItems returns how many items the tail has, if each is short enough to hide, or else 0.
func (p pair) shortItems() int {
	if p.surelyClue() || slices.ContainsFunc(p.items(), func(item string) bool { return len(strings.Fields(item)) > 3 }) {
		return 0
	}
	return len(p.items())
}

// mostPairsAreHeaded reports whether at least half of the pairs look like a heading and several words.
func (r *listReader) mostPairsAreHeaded() bool {
	if !strings.ContainsAny(r.text, ":： ") {
		return false
	}
	headed, others := 0, 0
	for _, line := range r.lines() {
		for part := range splitPairs(line) {
			switch p, found := cutPair(part); {
			case found && p.shortItems() > 1:
				headed++
			case found:
				others++
			}
		}
	}
	return headed > 0 && headed >= others
}

// readPair adds what a pair holds. One that could be either kind is read as most of the list's are.
func (r *listReader) readPair(line int, p pair, headed bool) (isClue bool) {
	items := p.shortItems()
	namesGroup := unicode.IsUpper(firstRune(p.head)) && strings.HasSuffix(p.head, "s")
	switch {
	case len(r.Entries) == 0 && columnKind(p.head) == wordColumn && columnKind(p.tail) == clueColumn:
		return false
	case isNumber(p.head) && len(p.head) <= 3 && !startsSentence(p.tail): // numbering, as in "1 - otter"
		r.addWords(line, p.tail)
		return false
	case items > 0 && headed, items > 1 && namesGroup:
		r.note("line %d: read %.40q as a heading, and the rest as words; put a clue in quotes", line, p.head)
		r.addWords(line, p.tail)
		return false
	case len(p.items()) > 1 && unquoted(p.tail) == p.tail && !startsSentence(p.tail), items == 1 && namesGroup:
		r.note("line %d: read %.40q as the clue of %.40q; put a heading on a line of its own", line, p.tail, p.head)
	}
	r.add(line, p.head, p.tail)
	return true
}
