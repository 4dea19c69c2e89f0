package persist

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

// A node has one of every way in which Go values can share memory.
type node struct {
	number  int
	text    string
	array   [3]int
	numbers []int
	cell    *int
	window  *[2]int
	next    *node
	nodes   []node
	table   map[int]*node
	held    any
}

type graph struct {
	dice  *rand.Rand
	nodes []*node
}

func (g *graph) pick() *node { return g.nodes[g.dice.IntN(len(g.nodes))] }

func (g *graph) part(numbers []int) []int {
	limit := g.dice.IntN(cap(numbers) + 1)
	high := g.dice.IntN(limit + 1)
	return numbers[g.dice.IntN(high+1):high:limit]
}

// change makes one random change to a node.
func (g *graph) change(n, other *node) {
	switch g.dice.IntN(13) {
	case 0:
		n.number, n.array[g.dice.IntN(3)] = g.dice.Int(), g.dice.Int()
	case 1:
		n.text = strings.Repeat("é", g.dice.IntN(60)) + other.text[:len(other.text)/2]
	case 2:
		n.numbers = g.dice.Perm(g.dice.IntN(8))
	case 3:
		n.numbers = g.part(other.numbers)
	case 4:
		n.numbers = g.part(other.array[:])
	case 5:
		if n.cell = &other.number; len(other.numbers) > 0 {
			n.cell = &other.numbers[g.dice.IntN(len(other.numbers))]
		}
	case 6:
		if len(other.numbers) >= 2 {
			n.window = (*[2]int)(other.numbers[len(other.numbers)-2:])
		}
	case 7:
		n.next = other
	case 8:
		n.nodes = []node{*other, {}}
		g.nodes = append(g.nodes, &n.nodes[0], &n.nodes[1])
	case 9:
		n.table = map[int]*node{g.dice.IntN(3): other, 3: nil}
	case 10:
		n.table = other.table
	default:
		n.held = []any{other, *other, other.numbers, other.table, other.held, &other.text, nil}[g.dice.IntN(7)]
	}
}

// randomVariables makes the same variables for the same seed.
func randomVariables(seed uint64) map[string]any {
	g := &graph{dice: rand.New(rand.NewPCG(seed, 0)), nodes: []*node{{}, {}, {}, {}}}
	for range g.dice.IntN(60) {
		g.change(g.pick(), g.pick())
	}
	return map[string]any{"a": g.pick(), "b": new(g.pick()), "c": new(g.pick().numbers), "d": new(g.pick().held), "e": new(g.pick().table)}
}

// stamp adds a different number to every int that it can reach, once for each way to reach it. Two
// equal values are still equal after it only if the same things in them share memory.
type stamp struct {
	next int
	seen map[*node]bool
}

func (s *stamp) value(value any) {
	switch v := value.(type) {
	case *int:
		if s.next++; v != nil {
			*v += s.next * s.next
		}
	case []int:
		for i := range cap(v) {
			s.value(&v[:cap(v)][i])
		}
	case map[int]*node:
		for key := range 3 {
			s.value(v[key])
		}
		if s.next++; v != nil {
			v[-s.next] = nil
		}
	case node:
		s.value(&v)
	case *node:
		if v == nil || s.seen[v] {
			return
		}
		s.seen[v] = true
		for _, part := range []any{&v.number, v.array[:], v.numbers, v.cell, v.next, v.table, v.held} {
			s.value(part)
		}
		if v.window != nil {
			s.value(v.window[:])
		}
		for i := range v.nodes {
			s.value(&v.nodes[i])
		}
	case *string:
		*v += fmt.Sprint(s.next)
	}
}

func stampAll(variables map[string]any) {
	s := &stamp{seen: map[*node]bool{}}
	s.value(variables["a"])
	for _, name := range []string{"b", "c", "d", "e"} {
		s.value(reflect.ValueOf(variables[name]).Elem().Interface())
	}
}

func TestRandomGraphsComeBackWithTheSameSharing(t *testing.T) {
	for seed := range uint64(300) {
		original, twin := randomVariables(seed), randomVariables(seed)
		restored := carry(t, original)
		if seed%50 == 0 {
			runtime.GC() // the restored memory must hold together without help
		}
		if !reflect.DeepEqual(restored, twin) {
			t.Fatalf("seed %d: the values differ", seed)
		}
		stampAll(restored)
		if !reflect.DeepEqual(original, twin) {
			t.Fatalf("seed %d: the restored values share memory with the originals", seed)
		}
		if stampAll(twin); !reflect.DeepEqual(restored, twin) {
			t.Fatalf("seed %d: the values differ in what they share", seed)
		}
	}
}
