package course

import (
	"strings"
	"testing"

	"puzzlebook/internal/protocol/verdict"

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

// shapeIn returns the shape of the answer to longest or search, in a lesson that handed out given.
func shapeIn(answer, given string) shape {
	c := &Course{Exercises: []verdict.Exercise{{Function: "longest"}, {Function: "search"}}, given: []Cell{readCell(1, given)}}
	return c.answersIn(readCell(1, answer).Decls)[0].shape
}

func TestDisguisesDoNotHideACopy(t *testing.T) {
	original := shapeIn(long, blankLongest)
	if original == (shape{}) {
		t.Fatal("the sample is too short to compare")
	}
	disguises := [][]string{
		{"best", "b", "start", "from", "end++\n", "end++ // my own idea\n\n", "], 1", "],\n1"},
		{"count++", "count += 1"}, {"count++", "count = count + 1"}, {"end := start", "var end int = start"},
		{"end-start > len(best)", "((end-start) > (len(best)))"}, {"count++", "{ count++ }"},
		{"count++", "if true { count++ } else { count-- }"},
		{"return best, count", "return best, count\nprintln(1)"}, {"count++\n\t\t\t}", "count++\n} else {}"},
	}
	for _, dead := range []string{
		"_ = 0", "_, _ = end, row", "var _ = 1", "var _ int", ";", "{}", "end = end", "end += 0", "end = end * 1", "_ = junk()",
		"spare := 5; _ = spare", "a := 1; b := a; b++; _ = b", "const k = 3", "type t int", "var n int; for range row { n++ }; _ = n",
		"if false { println(junk()) }", "if 1 > 2 { return best, 0 }", "if end > 3 {}", "for false { end++ }", "for i := 0; i < 3; i++ {}",
		"{ count := 7; _ = count }", "f := func() {}; _ = f",
	} {
		disguises = append(disguises, []string{"end := start\n", "end := start\n" + dead + "\n"})
	}
	for _, pairs := range disguises {
		disguised := strings.NewReplacer(pairs...).Replace(long)
		if disguised == long || shapeIn(disguised+"\nfunc junk() int { return 4 }", blankLongest) != original {
			t.Errorf("not seen as a copy: %q", pairs)
		}
	}
	for _, change := range [][2]string{
		{"> len", ">= len"}, {`"", 0`, `"", 1`}, {"count++", "count += 2"}, {"count++", ""}, {"count++", "count++; total++"},
		{"count++", "count++; rows[0] = row"}, {"end-start > len(best)", "end-(start > len(best))"}, {"count++", "if end > 3 { count++ }"},
	} {
		if shapeIn(strings.Replace(long, change[0], change[1], 1), blankLongest) == original {
			t.Errorf("%q for %q is seen as a copy", change[1], change[0])
		}
	}
	calls, a, b := strings.Replace(long, "count++", "count += a() + b()", 1), "\nfunc a() int { return 1 }", "\nfunc b() int { return -2 }"
	both := shapeIn(calls+a+b, blankLongest)
	if both != shapeIn(calls+b+a, blankLongest) || both == shapeIn(calls+a, blankLongest) {
		t.Error("helpers should count, and their order should not")
	}
}

func TestShortAndGivenCodeIsNotCompared(t *testing.T) {
	padded := strings.Replace(binarySearch, "return false", strings.Repeat("_ = 0\n", 30)+"return false", 1)
	if shapeIn(padded, "func search(words []string, word string) bool {}") != (shape{}) {
		t.Error("a textbook binary search is compared")
	}
	if shapeIn(long, long) != (shape{}) {
		t.Error("code that was handed out is compared")
	}
}

func TestGroups(t *testing.T) {
	worked := []Answer{{"a", shape{1}}, {"b", shape{2}}, {"short", shape{}}}
	notebooks := [][]Answer{
		worked,
		{{"a", shape{3}}, {"c", shape{5}}, {"short", shape{}}},
		{{"a", shape{3}}, {"b", shape{2}}, {"c", shape{5}}},
		{{"a", shape{4}}, {"b", shape{3}}},
	}
	want := []Group{{[]int{0}, []string{"a"}, true}, {[]int{0, 2}, []string{"b"}, true}, {[]int{1, 2}, []string{"a", "c"}, false}}
	if diff := cmp.Diff(want, groupsOf(notebooks, worked)); diff != "" {
		t.Error(diff)
	}
}
