package pousse

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/pousse/internal/engine"
)

// plainEstimate adds up the weights from scratch, for the player who has just moved.
func plainEstimate(g *Game) Score {
	sum, size := 0, g.Size()
	for i, l := range g.board.lines[:2*size] {
		sum += engine.Shipped(size).Worth(engine.Line{Ring: min(i%size, size-1-i%size), Mine: l[g.mover()], Theirs: l[1-g.mover()]})
	}
	return Score(-sum)
}

// plainScore is the worth of a move by the rules of an ordinary Game, with no table and nothing kept up to date.
// It is exact between low and high.
func plainScore(g *Game, move Move, depth, ply int, low, high Score) Score {
	mover := g.Turn()
	g.push(move)
	defer g.undo()
	switch {
	case g.winner == mover:
		return Score(engine.Won - ply)
	case g.Over():
		return Score(ply - engine.Won)
	case depth == 1:
		return plainEstimate(g)
	}
	for _, reply := range g.LegalMoves() {
		high = min(high, -plainScore(g, reply, depth-1, ply+1, -high, -low))
		if high <= low {
			break
		}
	}
	return high
}

func plainScores(g *Game, depth int) map[Move]Score {
	scores := map[Move]Score{}
	for _, move := range g.LegalMoves() {
		scores[move] = plainScore(g, move, depth, 1, -engine.Won, engine.Won)
	}
	return scores
}

// longGame plays at random, but puts off the end while it can. So the board fills, and many boards are barred.
func longGame(size, moves, seed int) *Game {
	g := NewGame(size)
	for range moves {
		for _, move := range g.shuffledMoves(seed) {
			g.push(allMoves(size)[move])
			if !g.Over() {
				break
			}
			g.undo()
		}
	}
	return g
}

// closeGame is a game between two careful players, some moves before its end.
func closeGame(t *testing.T, size, before, seed int) *Game {
	t.Helper()
	g := play(t, Match{X: Search{Depth: 3}, O: Search{Depth: 3}, Size: size, Seed: seed, Opening: 2}).Game
	return g.After(len(g.steps) - before)
}

// checkLine plays out a line, which must lead to what its score says.
func checkLine(t *testing.T, g *Game, w Worth) {
	t.Helper()
	end := g.Clone()
	testenv.OK(t, end.Play(spaced(w.Line)))
	got := plainEstimate(end)
	if end.Over() {
		got = Score(engine.Won - len(w.Line))
	}
	if end.Winner() == g.Turn().Opponent() || !end.Over() && end.Turn() == g.Turn() {
		got = -got
	}
	if got != w.Score || w.Line[0] != w.Move {
		t.Errorf("%s: %v scores %d, but its line %v leads to %d", g.Text(), w.Move, w.Score, w.Line, got)
	}
}

func TestAnalysisEqualsAPlainSearch(t *testing.T) {
	cases := []struct{ size, depth, games int }{{3, 1, 30}, {3, 6, 40}, {3, 7, 12}, {4, 5, 24}, {6, 3, 6}, {7, 3, 2}, {20, 2, 2}}
	for _, c := range cases {
		for seed := range c.games {
			g := longGame(c.size, c.size*c.size*(1+seed%6)/2, seed)
			if c.size < 5 && seed%2 == 1 {
				g = closeGame(t, c.size, 1+seed%8, seed)
			}
			checkAnalysis(t, g, c.depth)
		}
	}
}

// Here one board arises by two ways that bar different boards. A table that ignores that gets a score wrong.
func TestAnalysisRespectsTheRepetitionRule(t *testing.T) {
	checkAnalysis(t, parse(t, "4x4 R2 T3 R2 T3 R2 T2"), 7)
	checkAnalysis(t, parse(t, "4x4 T4 B4 T3 B4 T3 R3 R1 T2"), 7)
}

func checkAnalysis(t *testing.T, g *Game, depth int) {
	t.Helper()
	got, want := testenv.Must(Analyst{Depth: depth}.Analyse(t.Context(), g)), plainScores(g, depth)
	for _, w := range got.Moves {
		if w.Score != want[w.Move] {
			t.Errorf("%s at depth %d: %v scores %d, want %d", g.Text(), depth, w.Move, w.Score, want[w.Move])
		}
		delete(want, w.Move)
		checkLine(t, g, w)
	}
	if len(want) > 0 || !slices.IsSortedFunc(got.Moves, func(a, b Worth) int { return int(b.Score - a.Score) }) {
		t.Errorf("%s: want every move, the best first, in\n%v", g.Text(), got)
	}
}

func TestReviewEqualsAPlainSearch(t *testing.T) {
	marks := map[Mark]int{}
	for _, c := range []struct{ size, depth, games int }{{3, 1, 10}, {3, 2, 10}, {3, 5, 8}, {4, 3, 6}} {
		for seed := range c.games {
			g := randomGames(t, c.size, 5).Game(seed)
			review := testenv.Must(Analyst{Depth: c.depth}.Review(t.Context(), g))
			for i, move := range g.Moves() {
				j, then := review.Moves[i], g.After(i)
				want, best := plainScores(then, c.depth), Score(-engine.Won)
				for _, score := range want {
					best = max(best, score)
				}
				if j.Number != i+1 || j.Player != then.Turn() || j.Played.Move != move || j.Played.Score != want[move] ||
					j.Best.Score != best || want[j.Best.Move] != best || want[move] == best && j.Best.Move != move {
					t.Errorf("%s at depth %d: got %+v of %v", g.Text(), c.depth, j, want)
				}
				if blunder := want[move] < -engine.MaxEstimate && best >= -engine.MaxEstimate; blunder != (j.Mark == Blunder) {
					t.Errorf("%s at depth %d: got %v", g.Text(), c.depth, j)
				}
				checkLine(t, then, j.Played)
				checkLine(t, then, j.Best)
				marks[j.Mark]++
			}
		}
	}
	if len(marks) != 3 {
		t.Errorf("the games lack a kind of mark: %v", marks)
	}
}

// However far the clock lets it get, a search on several cores must find what one core finds at that depth.
func TestTimedAnalysisEqualsItsDepth(t *testing.T) {
	for seed := range 8 {
		g := longGame(4, 6*seed, seed)
		timed := testenv.Must(Analyst{Time: 20 * time.Millisecond}.Analyse(t.Context(), g))
		for i, want := range testenv.Must(Analyst{Depth: timed.Depth}.Analyse(t.Context(), g)).Moves {
			if got := timed.Moves[i]; got.Move != want.Move || got.Score != want.Score {
				t.Errorf("%s at depth %d: got %v, want %v", g.Text(), timed.Depth, got, want)
			}
			checkLine(t, g, timed.Moves[i])
		}
	}
}

// With no time to think, only hindsight can tell that the last moves were forced.
func TestHindsightCarriesAProofBack(t *testing.T) {
	carried := 0
	for seed := range 40 {
		g := testenv.Must(Match{X: Search{Depth: 4}, O: Search{Depth: 4}, Size: 4, Seed: seed, Opening: 2}.Play(t.Context())).Game
		for i, j := range testenv.Must(Analyst{Time: 1, Workers: 1}.Review(t.Context(), g)).Moves {
			then := g.After(i)
			checkLine(t, then, j.Played)
			if moves := j.Played.Score.within(); moves > 3 && moves < 8 {
				carried++
				winner := j.Player
				if j.Played.Score < 0 {
					winner = winner.Opponent()
				}
				if !forces(g.After(i+1), winner, moves-1) {
					t.Errorf("%s: %v is not so", g.Text(), j)
				}
			}
		}
	}
	if carried < 40 {
		t.Errorf("only %d long proofs were found", carried)
	}
}

func TestADepthIsRepeatable(t *testing.T) {
	g, analyst := longGame(5, 30, 1), Analyst{Depth: 4, Workers: 8}
	if a, b := testenv.Must(analyst.Review(t.Context(), g)), testenv.Must(analyst.Review(t.Context(), g)); !reflect.DeepEqual(a, b) {
		t.Errorf("got\n%v\nand then\n%v", a, b)
	}
}

func TestTheSummaryNamesTheMoveThatLost(t *testing.T) {
	for text, want := range map[string]string{
		"4x4 L2 L4 L2 B1 L2 T4 L2": "O's loss is proven from move 6 on",
		"4x4 L2 L4 L2 B1 L2 T4":    "O's loss is proven from move 6 on",
		"4x4 L2 L4 L2 B1 L2 T4 R4": "X made 0 blunders and 1 mistake", // and so threw the win away
		"4x4":                      "no moves",
	} {
		got := testenv.Must(Analyst{Depth: 2}.Review(t.Context(), parse(t, text))).Summary()
		if !strings.Contains(got, want) || strings.Contains(got, "proven") != strings.Contains(want, "proven") {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestAReviewTurnsOnTheLosersMove(t *testing.T) {
	won := testenv.Must(Match{Size: 3, X: Search{Depth: 9}, O: Search{Depth: 8}}.Play(t.Context())).Game
	for _, c := range []struct {
		game        *Game
		depth, turn int
		says        string
	}{
		{won, 9, 2, "O was lost from the start"},
		{parse(t, "4x4 L2 L4 L2 B1 L2 T4 R4 L1 L2"), 2, 8, "O's loss is proven from move 8 on"}, // after a slip of X's
	} {
		r := testenv.Must(Analyst{Depth: c.depth}.Review(t.Context(), c.game))
		if r.TurningPoint() != c.turn || !strings.Contains(r.Summary(), c.says) {
			t.Errorf("it turns on move %d, want %d and %q:\n%v", r.TurningPoint(), c.turn, c.says, r)
		}
	}
}

func TestMarks(t *testing.T) {
	for _, c := range []struct {
		played, best Score
		want         Mark
	}{
		{-9998, -8000, Blunder}, {-9999, 9999, Blunder}, {-9999, -9990, ""},
		{8000, 9995, Mistake}, {9991, 9999, ""}, {-60, 60, Mistake}, {-40, 40, ""}, {300, 900, ""},
	} {
		if got := markOf(c.played, c.best); got != c.want {
			t.Errorf("%d in place of %d: got %q, want %q", c.played, c.best, got, c.want)
		}
	}
}

func TestAnEstimateNeverReadsAsCertain(t *testing.T) {
	for score, want := range map[Score]string{
		9997: "wins in 3", -9998: "loses in 2", 9000: "about 99%", -9000: "about 1%", 0: "about 50%", 110: "about 75%",
	} {
		if got := score.String(); got != want || score.Proven() == strings.HasPrefix(want, "about") {
			t.Errorf("%d: got %q, want %q", score, got, want)
		}
	}
}

func TestAnalystRefuses(t *testing.T) {
	g := parse(t, "20 L1")
	for cause, c := range map[string]struct {
		analyst Analyst
		game    *Game
	}{
		"over the limit of 64": {Analyst{Depth: 65}, g},
		"cannot be negative":   {Analyst{Time: -1}, g},
		"-1 workers":           {Analyst{Workers: -1}, g},
		"there is no game":     {Analyst{}, nil},
		"outside the limits":   {Analyst{}, NewGame(21)},
	} {
		_, errAnalyse := c.analyst.Analyse(t.Context(), c.game)
		_, errReview := c.analyst.Review(t.Context(), c.game)
		for _, err := range []error{errAnalyse, errReview} {
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("got %v, want %q", err, cause)
			}
		}
	}
	if _, err := (Analyst{}).Analyse(t.Context(), parse(t, "3 L1 L2 L1 L2 L1")); err == nil || !strings.Contains(err.Error(), "is over") {
		t.Errorf("after the end: got %v", err)
	}
	_, errAnalyse := Analyst{Depth: 64}.Analyse(cancelled(t), g)
	_, errReview := Analyst{Time: time.Hour}.Review(cancelled(t), g)
	if !errors.Is(errAnalyse, context.Canceled) || !errors.Is(errReview, context.Canceled) {
		t.Errorf("cancelled: got %v and %v", errAnalyse, errReview)
	}
	if text := (*Analysis)(nil).String() + (*Review)(nil).String(); strings.Count(text, "There") != 2 {
		t.Errorf("nothing prints as %q", text)
	}
}

// The solver shares no search with the analysis. Its wins can be slower, as it may pass over one by repetition.
func TestAnalysisAgreesWithTheSolved4x4(t *testing.T) {
	testenv.Long(t)
	const depth = 9
	perfect, proofs := solve(t, 4), 0
	for seed := range 40 {
		g := closeGame(t, 4, 3+seed%8, seed)
		prover := perfect.prover(t.Context(), g)
		now := prover.path[len(prover.path)-1]
		for _, w := range testenv.Must(Analyst{Depth: depth}.Analyse(t.Context(), g)).Moves {
			next := prover.visit(now.after(&perfect.tablebase.lanes[w.Move.number(4)]))
			wins, loses := prover.wins(next, false, depth-1), prover.wins(next, true, depth-1)
			if wins && !w.Score.wins() || loses && !w.Score.loses() {
				t.Errorf("%s: %v %v, but the solver says: wins %v, loses %v", g.Text(), w.Move, w.Score, wins, loses)
			}
			if wins || loses {
				proofs++
			}
		}
	}
	if proofs < 300 {
		t.Errorf("only %d moves were proven", proofs)
	}
}
