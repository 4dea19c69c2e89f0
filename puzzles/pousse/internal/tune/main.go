// Tune learns the engine's weights from games that it plays against itself.
// From the root of the project,
//
//	go run ./puzzles/pousse/internal/tune > weights.txt
//	mv weights.txt puzzles/pousse/internal/engine
//
// makes the shipped weights afresh, starting from a rule of thumb, in about five minutes
// of one core. New weights change no move of a Search with a depth alone.
//
// The technique is temporal-difference learning, TD(λ). Each round plays games
// with the weights so far. A board's target is a blend of what the search
// thought of it, what it thought of the boards that followed, and who won. Logistic
// regression then moves the weights towards those targets. A search sees more
// than the weights that it uses, so each round has something to teach the next.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"puzzlebook/puzzles/pousse/internal/engine"
)

const (
	lambda      = 0.8  // the share of a target that comes from later in the game
	exploration = 0.04 // the share of moves that are random, so that bad boards are seen too
	rate        = 0.03 // of learning
	scale       = 100  // of scores to log-odds
)

// A plan says how much to learn from.
type plan struct {
	rounds int
	boards int // in each round
	depth  int // of the search for each move
}

func main() {
	var p plan
	flag.IntVar(&p.rounds, "rounds", 20, "how many times to play and learn")
	flag.IntVar(&p.boards, "boards", 50_000, "how many boards to learn from in each round")
	flag.IntVar(&p.depth, "depth", 3, "how many moves to look ahead")
	first, last := flag.Int("from", 3, "the smallest board"), flag.Int("to", 8, "the largest board")
	flag.Parse()
	if *first < 3 || *last > 20 || min(p.rounds, p.boards, p.depth) < 1 {
		log.Fatal("boards run from 3 to 20, and the other numbers must be above 0")
	}
	for size := *first; size <= *last; size++ {
		fmt.Printf("%v\n\n", p.tune(size, log.Printf))
	}
}

func (p plan) tune(size int, report func(format string, values ...any)) *engine.Weights {
	random := rand.New(rand.NewPCG(uint64(size), 1))
	weights := engine.Untuned(size)
	m := newModel(size, weights)
	for round := range p.rounds {
		var examples []example
		games := 0
		for ; len(examples) < p.boards; games++ {
			examples = append(examples, selfPlay(weights, size, p.depth, random)...)
		}
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		miss := 0.0
		for _, e := range examples {
			miss += m.learn(e)
		}
		weights = m.weights()
		report("%d×%[1]d, round %d: %d games, mean error %.3f", size, round+1, games, miss/float64(len(examples)))
	}
	return weights
}

// An example is a board, with the chance that the player to move wins.
type example struct {
	lines  []engine.Line
	chance float64
	strays bool // the move made was random, so what followed says nothing of this board
}

func selfPlay(w *engine.Weights, size, depth int, random *rand.Rand) []example {
	g, opening := engine.NewGame(w), 2+random.IntN(size)
	var examples []example
	for over := false; !over && len(examples) < 10*size*size; {
		order := random.Perm(4 * size)
		best := g.Think(context.Background(), engine.Task{Depth: depth, Order: order}).Worths[0]
		e, move := example{lines: g.AppendLines(nil), chance: chance(float64(best.Score) / scale)}, best.Line[0]
		if len(examples) < opening || random.Float64() < exploration {
			e.strays, move = true, order[0]
		}
		examples = append(examples, e)
		over = engine.Proven(g.Score(move))
		g.Push(move)
	}
	for i, e := range slices.Backward(examples[:len(examples)-1]) {
		if !e.strays {
			examples[i].chance += lambda * (1 - examples[i+1].chance - e.chance)
		}
	}
	return examples
}

func chance(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// A model takes a line's weight as the sum of three terms: for its pattern, for
// its counts of markers in that ring, and for those counts anywhere. A rare
// pattern so starts from what its commoner kin have learnt.
type model struct {
	size  int
	start *engine.Weights
	terms [][3]*term // by code
}

// A term is learnt by AdaGrad: its steps shrink as its errors add up.
type term struct{ value, squares float64 }

func newModel(size int, start *engine.Weights) *model {
	m := &model{size, start, make([][3]*term, start.Len())}
	shared := map[[4]int]*term{}
	for l := range start.Lines() {
		mirrored := engine.Line{Ring: l.Ring, Mine: bits.Reverse32(l.Mine) >> (32 - size), Theirs: bits.Reverse32(l.Theirs) >> (32 - size)}
		code, mine, theirs := start.Code(l), bits.OnesCount32(l.Mine), bits.OnesCount32(l.Theirs)
		for i, key := range [][4]int{{0, min(code, start.Code(mirrored))}, {1, mine, theirs, l.Ring}, {2, mine, theirs}} {
			if shared[key] == nil {
				shared[key] = &term{squares: 0.1}
			}
			m.terms[code][i] = shared[key]
		}
	}
	return m
}

func (m *model) logOdds(l engine.Line) float64 {
	sum := float64(m.start.Worth(l)) / scale
	for _, t := range m.terms[m.start.Code(l)] {
		sum += t.value
	}
	return sum
}

// learn takes one step towards an example, and returns how far off it was.
func (m *model) learn(e example) float64 {
	sum := 0.0
	for _, l := range e.lines {
		sum += m.logOdds(l)
	}
	miss := e.chance - chance(sum)
	for _, l := range e.lines {
		for _, t := range m.terms[m.start.Code(l)] {
			t.squares += miss * miss
			t.value += rate * miss / math.Sqrt(t.squares)
		}
	}
	return math.Abs(miss)
}

func (m *model) weights() *engine.Weights {
	return engine.NewWeights(m.size, func(l engine.Line) int { return int(math.Round(scale * m.logOdds(l))) })
}
