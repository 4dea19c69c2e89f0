package compare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/caseutil"
	"puzzlebook/notebooks/check/internal/literal"
	"puzzlebook/notebooks/check/lesson"
)

func animals() []string {
	return strings.Fields("ant bee cat dog eel fox gnu hen ibis jay koi lynx mole newt owl pig ram")
}

func search(f func([]string, string) int) []lesson.Case {
	var all []lesson.Case
	// The empty list comes late: its failure says the least about the mistake.
	for _, size := range []int{1, 2, 3, 4, 5, 6, 7, 8, 0, 15, 16} {
		words := animals()[:size]
		sought := append(slices.Clone(words), "aardvark")
		for _, word := range words {
			sought = append(sought, word+"s")
		}
		for _, word := range sought {
			all = append(all, searchTrial(f, words, word))
		}
	}
	return append(all, searchSpeed(f))
}

func searchTrial(f func([]string, string) int, words []string, word string) lesson.Case {
	want := Search(words, word)
	t := caseutil.Expect(literal.Call("search", words, word), want,
		func() int { return f(slices.Clone(words), word) }, func(got int) string {
			switch {
			case want < 0:
				return "The word is not in the list. When no words are left to look at, return -1."
			case got < 0:
				return fmt.Sprintf("The word is at index %d, but your search gave up without looking there. Look for an off-by-one: "+
					"when low equals high, one word is still left. Check too that you keep the right half.", want)
			}
			return "Return the index at which you found the word. The first word has index 0."
		})
	t.Picture = func() board.Picture {
		if want < 0 {
			return caseutil.Strip(words)
		}
		return caseutil.Strip(words, board.Square(0, want).Good())
	}
	t.Crash = "The last word is at index len(words)-1, so look for an off-by-one in where high starts."
	t.Endless = "Each turn must leave fewer words. The middle one has been looked at, so move low or high one past it."
	return t
}

// searchSpeed takes a binary search some hundreds of steps, and a search from end to end over 100,000.
func searchSpeed(f func([]string, string) int) lesson.Case {
	const size, first = 100_000, 1_000_000
	return lesson.Case{
		Call:    "search, for 11 words of a list of 100,000",
		Want:    "each word's index, after about 17 looks",
		Steps:   size / 5,
		Endless: "Your answers are right but slow. Look at the middle word and throw away half of the list each time.",
		Run: func() *lesson.Failure {
			words := make([]string, size)
			for i := range words {
				words[i] = strconv.Itoa(first + i)
			}
			for i := 0; i < size; i += size/10 - 1 {
				if got := f(words, words[i]); got != i {
					const advice = "Keep halving until no words are left, however long the list is."
					return &lesson.Failure{Want: literal.Short(i), Got: literal.Short(got), Advice: advice}
				}
			}
			return nil
		},
	}
}

func bubbleSort(f func([]string)) []lesson.Case {
	var lists [][]string
	for size := range 5 {
		for _, letters := range caseutil.Spellings("abcd"[:size], size) {
			list := make([]string, size)
			for i := range list {
				list[i] = animals()[letters[i]-'a']
			}
			lists = append(lists, list)
		}
	}
	backwards := animals()
	slices.Reverse(backwards)
	lists = append(lists, []string{"tops", "top", "to", "tip"}, backwards, AllStrings(MakeBoard(63))[:MaxWords])

	var all []lesson.Case
	for _, list := range lists {
		want := slices.Sorted(slices.Values(list))
		all = append(all, lesson.Case{
			Call: literal.Call("bubbleSort", list), Want: literal.Short(want),
			Crash:   "The last word has no neighbour on its right, so a pass must stop one word early.",
			Endless: "Swap only when the left word is greater. Two equal words would be swapped for ever.",
			Run: func() *lesson.Failure {
				got := slices.Clone(list)
				if f(got); slices.Equal(got, want) {
					return nil
				}
				return &lesson.Failure{Got: literal.Short(got), Advice: sortAdvice(list, got),
					Picture: func() board.Picture {
						return caseutil.Change(caseutil.Strip(list), caseutil.Strip(want), caseutil.Strip(got))
					}}
			},
		})
	}
	return all
}

func sortAdvice(list, got []string) string {
	switch {
	case !caseutil.SameItems(list, got):
		return "A word was lost in a swap. Swap both at once: a, b = b, a."
	case slices.Equal(list, got):
		return "Nothing moved. Swap inside words itself, and see that a pass reaches both the first pair and the last."
	case slices.IsSortedFunc(got, func(a, b string) int { return strings.Compare(b, a) }):
		return "That is the opposite order. Swap when the left word is the greater."
	}
	return "Some words moved, but not far enough. One pass is sure to place only one word, so make more passes."
}

func markFound(f func([]string, []bool, string) bool) []lesson.Case {
	return guessing("markFound", f, MarkFound,
		"A word is news only once: return false if its flag is set already, even if the list holds another copy.")
}

func markNextCopy(f func([]string, []bool, string) bool) []lesson.Case {
	return guessing("markNextCopy", f, MarkNextCopy,
		"Each call sets the flag of one more copy. The copies lie side by side, and a binary search may land on any of them.")
}

// guessing tries series of guesses from no flags set, so that it need not say which copy of a word gets the flag.
func guessing(name string, f, right func([]string, []bool, string) bool, repeated string) []lesson.Case {
	var all []lesson.Case
	for _, list := range []string{"den", "den eye", "den eye top", "eye eye", "den eye eye top", "eye eye eye top top"} {
		words := strings.Fields(list)
		for _, word := range append(slices.Compact(slices.Clone(words)), "cat") {
			for times := 1; times <= 4; times++ {
				wantFlags, want := repeat(right, words, word, times)
				t := lesson.Case{Call: literal.Call(name, words, literal.Name("found"), word), Want: withFlags(want, wantFlags),
					Crash: "search returns -1 for a word that is not in the list, and -1 is not an index."}
				advice := "Set the flag at the word's own index, and return true. " +
					"For a word that is not in the list, set nothing and return false."
				if times > 1 {
					t.Call, advice = fmt.Sprintf("%s, %d times in a row", t.Call, times), repeated
				}
				t.Run = func() *lesson.Failure {
					flags, got := repeat(f, words, word, times)
					if got == want && ListWords(words, flags, true) == ListWords(words, wantFlags, true) {
						return nil
					}
					return &lesson.Failure{Got: withFlags(got, flags), Advice: advice, Picture: func() board.Picture {
						return caseutil.Change(caseutil.Strip(words), caseutil.Flagged(words, wantFlags), caseutil.Flagged(words, flags))
					}}
				}
				all = append(all, t)
			}
		}
	}
	return all
}

func repeat(mark func([]string, []bool, string) bool, words []string, word string, times int) (found []bool, last bool) {
	found = make([]bool, len(words))
	for range times {
		last = mark(slices.Clone(words), found, word)
	}
	return found, last
}

func withFlags(result any, found []bool) string {
	return literal.Short(result) + ", with found = " + literal.Short(found)
}

func listWords(f func([]string, []bool, bool) string) []lesson.Case {
	var all []lesson.Case
	for size := range 5 {
		words := []string{"den", "eye", "eye", "top"}[:size]
		for _, found := range caseutil.FlagSets(size) {
			for _, wanted := range []bool{true, false} {
				all = append(all, caseutil.Expect(literal.Call("listWords", words, found, wanted), ListWords(words, found, wanted),
					func() string { return caseutil.Squeeze(f(slices.Clone(words), slices.Clone(found), wanted)) },
					func(string) string {
						return "Take words[i] whenever found[i] equals wanted, copies included, and put a space between words."
					}))
			}
		}
	}
	return all
}
