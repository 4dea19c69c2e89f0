//go:build unix

package pousse

import (
	"context"
	"flag"
	"fmt"
	"syscall"
	"testing"
	"time"

	"puzzlebook/internal/testenv"
)

var moveTime = flag.Duration("move-time", 10*time.Millisecond, "the CPU time of a move in BenchmarkStrength")

// baseline is plain alpha-beta search, for as long as its context allows.
var baseline = Search{Depth: maxDepth}

// cpuTime is that of the whole process, so a player pays for its garbage too.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// A cpuClock is a context that ends by CPU time, so that a busy machine favours neither player.
type cpuClock struct {
	context.Context
	end     time.Duration
	soonest time.Time // before which the time cannot be spent: it saves system calls
}

func (c *cpuClock) Deadline() (time.Time, bool) { return c.soonest, true }

func (c *cpuClock) Err() error {
	if time.Now().Before(c.soonest) {
		return nil
	}
	left := c.end - cpuTime()
	if left <= 0 {
		return context.DeadlineExceeded
	}
	c.soonest = time.Now().Add(left)
	return nil
}

// onTheClock gives a player moveTime of CPU for each move, and adds up what it takes.
type onTheClock struct {
	player Player
	spent  time.Duration
	moves  int
}

func (p *onTheClock) Choose(ctx context.Context, g *Game) (Move, error) {
	start := cpuTime()
	move, err := p.player.Choose(&cpuClock{ctx, start + *moveTime, time.Now().Add(*moveTime)}, g)
	p.spent += cpuTime() - start
	p.moves++
	return move, err
}

func (p *onTheClock) millisecondsEach() float64 { return 1000 * p.spent.Seconds() / float64(p.moves) }

// BenchmarkStrength plays the timed player against the baseline, on one core
// each. A round is two games from one random opening, with the sides swapped:
//
//	go test ./puzzles/pousse -run '^$' -bench Strength/6x6 -benchtime 100x -cpu 1
func BenchmarkStrength(b *testing.B) {
	for _, size := range []int{4, 5, 6, 7, 8, 12} {
		b.Run(fmt.Sprintf("%dx%[1]d", size), func(b *testing.B) {
			ours, theirs := &onTheClock{player: Search{Time: time.Hour, Workers: 1}}, &onTheClock{player: baseline}
			players, wins, games := [2]Player{ours, theirs}, 0, 0
			for b.Loop() {
				for side := range 2 {
					match := Match{X: players[side], O: players[1-side], Size: size, Seed: games / 2, Opening: 4, MoveTime: time.Hour}
					result := testenv.Must(match.Play(b.Context()))
					testenv.OK(b, result.Fault)
					if result.Winner == X+Token(side) {
						wins++
					}
					games++
				}
			}
			b.ReportMetric(100*float64(wins)/float64(games), "%won")
			b.ReportMetric(float64(ours.moves+theirs.moves)/float64(games), "moves/game")
			b.ReportMetric(ours.millisecondsEach(), "our-ms/move")
			b.ReportMetric(theirs.millisecondsEach(), "their-ms/move")
		})
	}
}

// BenchmarkAgainstPerfect plays X after each first move on 4×4, where X can always win, against the solved game's defence.
func BenchmarkAgainstPerfect(b *testing.B) {
	perfect := solve(b, 4)
	for name, player := range map[string]Player{"ours": Search{Time: time.Hour, Workers: 1}, "baseline": baseline} {
		b.Run(name, func(b *testing.B) {
			players, wins, games := [2]Player{&onTheClock{player: player}, perfect}, 0, 0
			for b.Loop() {
				for _, first := range allMoves(4) {
					g := NewGame(4)
					for g.push(first); !g.Over(); {
						g.push(testenv.Must(players[g.mover()].Choose(b.Context(), g)))
					}
					if g.winner == X {
						wins++
					}
					games++
				}
			}
			b.ReportMetric(100*float64(wins)/float64(games), "%won")
		})
	}
}
