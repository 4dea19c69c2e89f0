package chiffres_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzlebook/puzzles/chiffres"
)

// A plainNumber is a tile, or a step on two plain numbers.
type plainNumber struct {
	value, tiles int
	op           byte
	a, b         *plainNumber
}

// everyNumber takes every legal step in every order, as a player could, and visits what each makes.
func everyNumber(tiles []int, maxProduct int, visit func(*plainNumber)) {
	var play func(hand []*plainNumber)
	play = func(hand []*plainNumber) {
		for i := range hand {
			for j := range i {
				a, b := hand[i], hand[j]
				if a.value < b.value {
					a, b = b, a
				}
				next := slices.Concat(hand[:j], hand[j+1:i], hand[i+1:], []*plainNumber{nil})
				take := func(legal bool, value int, op byte, a, b *plainNumber) {
					if legal {
						next[len(next)-1] = &plainNumber{value, a.tiles + b.tiles, op, a, b}
						visit(next[len(next)-1])
						play(next)
					}
				}
				take(true, a.value+b.value, '+', a, b)
				take(a.value > b.value, a.value-b.value, '-', a, b)
				take(maxProduct == 0 || a.value*b.value <= maxProduct, a.value*b.value, '*', a, b)
				take(a.value%b.value == 0, a.value/b.value, '/', a, b)
				take(a.value == b.value, 1, '/', b, a)
			}
		}
	}
	var hand []*plainNumber
	for _, tile := range tiles {
		hand = append(hand, &plainNumber{value: tile, tiles: 1})
		visit(hand[len(hand)-1])
	}
	play(hand)
}

// plainFewest maps each value that the tiles can make to the fewest tiles that do.
func plainFewest(tiles []int, maxProduct int) map[int]int {
	fewest := map[int]int{}
	everyNumber(tiles, maxProduct, func(n *plainNumber) {
		if old, found := fewest[n.value]; !found || n.tiles < old {
			fewest[n.value] = n.tiles
		}
	})
	return fewest
}

// plainBest applies the solver's order of preference: nearest, fewest tiles, lowest.
func plainBest(fewest map[int]int, target int) (value, tiles int) {
	var best []int
	for value, tiles := range fewest {
		if rank := []int{max(value-target, target-value), tiles, value}; best == nil || slices.Compare(rank, best) < 0 {
			best = rank
		}
	}
	return best[2], best[1]
}

// normalForm writes a sum as its signed terms in sorted order, and a product alike.
func (n *plainNumber) normalForm() string {
	if n.a == nil {
		return fmt.Sprint(n.value)
	}
	signs := "*/"
	if n.op == '+' || n.op == '-' {
		signs = "+-"
	}
	var operands []string
	var collect func(n *plainNumber, sign int)
	collect = func(n *plainNumber, sign int) {
		if own := strings.IndexByte(signs, n.op); own >= 0 {
			collect(n.a, sign)
			collect(n.b, sign^own)
		} else {
			operands = append(operands, signs[sign:sign+1]+n.normalForm())
		}
	}
	collect(n, 0)
	slices.Sort(operands)
	return "(" + strings.Join(operands, "") + ")"
}

// randomTiles mixes standard tiles with runs of equal ones and with ones that are large enough to test the limits.
func randomTiles(random *rand.Rand, count int) []int {
	tiles := make([]int, count)
	kind := random.IntN(4)
	for i := range tiles {
		switch {
		case kind == 0:
			tiles[i] = 1 + random.IntN(4)
		case kind == 1 && i < 3:
			tiles[i] = 1 + random.IntN(chiffres.MaxTile)
		default:
			tiles[i] = chiffres.Standard.Pool[random.IntN(24)]
		}
	}
	return tiles
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func example() chiffres.Puzzle { return chiffres.NewPuzzle(179, 3, 5, 6, 6, 7, 100) }

// wantError checks that err is of one kind only, and names the cause.
func wantError(t *testing.T, err, kind error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got error %v, want one that holds %q", err, cause)
		return
	}
	for _, other := range []error{chiffres.ErrMalformed, chiffres.ErrIllegal, chiffres.ErrOffTarget} {
		if errors.Is(err, other) != errors.Is(kind, other) {
			t.Errorf("error %q should be of the kind %q only", err, kind)
		}
	}
}
