package trials

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/model"
)

func animals() []string {
	return strings.Fields("ant bee cat dog eel fox gnu hen ibis jay koi lynx mole newt owl pig ram")
}

func search(f func([]string, string) int) []Trial {
	var all []Trial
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

func searchTrial(f func([]string, string) int, words []string, word string) Trial {
	want := model.Search(words, word)
	t := expect(call("search", words, word), want, func() int { return f(slices.Clone(words), word) }, func(got int) string {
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
			return strip(words)
		}
		return strip(words, board.Square(0, want).Good())
	}
	t.Crash = "The last word is at index len(words)-1, so look for an off-by-one in where high starts."
	t.Endless = "Each turn must leave fewer words. The middle one has been looked at, so move low or high one past it."
	return t
}

// searchSpeed takes a binary search milliseconds, and a search from end to end several seconds.
func searchSpeed(f func([]string, string) int) Trial {
	const size, first = 100_000, 1_000_000
	return Trial{
		Call:    "search, for each word of a list of 100,000",
		Want:    "each word's index, after about 17 looks",
		Endless: "Your answers are right but slow. Look at the middle word and throw away half of the list each time.",
		Run: func() *Failure {
			words := make([]string, size)
			for i := range words {
				words[i] = strconv.Itoa(first + i)
			}
			for i, word := range words {
				if got := f(words, word); got != i {
					return &Failure{Want: literal(i), Got: literal(got), Advice: "Keep halving until no words are left, however long the list is."}
				}
			}
			return nil
		},
	}
}

func bubbleSort(f func([]string)) []Trial {
	var lists [][]string
	for size := range 5 {
		for _, letters := range spellings("abcd"[:size], size) {
			list := make([]string, size)
			for i := range list {
				list[i] = animals()[letters[i]-'a']
			}
			lists = append(lists, list)
		}
	}
	backwards := animals()
	slices.Reverse(backwards)
	lists = append(lists, []string{"tops", "top", "to", "tip"}, backwards, model.AllStrings(model.MakeBoard(63))[:model.MaxWords])

	var all []Trial
	for _, list := range lists {
		want := slices.Sorted(slices.Values(list))
		all = append(all, Trial{
			Call: call("bubbleSort", list), Want: literal(want),
			Crash:   "The last word has no neighbour on its right, so a pass must stop one word early.",
			Endless: "Swap only when the left word is greater. Two equal words would be swapped for ever.",
			Run: func() *Failure {
				got := slices.Clone(list)
				if f(got); slices.Equal(got, want) {
					return nil
				}
				return &Failure{Got: literal(got), Advice: sortAdvice(list, got),
					Picture: func() board.Picture { return change(strip(list), strip(want), strip(got)) }}
			},
		})
	}
	return all
}

func sortAdvice(list, got []string) string {
	switch {
	case !sameItems(list, got):
		return "A word was lost in a swap. Swap both at once: a, b = b, a."
	case slices.Equal(list, got):
		return "Nothing moved. Swap inside words itself, and see that a pass reaches both the first pair and the last."
	case slices.IsSortedFunc(got, func(a, b string) int { return strings.Compare(b, a) }):
		return "That is the opposite order. Swap when the left word is the greater."
	}
	return "Some words moved, but not far enough. One pass is sure to place only one word, so make more passes."
}

func markFound(f func([]string, []bool, string) bool) []Trial {
	return guessing("markFound", f, model.MarkFound,
		"A word is news only once: return false if its flag is set already, even if the list holds another copy.")
}

func markNextCopy(f func([]string, []bool, string) bool) []Trial {
	return guessing("markNextCopy", f, model.MarkNextCopy,
		"Each call sets the flag of one more copy. The copies lie side by side, and a binary search may land on any of them.")
}

// guessing tries series of guesses from no flags set, so that it need not say which copy of a word gets the flag.
func guessing(name string, f, right func([]string, []bool, string) bool, repeated string) []Trial {
	var all []Trial
	for _, list := range []string{"den", "den eye", "den eye top", "eye eye", "den eye eye top", "eye eye eye top top"} {
		words := strings.Fields(list)
		for _, word := range append(slices.Compact(slices.Clone(words)), "cat") {
			for times := 1; times <= 4; times++ {
				wantFlags, want := repeat(right, words, word, times)
				t := Trial{Call: call(name, words, variable("found"), word), Want: withFlags(want, wantFlags),
					Crash: "search returns -1 for a word that is not in the list, and -1 is not an index."}
				advice := "Set the flag at the word's own index, and return true. For a word that is not in the list, set nothing and return false."
				if times > 1 {
					t.Call, advice = fmt.Sprintf("%s, %d times in a row", t.Call, times), repeated
				}
				t.Run = func() *Failure {
					flags, got := repeat(f, words, word, times)
					if got == want && model.ListWords(words, flags, true) == model.ListWords(words, wantFlags, true) {
						return nil
					}
					return &Failure{Got: withFlags(got, flags), Advice: advice, Picture: func() board.Picture {
						return change(strip(words), flagged(words, wantFlags), flagged(words, flags))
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
	return literal(result) + ", with found = " + literal(found)
}

func listWords(f func([]string, []bool, bool) string) []Trial {
	var all []Trial
	for size := range 5 {
		words := []string{"den", "eye", "eye", "top"}[:size]
		for _, found := range flagSets(size) {
			for _, wanted := range []bool{true, false} {
				all = append(all, expect(call("listWords", words, found, wanted), model.ListWords(words, found, wanted),
					func() string { return squeeze(f(slices.Clone(words), slices.Clone(found), wanted)) },
					func(string) string {
						return "Take words[i] whenever found[i] equals wanted, copies included, and put a space between words."
					}))
			}
		}
	}
	return all
}

// squeeze forgives spacing that a reader would not see.
func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }
