package pousse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"puzzlebook/puzzles/pousse/internal/engine"
)

// Search looks ahead by alpha-beta search, one move deeper at a time, until it
// reaches either limit or knows who wins. With neither limit set it thinks for
// a second.
//
// Limited by Time alone, it is this package's strongest player. Limited by
// Depth alone, it judges boards by a simpler rule, and always gives the same
// move for the same seed and game.
type Search struct {
	Depth   int           // moves to look ahead, counting both players'
	Time    time.Duration // for each move
	Seed    int           // breaks ties
	Workers int           // the most cores to use; 0 for all. A search with a Depth uses one
}

// Choose returns the best move found. When ctx's deadline passes it answers with
// what it has; when ctx is cancelled it returns ctx's error.
func (p Search) Choose(ctx context.Context, g *Game) (Move, error) {
	if err := cmp.Or(g.checkPlayable(), checkLimits(p.Depth, p.Time, p.Workers)); err != nil {
		return Move{}, err
	}
	var move Move
	if p.Depth > 0 && p.Time == 0 {
		move = p.chooseByDepth(ctx, g)
	} else {
		move = p.chooseInTime(ctx, g)
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return Move{}, ctx.Err()
	}
	return move, nil
}

func (p Search) chooseInTime(ctx context.Context, g *Game) Move {
	length := cmp.Or(p.Time, time.Second)
	task := engine.Task{Depth: p.Depth, Workers: p.Workers, Order: g.shuffledMoves(p.Seed)}
	task.Time = length - length/50 // leaves time to answer
	if p.Depth > 0 {
		task.Aim = engine.Best
	}
	return allMoves(g.Size())[think(ctx, g.forEngine(), task).Worths[0].Line[0]]
}

func checkLimits(depth int, length time.Duration, workers int) error {
	switch {
	case depth < 0 || length < 0:
		return fmt.Errorf("a search's limits cannot be negative: depth %d, time %v", depth, length)
	case workers < 0:
		return fmt.Errorf("a search cannot have %d workers: give 1 or more, or 0 for every core", workers)
	}
	return nil
}

// thinking counts the searches under way, which share the cores: a tournament plays a game on each.
var thinking atomic.Int32

// think runs a task on its share of the cores. One with a depth gets a single core, so that its answer is repeatable.
func think(ctx context.Context, g *engine.Game, task engine.Task) engine.Answer {
	share := runtime.GOMAXPROCS(0) / int(thinking.Add(1))
	defer thinking.Add(-1)
	task.Workers = min(cmp.Or(task.Workers, share), share)
	if task.Depth > 0 {
		task.Workers = 1
	}
	return g.Think(ctx, task)
}

func (g *Game) forEngine() *engine.Game {
	replayed := engine.NewGame(engine.Shipped(g.Size()))
	for _, s := range g.steps {
		replayed.Push(s.move.number(g.Size()))
	}
	return replayed
}

// number returns the move's place in allMoves.
func (m Move) number(size int) int { return int(m.Side-Left)*size + m.Index - 1 }

// shuffledMoves returns the numbers of all the moves, in an order that depends on the seed and the game.
func (g *Game) shuffledMoves(seed int) (order []int) {
	random := g.source(seed)
	for i := range 4 * g.Size() {
		order = slices.Insert(order, random.Below(i+1), i)
	}
	return order
}
