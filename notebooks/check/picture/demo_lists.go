package picture

import (
	"fmt"
	"slices"

	"puzzlebook/internal/number"
	"puzzlebook/kernel/board"
	"puzzlebook/kernel/nb"
)

// maxFrames ends a demo of a large input, which nobody would watch to its end.
const maxFrames = 2000

// A demo is a film that says so when it has to stop early.
type demo struct {
	nb.Film
	frames int
}

func newDemo(title string) *demo { return &demo{Film: nb.Film{Title: title}} }

func (d *demo) full() bool { return d.frames >= maxFrames }

func (d *demo) add(picture any, format string, args ...any) {
	if d.full() {
		return
	}
	d.frames++
	caption := fmt.Sprintf(format, args...)
	if d.full() {
		caption += fmt.Sprintf(" The demo stops here, after %s: try a smaller input.", number.Of(maxFrames, "frame"))
	}
	d.Add(caption, picture)
}

// run marks the items from one index to another, or none if there are none.
func run(from, to int, ink func(board.Mark) board.Mark) board.Mark {
	if from > to {
		return board.Mark{}
	}
	return ink(board.Line(0, from, 0, to))
}

// SearchDemo is a film of a binary search for a word in a sorted list.
func SearchDemo(words []string, word string) nb.Film {
	d := newDemo(fmt.Sprintf("A binary search for %q", word))
	low, high := 0, len(words)-1
	draw := func(look board.Mark) board.Picture {
		return board.Strip(words, look, run(0, low-1, board.Mark.Faint), run(high+1, len(words)-1, board.Mark.Faint))
	}
	warning := ""
	if !slices.IsSorted(words) {
		warning = " This list is not sorted, so the search may miss it."
	}
	d.add(draw(board.Mark{}), "The word could be any of the %s.%s", number.Of(len(words), "word"), warning)
	looks := 0
	for low <= high {
		middle := (low + high) / 2
		looks++
		look := board.Square(0, middle)
		d.add(draw(look), "Look %d: the middle of %d to %d is %d, which holds %q.", looks, low, high, middle, words[middle])
		side := "after"
		switch {
		case word == words[middle]:
			d.add(draw(look.Good()), "Found at index %d, in %s.", middle, number.Of(looks, "look"))
			return d.Film
		case word < words[middle]:
			side, high = "before", middle-1
		default:
			low = middle + 1
		}
		d.add(draw(look.Bad()), "%q comes %s %q, which leaves %s.", word, side, words[middle], number.Of(high-low+1, "word"))
	}
	d.add(draw(board.Mark{}), "No words are left, so %q is not there. That took %s.", word, number.Of(looks, "look"))
	return d.Film
}

// SortDemo is a film of a bubble sort, comparison by comparison. It leaves words as they are.
func SortDemo(words []string) nb.Film {
	d := newDemo("A bubble sort")
	words = slices.Clone(words)
	settled := func(from int) board.Mark { return run(from, len(words)-1, board.Mark.Good) }
	d.add(board.Strip(words), "Each pass goes from left to right, and compares neighbours.")
	comparisons, swaps := 0, 0
	for end := len(words) - 1; end > 0 && !d.full(); end-- {
		pass, swapsBefore := len(words)-end, swaps
		for i := 0; i < end && !d.full(); i++ {
			comparisons++
			pair := board.Line(0, i, 0, i+1)
			if words[i] <= words[i+1] {
				d.add(board.Strip(words, pair, settled(end+1)), "Pass %d: %q and %q are in order.", pass, words[i], words[i+1])
				continue
			}
			d.add(board.Strip(words, pair.Bad(), settled(end+1)), "Pass %d: %q should come after %q.", pass, words[i], words[i+1])
			words[i], words[i+1] = words[i+1], words[i]
			swaps++
			d.add(board.Strip(words, pair, settled(end+1)), "Pass %d: they change places.", pass)
		}
		if swaps == swapsBefore {
			d.add(board.Strip(words, settled(0)), "Pass %d swapped nothing, so no later pass would.", pass)
			break
		}
		d.add(board.Strip(words, settled(end)), "Pass %d has carried %q to its place. The next can stop one sooner.", pass, words[end])
	}
	d.add(board.Strip(words, settled(0)), "Sorted, with %s and %s.", number.Of(comparisons, "comparison"), number.Of(swaps, "swap"))
	return d.Film
}
