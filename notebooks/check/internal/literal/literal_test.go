package literal

import (
	"errors"
	"io"
	"math"
	"reflect"
	"testing"
)

type node struct {
	items map[string][]int
	next  *node
}

func ring() *node {
	first := &node{items: map[string][]int{"b": {1}, "a": nil}}
	first.next = &node{next: first}
	return first
}

func TestWhole(t *testing.T) {
	tenth := 0.1
	for want, values := range map[string][]any{
		`[]`:                   {[]int(nil), []string{}},
		`0.3`:                  {tenth + 0.2, 0.3, float32(0.3)},
		`0`:                    {tenth + 0.2 - 0.3, uint8(0), int32(0)},
		`an error`:             {io.EOF, errors.New("other")},
		`nil`:                  {nil, (*node)(nil)},
		`["a b" 'x' true nil]`: {[]any{"a b", 'x', true, nil}},
		`&{items:map["a":[] "b":[1]] next:&{items:map[] next:(back 2)}}`: {ring()},
	} {
		for _, value := range values {
			if got := (Style{}).Whole(value); got != want {
				t.Errorf("%#v is written %s, want %s", value, got, want)
			}
		}
	}
	if got := (Style{AnyOrder: true}).Whole([][]int{{2, 1}, {1, 9}}); got != "[[1 9] [2 1]]" {
		t.Errorf("in any order, only the outer list is sorted, but got %s", got)
	}
	if got := Short(make([]bool, 18), Name("board")); got[len(got)-26:] != "e false … 2 more], board" {
		t.Errorf("got %s", got)
	}
}

func TestFloatsOnEitherSideOfARoundingAgree(t *testing.T) {
	const tie = 1.045678375
	below, above := math.Nextafter(tie, 0), math.Nextafter(tie, 2)
	want := Style{}.Whole([]float64{below, -above})
	for _, c := range []struct {
		got    []float64
		agrees bool
	}{
		{[]float64{above, -below}, true},
		{[]float64{1.04567838, -above}, false},
		{[]float64{-above, below}, false},
	} {
		if got := (Style{Expected: want}).Whole(c.got); (got == want) != c.agrees {
			t.Errorf("%v is written %s, beside %s", c.got, got, want)
		}
	}
}

func TestACopySharesNothing(t *testing.T) {
	original := ring()
	want := Style{}.Whole(original)
	copied := Copy([]reflect.Value{reflect.ValueOf(original), reflect.ValueOf([]any{original.next})})
	first, second := copied[0].Interface().(*node), copied[1].Interface().([]any)[0]
	if got := (Style{}).Whole(first); got != want || second != first.next || first.next.next != first {
		t.Errorf("the copy is %s, and the second argument is %p beside %p", got, second, first.next)
	}
	first.items["b"][0], first.items["c"], first.next.next = 5, nil, nil
	if got := (Style{}).Whole(original); got != want {
		t.Errorf("the original became %s", got)
	}
}
