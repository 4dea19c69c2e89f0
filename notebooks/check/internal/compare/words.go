package compare

import (
	"fmt"
	"slices"
	"strings"

	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/caseutil"
	"puzzlebook/notebooks/check/internal/literal"
	"puzzlebook/notebooks/check/lesson"
)

func allStrings(f func([]string) []string) []lesson.Case {
	var all []lesson.Case
	for _, rows := range append(smallBoards(), []string{"eye", "aba", "eye"}, MakeBoard(63), MakeBoard(1)) {
		want := AllStrings(rows)
		t := lesson.Case{
			Call: literal.Call("allStrings", theBoard), Want: counted(want), Picture: letters(rows),
			Crash: "Call wordAt only for a string that fits, and keep the direction between 0 and 7.",
			Run:   func() *lesson.Failure { return compareStrings(rows, want, f(slices.Clone(rows))) },
		}
		if !isSquare(rows) {
			t.Crash = rectangleNote
		}
		all = append(all, t)
	}
	return all
}

func counted(items []string) string {
	return fmt.Sprintf("%d in all: %s", len(items), literal.Short(items))
}

// compareStrings explains the first difference between two lists of a board's strings, in any order.
func compareStrings(rows, want, got []string) *lesson.Failure {
	if extra := caseutil.Surplus(got, want); extra != nil {
		advice, marks := explainExtra(rows, want, extra[0])
		return &lesson.Failure{Got: counted(got), Advice: advice, Picture: letters(rows, marks...)}
	}
	missing := caseutil.Surplus(want, got)
	if missing == nil {
		return nil
	}
	var runs []Run
	var marks []board.Mark
	for _, run := range placedRuns(rows) {
		if text := run.Letters(rows); slices.Contains(missing, text) {
			if runs = append(runs, run); len(marks) < 3 {
				marks = append(marks, arrow(rows, run).Bad().Label(text+" is missing"))
			}
		}
	}
	advice := fmt.Sprintf("%q is missing. %s", missing[0], explainMissing(rows, runs, got))
	return &lesson.Failure{Got: counted(got), Advice: advice, Picture: letters(rows, marks...)}
}

func explainExtra(rows, want []string, extra string) (string, []board.Mark) {
	switch {
	case len(extra) < minLength:
		return literal.Short(extra) + " is too short. Start at length 3.", nil
	case slices.Contains(want, extra):
		return literal.Short(extra) + " is there too often. " +
			"Take each square, direction and length once, and skip a length that does not fit.", nil
	case slices.Contains(AllStrings(rows), extra):
		return literal.Short(extra) + " is on the board, but not in the dictionary. search returns -1 for such a string.", nil
	}
	for run := range allRuns(rows, len(extra), len(extra)) {
		if wrapped(rows, run) == extra {
			return literal.Short(extra) + " wraps round the edge of the board. A string has to stop at the edge: ask fits first.",
				[]board.Mark{arrow(rows, run).Bad().Label(extra + " leaves the board")}
		}
	}
	return literal.Short(extra) + " is not on the board in a straight line. " +
		"Start each string afresh, and do not let it wrap round the edge.", nil
}

func explainMissing(rows []string, missing []Run, got []string) string {
	all := func(is func(Run) bool) bool {
		return !slices.ContainsFunc(missing, func(r Run) bool { return !is(r) })
	}
	var lost []string
	var lostDirection [8]bool
	for direction := range 8 {
		goes := func(r Run) bool { return r.Direction == direction }
		if slices.ContainsFunc(missing, goes) && !slices.ContainsFunc(placedRuns(rows), func(r Run) bool {
			return goes(r) && slices.Contains(got, r.Letters(rows))
		}) {
			lostDirection[direction] = true
			lost = append(lost, fmt.Sprintf("%s (direction %d)", directionName(direction), direction))
		}
	}
	switch {
	case slices.Contains(got, missing[0].Letters(rows)):
		return "It is on the board more than once, and every copy counts."
	case len(got) == 0:
		return "Your list is empty. Add each one to it, and let the length go from 3 up to the whole side of the board."
	case !isSquare(rows):
		return rectangleNote
	case lost != nil && len(lost) <= 4 && all(func(r Run) bool { return lostDirection[r.Direction] }):
		return "None of your strings runs " + strings.Join(lost, " or ") + ". The directions go from 0 to 7."
	case all(func(r Run) bool { return r.Row == missing[0].Row }):
		return fmt.Sprintf("All the missing strings start in row %d. Check where the loop over rows starts and ends.", missing[0].Row)
	case all(func(r Run) bool { return r.Column == missing[0].Column }):
		return fmt.Sprintf("All the missing strings start in column %d. "+
			"Check where the loop over columns starts and ends.", missing[0].Column)
	case all(func(r Run) bool { return r.Length > minLength }):
		return "Only long ones are missing. A string can be as long as the whole side of the board."
	}
	return "Check where each loop starts and ends: every row, every column, directions 0 to 7, and every length that fits."
}

type wordCase struct{ rows, dictionary []string }

func wordCases() []wordCase {
	small := []string{"cat", "owe", "pen"}
	cases := []wordCase{
		{small, []string{"ant", "cat", "dog"}},
		{small, []string{"cat"}},
		{small, []string{"dog"}},
		{small, []string{"cat", "cop", "owe", "pen", "ten"}},
		{[]string{"eye", "top", "top"}, []string{"eye", "pot", "top"}},
		{[]string{"stop", "xxxx", "xxxx", "xxxx"}, []string{"pot", "pots", "stop", "top"}},
	}
	for _, seed := range []int{63, 7} {
		rows := MakeBoard(seed)
		var dictionary []string
		for i, text := range AllStrings(rows) {
			if i%41 == 0 {
				dictionary = append(dictionary, text, text+"q")
			}
		}
		slices.Sort(dictionary)
		cases = append(cases, wordCase{rows, slices.Compact(dictionary)})
	}
	return cases
}

func (c wordCase) picture() board.Picture {
	var marks []board.Mark
	for _, run := range placedRuns(c.rows) {
		if text := run.Letters(c.rows); len(c.rows) < 10 && Search(c.dictionary, text) >= 0 {
			marks = append(marks, arrow(c.rows, run).Label(text))
		}
	}
	return board.Letters(c.rows, marks...)
}

func countWords(f func([]string, []string) int) []lesson.Case {
	var all []lesson.Case
	for _, c := range wordCases() {
		words := Words(c.rows, c.dictionary)
		t := caseutil.Expect(literal.Call("countWords", theBoard, c.dictionary), len(words),
			func() int { return f(slices.Clone(c.rows), slices.Clone(c.dictionary)) },
			func(got int) string {
				switch {
				case got > len(words):
					return "Count a string only if it is in the dictionary that was passed in. search returns -1 when it is not."
				case got == len(words)-1 && slices.Contains(words, c.dictionary[0]) && len(c.dictionary) == 1:
					return "The word is at index 0 of the dictionary, and 0 means found. Only -1 means not found."
				case got == len(slices.Compact(slices.Sorted(slices.Values(words)))):
					return "Every copy counts, and a word such as eye counts once in each direction."
				}
				return "Look up each string of allStrings(board) in the dictionary, and add one for each that is there."
			})
		t.Picture = c.picture
		all = append(all, t)
	}
	return all
}

func storeWords(f func([]string, []string) ([MaxWords]string, int)) []lesson.Case {
	const full = "This board has more words than the array holds. Stop storing when count reaches 200."
	crowded := wordCase{slices.Repeat([]string{"aaaaaaa"}, 7), []string{"aaa"}}
	var all []lesson.Case
	for _, c := range append(wordCases(), crowded) {
		want := Words(c.rows, c.dictionary)
		t := lesson.Case{Call: literal.Call("storeWords", theBoard, c.dictionary), Picture: c.picture}
		overflows := len(want) > MaxWords
		if overflows {
			want, t.Crash, t.Picture = want[:MaxWords], full, letters(c.rows)
		}
		t.Want = counted(want)
		t.Run = func() *lesson.Failure {
			array, count := f(slices.Clone(c.rows), slices.Clone(c.dictionary))
			switch {
			case overflows && count != len(want):
				return caseutil.Wrong("a count of "+literal.Short(count), full)
			case count < 0 || count > len(array):
				return caseutil.Wrong("a count of "+literal.Short(count), "Return how many words you stored.")
			case slices.Contains(array[:count], ""):
				return caseutil.Wrong(counted(array[:count]), "The array has a gap. "+
					"Store a word at index count, and only then add one to count.")
			case count < len(want):
				return caseutil.Wrong(counted(array[:count]),
					literal.Short(caseutil.Surplus(want, array[:count])[0])+" is missing. Store every "+
						"copy of each string for which search gives 0 or more, and count it.")
			}
			return compareStrings(c.rows, want, array[:count])
		}
		all = append(all, t)
	}
	return all
}
