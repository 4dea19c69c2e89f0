package picture_test

import (
	"fmt"
	"strings"
	"testing"

	"puzzlebook/notebooks/check/picture"
)

func ExampleSort() {
	fmt.Println(picture.Sort([]string{"top", "eye", "den"}))
	// Output:
	// At the start
	//    0    1    2
	//  top  eye  den
	//
	// Pass 1 swaps top ↔ eye, top ↔ den
	//    0    1    2
	//  eye  den [top]
	//
	// Pass 2 swaps eye ↔ den
	//    0    1    2
	// [den][eye][top]
}

func TestTheLastPictureTellsTheOutcome(t *testing.T) {
	words := []string{"ant", "bee", "cat"}
	for _, c := range []struct {
		series picture.Series
		length int
		last   string
	}{
		{picture.Search(words, "cat"), 2, "found cat"},
		{picture.Search(words, "cow"), 3, "cow is not there"},
		{picture.Search(nil, "cow"), 1, "cow is not there"},
		{picture.Sort(words), 2, "swaps nothing"},
		{picture.Sort(nil), 1, "At the start"},
		{picture.Push("XO.X", 'O'), 4, "Cell 3 keeps O. It was empty"},
		{picture.Push("XO", 'O'), 3, "its O falls off"},
		{picture.Push("", 'O'), 1, "Before"},
	} {
		if len(c.series) != c.length || !strings.Contains(c.series[c.length-1].String(), c.last) {
			t.Errorf("want %d pictures that end with %q, got\n%v", c.length, c.last, c.series)
		}
	}
}
