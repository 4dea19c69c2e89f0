package pousse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"runtime"
	"strings"
	"time"
)

var (
	// ErrTooSlow marks a player that did not answer in time. It may still be running.
	ErrTooSlow = errors.New("gave no move in time")

	errNoPlayer = errors.New("there is no player")
)

// grace is how long past its deadline a player may take to answer.
const grace = 250 * time.Millisecond

// Ask returns a player's move, and leaves g as it is whatever the player does.
// A panic, an illegal move, or silence past ctx's deadline is an error.
func Ask(ctx context.Context, p Player, g *Game) (Move, error) {
	if p == nil {
		return Move{}, errNoPlayer
	}
	if err := g.checkPlayable(); err != nil {
		return Move{}, err
	}
	if BuiltIn(p) {
		return p.Choose(ctx, g)
	}
	type answer struct {
		move Move
		err  error
	}
	answers, clone := make(chan answer, 1), g.Clone()
	go func() {
		a := answer{err: errors.New("stopped without a move")} // by runtime.Goexit
		defer func() {
			if cause := recover(); cause != nil {
				a.err = fmt.Errorf("panicked%s: %v", panicPlace(), cause)
			}
			answers <- a
		}()
		a.move, a.err = p.Choose(ctx, clone)
	}()
	var a answer
	select {
	case a = <-answers:
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.Canceled) {
			return Move{}, ctx.Err()
		}
		select {
		case a = <-answers:
		case <-time.After(grace):
			return Move{}, ErrTooSlow
		}
	}
	if err := cmp.Or(a.err, a.move.check(g.Size())); err != nil {
		return Move{}, err
	}
	return a.move, nil
}

// panicPlace says where a player panicked, with no file name, as a cell has none. Call it from the deferred function.
func panicPlace() string {
	for skip := 2; ; skip++ {
		pc, _, line, ok := runtime.Caller(skip)
		if !ok {
			return ""
		}
		switch name := runtime.FuncForPC(pc).Name(); {
		case strings.HasPrefix(name, "runtime.") || strings.HasPrefix(name, "internal/"):
		case strings.Contains(name, ".func"): // a name that the compiler made up
			return fmt.Sprintf(" in a function literal at line %d", line)
		default:
			return fmt.Sprintf(" in %s at line %d", path.Base(name), line)
		}
	}
}

// BuiltIn reports whether p is one of this package's players, whose moves do
// not depend on earlier games, and which may play many games at once.
func BuiltIn(p Player) bool {
	switch p.(type) {
	case Random, Greedy, Search, *Perfect:
		return true
	}
	return false
}

// A Match is one refereed game between two players.
type Match struct {
	X, O     Player
	Size     int           // 0 for DefaultSize
	Seed     int           // varies the opening, and the choices of this package's players
	Opening  int           // random moves, none of which ends the game, made before the players take over
	MoveTime time.Duration // a slower player forfeits; 0 for five seconds
	MaxMoves int           // a longer game is left unfinished; 0 for 100 moves a square
}

// A Result is how a Match ended.
type Result struct {
	Game   *Game
	Winner Token  // Empty if the game was left unfinished
	Reason Reason // empty if the game was left unfinished
	Fault  error  // what the loser did to forfeit
}

// String draws the last board, and says who won and how.
func (r Result) String() string {
	switch {
	case r.Fault != nil:
		return fmt.Sprintf("%v%v wins by forfeit. %v: %v\n", r.Game, r.Winner, r.Winner.Opponent(), r.Fault)
	case r.Winner == Empty:
		return r.Game.String() + "The game was left unfinished.\n"
	}
	return r.Game.String()
}

// Play plays the game. A player that fails under [Ask] forfeits, which is a
// result; an error means that the Match is wrong or that ctx is done.
func (m Match) Play(ctx context.Context) (Result, error) {
	g := NewGame(cmp.Or(m.Size, DefaultSize))
	switch {
	case g.Err() != nil:
		return Result{}, g.Err()
	case m.X == nil || m.O == nil:
		return Result{}, errors.New("a match needs two players, X and O")
	case m.MoveTime < 0 || m.MaxMoves < 0:
		return Result{}, fmt.Errorf("a match's limits cannot be negative: %v a move, %d moves", m.MoveTime, m.MaxMoves)
	case m.Opening < 0 || m.Opening > 2*g.Size()-2: // no straight can be made that soon
		return Result{}, fmt.Errorf("an opening on this board has 0 to %d moves, not %d", 2*g.Size()-2, m.Opening)
	}
	g.matchSeed = uint64(newSource(uint64(m.Seed)))
	defer func() { g.matchSeed = 0 }()
	for moves, random := g.LegalMoves(), g.source(-1); len(g.steps) < m.Opening; {
		g.push(moves[random.Below(len(moves))])
		if g.Over() {
			g.undo()
		}
	}
	for !g.Over() && len(g.steps) < cmp.Or(m.MaxMoves, 100*g.Size()*g.Size()) {
		turn, cancel := context.WithTimeout(ctx, cmp.Or(m.MoveTime, 5*time.Second))
		move, fault := Ask(turn, [...]Player{m.X, m.O}[g.mover()], g)
		cancel()
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		if fault != nil {
			return Result{g, g.Turn().Opponent(), ByForfeit, fault}, nil
		}
		g.push(move)
	}
	return Result{Game: g, Winner: g.winner, Reason: g.reason}, nil
}
