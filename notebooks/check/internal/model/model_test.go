package model

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/pousse"
	"puzzlebook/puzzles/wordsearch"
)

// The lessons must not teach other rules than the engines play by.

func TestWordsAgreeWithTheEngine(t *testing.T) {
	dictionary := wordsearch.English().Words()
	for seed := range 20 {
		var want []string
		for _, placement := range wordsearch.NewBoard(seed).Solve(wordsearch.English()).Words {
			want = append(want, placement.Word)
		}
		if got := slices.Sorted(slices.Values(Words(MakeBoard(seed), dictionary))); !slices.Equal(got, want) {
			t.Errorf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

func TestReachAgreesWithTheSolver(t *testing.T) {
	tiles := []int{3, 7, 7, 50}
	fewest := Reach(tiles)
	for target := 1; target <= 500; target++ {
		s, err := chiffres.NewPuzzle(target, tiles...).Solve()
		if err != nil || Distance(Nearest(tiles, target), target) != s.Distance() || fewest[s.Value] != s.TilesUsed() {
			t.Errorf("%d: the solver gives %v, %v; the model reaches %v", target, s, err, slices.Sorted(maps.Keys(fewest)))
		}
	}
}

func TestPushAgreesWithTheEngine(t *testing.T) {
	random, moves := rand.New(rand.NewPCG(1, 2)), Moves(4)
	for range 100 {
		for g := pousse.NewGame(4); !g.Over(); {
			move := moves[random.IntN(len(moves))]
			rows := Push(strings.Split(g.Board(), "/"), move, rune(g.Turn().String()[0]))
			if err := g.Play(move); err != nil || g.Board() != strings.Join(rows, "/") || len(g.Straights()) != len(Straights(rows, 'X'))+len(Straights(rows, 'O')) {
				t.Fatalf("%s: got %v, %v", g.Text(), rows, err)
			}
		}
	}
}
