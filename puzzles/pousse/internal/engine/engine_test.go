package engine

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestShippedWeightsReadBackWhole(t *testing.T) {
	var text strings.Builder
	for size := 3; size <= 8; size++ {
		text.WriteString(Shipped(size).String() + "\n\n")
	}
	if text.String() != tuned {
		t.Error("weights.txt is not what the tuner writes for the sizes 3 to 8")
	}
}

func TestWeightsCannotPassForAStraight(t *testing.T) {
	for size := 3; size <= maxSize; size++ {
		w := Shipped(size)
		for l := range w.Lines() {
			if worth := w.Worth(l); 2*size*max(worth, -worth) >= straight/2 {
				t.Fatalf("size %d: %+v is worth %d", size, l, worth)
			}
		}
	}
}

// randomGame puts off the end while it can, so that the board fills and many boards are barred.
func randomGame(size, moves int, random *rand.Rand) *Game {
	g := NewGame(Shipped(size))
	for range moves {
		order := random.Perm(4 * size)
		if i := slices.IndexFunc(order, func(move int) bool { return !Proven(g.Score(move)) }); i >= 0 {
			g.Push(order[i])
		}
	}
	return g
}

func TestSumsKeptUpToDateEqualSumsFromScratch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for size := 3; size <= maxSize; size++ {
		g := randomGame(size, 3*size*size, random)
		for len(g.steps) > 1 {
			var want int32
			for _, l := range g.AppendLines(nil) {
				want += g.worth[0][g.Code(l)]
			}
			got, pushed := g.sums[g.mover()], g.last().lane
			g.Undo()
			if peeked := g.peek(pushed, g.mover()); got != want || peeked != want {
				t.Fatalf("size %d, move %d: kept %d and peeked %d, want %d", size, len(g.steps), got, peeked, want)
			}
		}
		if empty := NewGame(Shipped(size)); g.board != empty.board || g.made != empty.made {
			t.Errorf("size %d: undoing every move does not empty the board", size)
		}
	}
}

// forces reports whether the player to move can win, or else must lose, within so many moves. It uses no table.
func forces(g *Game, winning bool, moves int) bool {
	if moves == 0 {
		return false
	}
	for move := range 4 * g.size {
		score := g.Score(move)
		holds := (score > 0) == winning
		if !Proven(score) {
			g.Push(move)
			holds = forces(g, !winning, moves-1)
			g.Undo()
		}
		if holds == winning {
			return winning
		}
	}
	return !winning
}

// The player cuts lines short and shares estimates between histories, on several cores.
func TestThePlayersProofsAreTrue(t *testing.T) {
	random, proofs := rand.New(rand.NewPCG(2, 1)), 0
	for round := range 60 {
		g := randomGame(4, 4, random)
		for over := false; !over; {
			best := g.Think(t.Context(), Task{Depth: 7, Workers: 1 + round%3, Order: random.Perm(16)}).Worths[0]
			over = Proven(g.Score(best.Line[0]))
			g.Push(best.Line[0])
			if moves := Won - max(best.Score, -best.Score); moves >= 4 && moves <= 7 {
				proofs++
				if !forces(g, best.Score < 0, moves-1) {
					t.Errorf("round %d: %+v is not so", round, best)
				}
			}
		}
	}
	if proofs < 100 {
		t.Errorf("only %d proofs were long enough to check", proofs)
	}
}

// Two orders of moves can make one board and yet bar different ones, so one score cannot serve both.
func TestAScoreIsNotSharedBetweenPasts(t *testing.T) {
	g := randomGame(3, 30, rand.New(rand.NewPCG(3, 1)))
	here, elsewhere := uint32(g.last().past), uint32(g.last().past)+1
	for _, selective := range []bool{false, true} {
		s := searcher{Game: g, selective: selective}
		proof := entry{past: here, score: Won - 3, depth: 3, bounds: atLeast}
		if !s.trusts(proof, 3) {
			t.Errorf("selective %v: a proof is refused under its own past", selective)
		}
		proof.past = elsewhere
		if s.trusts(proof, 3) {
			t.Errorf("selective %v: a proof is taken under another past", selective)
		}
	}
}

func TestTableKeepsAnEntryWhole(t *testing.T) {
	shared := newTable(4)
	for _, want := range []entry{{^uint32(0), 1 - Won, MaxDepth, maxMoves - 1, atLeast | atMost}, {0, Won - 1, 2, 0, atLeast}} {
		shared.store(7, want)
		if got, found := shared.load(7); !found || got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
		if got, found := shared.load(7 + uint64(len(shared))); found {
			t.Errorf("another key finds %+v", got)
		}
	}
}

// BenchmarkProof is how the work grows to show that no win can be forced within so many moves of the start.
func BenchmarkProof(b *testing.B) {
	for _, size := range []int{4, 5} {
		for depth := 7; depth <= 21; depth += 2 {
			b.Run("size="+strconv.Itoa(size)+"/depth="+strconv.Itoa(depth), func(b *testing.B) {
				for b.Loop() {
					s := searcher{Game: NewGame(Shipped(size)), table: newTable(1 << 21), mustStop: func() bool { return false }}
					won := 0.0
					if s.search(depth, 0, MaxEstimate, MaxEstimate+1) > MaxEstimate {
						won = 1
					}
					b.ReportMetric(float64(s.nodes), "nodes")
					b.ReportMetric(won, "won")
				}
			})
		}
	}
}

// BenchmarkSecondCore reports how much less the first core must search to reach a depth when a second helps it.
// Unlike a time, that holds on a busy machine.
func BenchmarkSecondCore(b *testing.B) {
	for name, task := range map[string]Task{"play": {Aim: Play, Depth: 11}, "analysis": {Aim: Every, Depth: 7}} {
		b.Run(name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(4, 1))
			var nodes [3]int
			for b.Loop() {
				g := randomGame(6, 16, random)
				for task.Workers = 1; task.Workers <= 2; task.Workers++ {
					nodes[task.Workers] += g.Think(b.Context(), task).Nodes
				}
			}
			b.ReportMetric(float64(nodes[1])/float64(nodes[2]), "ratio")
		})
	}
}
