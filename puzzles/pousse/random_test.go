package pousse

import (
	"fmt"
	"math"
	"testing"
)

func randomGames(t testing.TB, size, seed int) *RandomGames {
	t.Helper()
	series, err := NewRandomGames(size, seed)
	if err != nil {
		t.Fatal(err)
	}
	return series
}

func TestRandomGamesEqualThePlainArray(t *testing.T) {
	for size := MinSize; size <= MaxSize; size++ {
		series, plain := randomGames(t, size, 7), newPlainGame(size)
		series.clock = math.MaxUint32 - 1000 // it must survive wrapping round
		games := 2000
		if size > maxBitboardSize {
			games = 30
		}
		for number := range games {
			want := plain.random(series, number)
			if got := series.Outcome(number); got != want {
				t.Fatalf("%s: got %+v, want %+v", series.Game(number).Text(), got, want)
			}
			if got := series.playOnLines(number); got != want {
				t.Fatalf("%s on lines: got %+v, want %+v", series.Game(number).Text(), got, want)
			}
			if g := series.Game(number); len(g.steps) != want.Moves || g.winner != want.Winner || g.reason != want.Reason {
				t.Fatalf("%s: %s Want %+v", g.Text(), g.Status(), want)
			}
		}
	}
}

func TestRandomGamesDoNotAllocate(t *testing.T) {
	series, number := randomGames(t, 6, 1), 0
	if n := testing.AllocsPerRun(1000, func() { series.Outcome(number); number++ }); n != 0 {
		t.Errorf("%v allocations a game", n)
	}
}

// A board of 19×19 has ten times the squares of 6×6.
func BenchmarkRandomGames(b *testing.B) {
	for _, size := range []int{6, 19} {
		series, plain := randomGames(b, size, 1), newPlainGame(size)
		measure := func(name string, play func(number int) Outcome) {
			b.Run(fmt.Sprintf("size=%d/%s", size, name), func(b *testing.B) {
				moves := 0
				for number := 0; b.Loop(); number++ {
					moves += play(number).Moves
				}
				b.ReportMetric(float64(moves)/b.Elapsed().Seconds()/1e6, "Mmoves/s")
			})
		}
		measure("plain", func(number int) Outcome { return plain.random(series, number) })
		measure("fast", series.Outcome)
	}
}
