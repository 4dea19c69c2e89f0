package pousse

import (
	"math/rand/v2"
	"strings"
	"testing"

	engine "puzzlebook/puzzles/pousse"
)

// The lesson must not teach other rules than the engine plays by.
func TestPushAgreesWithTheEngine(t *testing.T) {
	random, moves := rand.New(rand.NewPCG(1, 2)), allMoves(4)
	for range 100 {
		for g := engine.NewGame(4); !g.Over(); {
			move := moves[random.IntN(len(moves))]
			rows := Push(strings.Split(g.Board(), "/"), move, rune(g.Turn().String()[0]))
			straights := len(Straights(rows, 'X')) + len(Straights(rows, 'O'))
			if err := g.Play(move); err != nil || g.Board() != strings.Join(rows, "/") || len(g.Straights()) != straights {
				t.Fatalf("%s: got %v, %v", g.Text(), rows, err)
			}
		}
	}
}
