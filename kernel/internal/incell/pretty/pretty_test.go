package pretty

import (
	"errors"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

type node struct {
	name string
	next *node
}

type broken struct{ N int }

func (broken) String() string { panic("oops") }

func TestSprint(t *testing.T) {
	ring := &node{name: "a"}
	ring.next = ring
	loop := []any{nil}
	loop[0] = loop
	for _, c := range []struct {
		value any
		want  string
	}{
		{nil, "nil"},
		{3.5, "3.5"},
		{"bare", "bare"},
		{"", `""`},
		{[]string{"a\n"}, `[]string{"a\n"}`},
		{[][]int{{1}, nil}, "[][]int{{1}, nil}"},
		{map[int]bool{10: true, 9: false}, "map[int]bool{9: false, 10: true}"},
		{map[[2]int]int{{2, 1}: 0, {1, 2}: 0}, "map[[2]int]int{{1, 2}: 0, {2, 1}: 0}"},
		{struct{ D time.Duration }{time.Second}, "{D: 1s}"},
		{errors.New("no"), "no"},
		{(*node)(nil), "(*pretty.node)(nil)"},
		{func(int) {}, "func(int)"},
		{broken{1}, "pretty.broken{N: 1}"},
		{ring, `&pretty.node{name: "a", next: <cycle to *pretty.node>}`},
		{loop, "[]any{<cycle to []interface {}>}"},
	} {
		if got := Sprint(c.value); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestHugeValuesSayWhatIsLeftOut(t *testing.T) {
	var chain *node
	squares := map[int]int{}
	for i := range 10_000 {
		chain, squares[i] = &node{next: chain}, i*i
	}
	for want, value := range map[string]any{
		"… 999900 more":         make([]int, 1_000_000),
		"99: 9801, … 9900 more": squares,
		"{…}":                   chain,
		"€… 250002 more bytes":  strings.Repeat("€", 100_000),
		"… 980 more":            make([][1000]byte, 1000),
	} {
		got := Sprint(value)
		if !strings.Contains(strings.Join(strings.Fields(got), " "), want) || len(got) > maxText+100 || !utf8.ValidString(got) {
			t.Errorf("want %q in %d bytes that end %s", want, len(got), got[max(0, len(got)-100):])
		}
	}
}
