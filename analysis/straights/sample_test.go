package straights

import (
	"context"
	"encoding/csv"
	"errors"
	"math"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/pousse"
)

func TestRandomPlayMatchesTheReference(t *testing.T) {
	rows := testenv.Must(csv.NewReader(strings.NewReader(string(testenv.Must(os.ReadFile("testdata/pousse-random-play.csv"))))).ReadAll())
	samples := testenv.Must(BySize(sweep.Range{First: 3, Last: 6}, 200_000, 1))
	for i, s := range samples {
		want := present.Map(rows[i+1], func(cell string) float64 { return testenv.Must(strconv.ParseFloat(cell, 64)) })
		near := func(column int, got, deviation float64) {
			// Both figures are samples. Four standard errors of their difference is ample.
			if math.Abs(got-want[column]) > 4*deviation*math.Sqrt(1/want[1]+1/float64(s.Games)) {
				t.Errorf("size %d, %s: got %v, want about %v", s.Size, rows[0][column], got, want[column])
			}
		}
		for column, rate := range map[int]sweep.Rate{2: s.XWins, 3: s.Repetitions, 4: s.OwnGoals, 7: s.Edge} {
			near(column, rate.Value(), math.Sqrt(want[column]*(1-want[column])))
		}
		near(5, s.Lengths.Summary().Mean, want[6])
		near(6, s.Lengths.Summary().StdDev, want[6])
	}
}

// plainSample counts whole games, one question at a time.
func plainSample(size, games, seed int) Sample {
	s := Sample{Size: size, Games: games, Seed: seed, Rows: make([]sweep.Rate, size), Columns: make([]sweep.Rate, size)}
	for range size {
		s.Squares = append(s.Squares, make([]sweep.Rate, size))
	}
	s.Openings = present.Map(pousse.NewGame(size).LegalMoves(), func(m pousse.Move) Opening { return Opening{Move: m} })
	series, endings := testenv.Must(pousse.NewRandomGames(size, seed)), map[int]Ending{}
	for number := range games {
		g := series.Game(number)
		moves, repeated := g.Moves(), g.Reason() == pousse.ByRepetition
		ownGoal := !repeated && g.Winner() == g.Turn()
		s.XWins.Add(g.Winner() == pousse.X)
		s.Repetitions.Add(repeated)
		s.OwnGoals.Add(ownGoal)
		s.Ties.Add(wasTied(g))
		s.Lengths.Add(len(moves))
		s.Openings[slices.IndexFunc(s.Openings, func(o Opening) bool { return o.Move == moves[0] })].XWins.Add(g.Winner() == pousse.X)

		ending := endings[len(moves)]
		ending.Move = len(moves)
		switch {
		case repeated:
			ending.Repetitions++
		case ownGoal:
			ending.OwnGoals++
		default:
			ending.Straights++
		}
		winning := slices.DeleteFunc(g.Straights(), func(line pousse.Straight) bool { return repeated || line.Token != g.Winner() })
		for _, line := range winning {
			s.Horizontal.Add(!line.Vertical)
			s.Edge.Add(line.Index == 1 || line.Index == size)
			ending.Edge.Add(line.Index == 1 || line.Index == size)
		}
		endings[len(moves)] = ending
		for i := range size {
			s.Rows[i].Add(slices.Contains(winning, pousse.Straight{Token: g.Winner(), Index: i + 1}))
			s.Columns[i].Add(slices.Contains(winning, pousse.Straight{Token: g.Winner(), Index: i + 1, Vertical: true}))
			for j := range size {
				s.Squares[i][j].Add(slices.ContainsFunc(winning, func(line pousse.Straight) bool { return line.Contains(i, j) }))
			}
		}
	}
	s.Endings = present.Map(s.Lengths.Values(), func(move int) Ending { return endings[move] })
	return s
}

func wasTied(whole *pousse.Game) bool {
	g := whole.Clone()
	for g.Undo() == nil {
		if len(g.Straights()) > 0 {
			return true
		}
	}
	return false
}

func TestSampleEqualsAPlainCount(t *testing.T) {
	for size, games := range map[int]int{3: 2000, 4: 1000, 9: 100, 20: 5} {
		if diff := cmp.Diff(plainSample(size, games, 7), testenv.Must(Random(size, games, 7))); diff != "" {
			t.Errorf("size %d (-plain +got):\n%s", size, diff)
		}
	}
}

func TestSampleDependsOnTheSeedAndNotTheWorkers(t *testing.T) {
	one := testenv.Must(Random(5, 5000, 1, sweep.Workers(1)))
	if !reflect.DeepEqual(one, testenv.Must(Random(5, 5000, 1, sweep.Workers(7)))) {
		t.Error("the workers changed the sample")
	}
	if reflect.DeepEqual(one.Rows, testenv.Must(Random(5, 5000, 2)).Rows) {
		t.Error("the seed changed nothing")
	}
}

func TestBadSamplesAreRefused(t *testing.T) {
	for cause, c := range map[string][3]int{
		"size 2 is outside the limits, 3 to 20": {2, 4, 1},
		"size 21 is outside":                    {3, 21, math.MaxInt},
		"at least one game":                     {3, 4, 0},
		"run backwards":                         {5, 4, 1},
	} {
		if _, err := BySize(sweep.Range{First: c[0], Last: c[1]}, c[2], 1); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}

func TestAnInterruptStopsEveryStudy(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	stop := sweep.Context(ctx)
	_, random := Random(20, math.MaxInt, 1, stop)
	_, solve := Solve(4, stop)
	_, tournament := Tournament{Players: Players{"a": pousse.Search{}, "b": pousse.Search{}}}.Play(stop)
	for i, err := range []error{random, solve, tournament} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("study %d: got %v", i, err)
		}
	}
}

func BenchmarkRandom(b *testing.B) {
	for _, games := range []int{100_000, 1_000_000} {
		b.Run("games="+strconv.Itoa(games), func(b *testing.B) {
			for b.Loop() {
				testenv.Must(Random(6, games, 1, sweep.Workers(1)))
			}
		})
	}
}
