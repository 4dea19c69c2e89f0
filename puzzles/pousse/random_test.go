package pousse

import (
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
		games := 3000
		if size > maxBitboardSize {
			games = 30
		}
		for number := range games {
			want := plain.random(series, number)
			if got := series.Outcome(number); got != want {
				t.Fatalf("%s: got %+v, want %+v", series.Game(number).Text(), got, want)
			}
			if g, got := series.play(number); got != want {
				t.Fatalf("%s as a Game: got %+v, want %+v", g.Text(), got, want)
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

func BenchmarkRandomGames(b *testing.B) {
	series, plain := randomGames(b, 6, 1), newPlainGame(6)
	measure := func(name string, play func(number int) Outcome) {
		b.Run(name, func(b *testing.B) {
			moves := 0
			for number := 0; b.Loop(); number++ {
				moves += play(number).Moves
			}
			b.ReportMetric(float64(moves)/b.Elapsed().Seconds()/1e6, "Mmoves/s")
		})
	}
	measure("plain", func(number int) Outcome { return plain.random(series, number) })
	measure("bitboards", series.Outcome)
	measure("game", func(number int) Outcome { _, outcome := series.play(number); return outcome })
}
