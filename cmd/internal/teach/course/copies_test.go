package course

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	blankLongest = `func longest(rows []string) (string, int) { panic("to do") }`
	long         = `func longest(rows []string) (string, int) {
	best, count := "", 0
	for _, row := range rows {
		for start := 0; start < len(row); start++ {
			end := start
			for end < len(row) && row[end] == row[start] {
				end++
			}
			if end-start > len(best) {
				best, count = row[start:end], 1
			} else if end-start == len(best) && row[start:end] != best {
				count++
			}
		}
	}
	return best, count
}`
	binarySearch = `func search(words []string, word string) bool {
	low, high := 0, len(words)-1
	for low <= high {
		middle := low + (high-low)/2
		if words[middle] == word {
			return true
		} else if words[middle] < word {
			low = middle + 1
		} else {
			high = middle - 1
		}
	}
	return false
}`
)

func TestOnlyNamesCommentsAndLayoutAreIgnored(t *testing.T) {
	original := shapeOf(long, blankLongest)
	if original == (shape{}) {
		t.Fatal("the sample is too short to compare")
	}
	disguised := strings.NewReplacer("best", "b", "start", "from", "end++\n", "end++ // my own idea\n\n", "], 1", "],\n1").Replace(long)
	if shapeOf(disguised, blankLongest) != original {
		t.Errorf("not seen as a copy:\n%s", disguised)
	}
	for _, change := range [][2]string{{"> len", ">= len"}, {`"", 0`, `"", 1`}} {
		if shapeOf(strings.Replace(long, change[0], change[1], 1), blankLongest) == original {
			t.Errorf("%q for %q is seen as a copy", change[1], change[0])
		}
	}
}

func TestShortAndGivenCodeIsNotCompared(t *testing.T) {
	if shapeOf(binarySearch, "func search(words []string, word string) bool {}") != (shape{}) {
		t.Error("a textbook binary search is compared")
	}
	if shapeOf(long, long) != (shape{}) {
		t.Error("code that was handed out is compared")
	}
}

func TestCopyNotes(t *testing.T) {
	variant := func(n int) shape {
		return shapeOf(strings.Replace(long, "], 1", fmt.Sprint("], ", n), 1), blankLongest)
	}
	worked := []Answer{{"a", variant(1)}, {"b", variant(2)}, {"short", shape{}}}
	works := []Work{
		{"ada", worked},
		{"bob", []Answer{{"a", variant(3)}, {"short", shape{}}}},
		{"cy", []Answer{{"a", variant(3)}, {"b", variant(2)}}},
		{"di", []Answer{{"a", variant(4)}, {"b", variant(3)}}},
	}
	want := [][]string{
		{"same as the worked copy but for names and comments: a, b"},
		{"same as cy but for names and comments: a"},
		{"same as bob but for names and comments: a", "same as the worked copy but for names and comments: b"},
		nil,
	}
	if diff := cmp.Diff(want, copyNotes(works, worked)); diff != "" {
		t.Error(diff)
	}
	for i := range 4 {
		works = append(works, Work{fmt.Sprint("e", i), works[1].Answers})
	}
	if got := copyNotes(works, worked)[1][0]; !strings.HasPrefix(got, "same as cy, e0, e1 and 2 others but") {
		t.Errorf("a large group is named as %q", got)
	}
}
