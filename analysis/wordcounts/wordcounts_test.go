package wordcounts

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/report"
	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/wordsearch"
)

func unixDictionary(t testing.TB) *wordsearch.Dictionary {
	t.Helper()
	path := os.Getenv("PUZZLEBOOK_UNIXDICT")
	if path == "" {
		testenv.Missing(t, "the Unix word list: set PUZZLEBOOK_UNIXDICT")
	}
	return testenv.Must(wordsearch.LoadDictionary(path))
}

func TestFiguresOfTheUnixList(t *testing.T) {
	unix := unixDictionary(t)
	counts, total := testenv.Must(Histogram(Seeds(0, 999_999).With(unix))), 0
	for words, boards := range counts.Boards {
		total += words * boards
	}
	if total != 27_055_041 || math.Abs(counts.Expected-27.049) > 0.0005 {
		t.Errorf("got %d words, and %v in theory", total, counts.Expected)
	}
	if s := testenv.Must(Rank(63, Seeds(0, 999).With(unix))); s.Words != 60 || s.Richer != 0 || s.Equal != 0 || s.Poorer != 999 {
		t.Errorf("seed 63 is not the richest: %v", s)
	}
}

// solveEach is the plain way: one general search for each board.
func solveEach(b Boards) (solutions [][]wordsearch.Placement) {
	rows, columns := b.size()
	for seed := b.Seeds.First; seed <= b.Seeds.Last; seed++ {
		solutions = append(solutions, testenv.Must(wordsearch.NewBoardOfSize(seed, rows, columns)).Solve(b.Dictionary).Words)
	}
	return solutions
}

func TestStudiesEqualThePlainSearch(t *testing.T) {
	b := Seeds(-20, 579).OfSize(7, 9)
	solutions := solveEach(b)
	check := func(name string, got sweep.Summary, belongs func(wordsearch.Placement) bool) {
		t.Helper()
		perBoard := make([]float64, len(solutions))
		for i, words := range solutions {
			for _, p := range words {
				if belongs(p) {
					perBoard[i]++
				}
			}
		}
		if diff := cmp.Diff(sweep.Summarize(perBoard), got, cmpopts.EquateApprox(0, 1e-9)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	counts := testenv.Must(Histogram(b))
	check("all", counts.Boards.Summary(), func(wordsearch.Placement) bool { return true })
	for _, study := range []struct {
		Breakdown
		name func(wordsearch.Placement) string
	}{
		{testenv.Must(ByLength(b)), func(p wordsearch.Placement) string { return strconv.Itoa(p.Length) }},
		{testenv.Must(ByDirection(b)), func(p wordsearch.Placement) string { return p.Direction.String() }},
		{testenv.Must(ByDictionary(b, []*wordsearch.Dictionary{nil})), func(wordsearch.Placement) string { return "English" }},
	} {
		expected := 0.0
		for _, g := range study.Groups {
			check(g.Name, g.Words, func(p wordsearch.Placement) bool { return study.name(p) == g.Name })
			expected += g.Expected
		}
		if math.Abs(totalMean(study.Groups)-counts.Boards.Summary().Mean) > 1e-9 || math.Abs(expected-counts.Expected) > 0.01 {
			t.Errorf("the groups do not add up to the whole:\n%v", study.Breakdown)
		}
	}
	for row, words := range testenv.Must(BySquare(b)).Words {
		for column, square := range words {
			check(fmt.Sprint(row, column), square, func(p wordsearch.Placement) bool { return p.Row == row && p.Column == column })
		}
	}
	commonest := testenv.Must(Commonest(b, 1000)).Groups
	for i, g := range commonest[:20] {
		check(g.Name, g.Words, func(p wordsearch.Placement) bool { return p.Word == g.Name })
		if next := commonest[i+1]; next.Words.Mean > g.Words.Mean+1e-9 {
			t.Errorf("%s stands above %s", g.Name, next.Name)
		}
	}
	for i, board := range testenv.Must(BySeed(b)).Counts {
		if board != (SeedCount{i - 20, len(solutions[i])}) {
			t.Fatalf("board %d is %v, want %d words", i, board, len(solutions[i]))
		}
	}
}

func TestCensusSlicesEqualThePlainSearch(t *testing.T) {
	const pieces, pieceSize = 7, 300
	// With one word nearly every board ties for poorest.
	for _, d := range []*wordsearch.Dictionary{nil, wordsearch.NewDictionary("one", "cat")} {
		for _, start := range []int{0, wordsearch.Advance(0, -1000)} {
			var boards []SeedCount
			want := sweep.Distribution{}
			for i := range pieces * pieceSize {
				seed := wordsearch.Advance(start, i)
				boards = append(boards, SeedCount{seed, len(wordsearch.NewBoard(seed).Solve(d).Words)})
				want.Add(boards[i].Words)
			}
			richest, poorest := slices.SortedFunc(slices.Values(boards), richerFirst), slices.SortedFunc(slices.Values(boards), poorerFirst)
			for _, workers := range []int{1, 3} {
				got := testenv.Must(tallyStream(wordsearch.NewCounter(d), start, pieces, pieceSize, []sweep.Option{sweep.Workers(workers)}))
				diff := cmp.Diff([]any{want, richest[:extremesKept], poorest[:extremesKept]},
					[]any{got.distribution(), got.richest, got.poorest})
				if diff != "" {
					t.Errorf("%v from seed %d on %d workers: %s", d, start, workers, diff)
				}
			}
		}
	}
}

func TestCensusOfTheUnixList(t *testing.T) {
	testenv.Long(t)
	unix := unixDictionary(t)
	census := testenv.Must(Census(unix))
	if census.Boards.Summary().N != wordsearch.Seeds || census.Richest[0] != (SeedCount{1096626585, 100}) || census.Boards[0] != 377 {
		t.Errorf("got %q", census.Findings())
	}
	for _, board := range slices.Concat(census.Richest, census.Poorest) {
		if words := len(wordsearch.NewBoard(board.Seed).Solve(unix).Words); words != board.Words {
			t.Errorf("%v holds %d words", board, words)
		}
	}
}

func TestInterruptEndsTheCensus(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	if counts, err := Census(nil, sweep.Context(ctx)); !errors.Is(err, context.Canceled) || counts.Boards != nil {
		t.Errorf("got %v, %v", counts.Boards, err)
	}
}

func TestOverflowIsReported(t *testing.T) {
	counts := testenv.Must(Histogram(Seeds(0, 9).OfSize(40, 40)))
	if text := counts.String(); !strings.Contains(text, "overflows on 10 of 10 boards") {
		t.Error(text)
	}
}

func TestRankOfAnOutsider(t *testing.T) {
	if s := testenv.Must(Rank(63, Seeds(0, 9))); s.Richer != 0 || s.Equal != 0 || s.Poorer != 10 {
		t.Errorf("got %v", s)
	}
}

func wantShowable(t *testing.T, s report.Section) {
	t.Helper()
	text := strings.Join(s.Findings, " ") + s.Table.String()
	if strings.Contains(text, "NaN") || strings.Contains(text, "Inf") || strings.Contains(text, "%!") {
		t.Errorf("%s: %s", s.Title, text)
	}
	if s.Chart != nil {
		if err := s.Chart.Write(io.Discard, chart.SVG); err != nil {
			t.Errorf("%s: %v", s.Title, err)
		}
	}
}

func TestThinDataStillShows(t *testing.T) {
	for _, b := range []Boards{{}, Seeds(1, 3).OfSize(1, 1), Seeds(1, 3).With(wordsearch.NewDictionary("Russian", "кот")),
		Seeds(1, 3).With(wordsearch.English().With(wordsearch.MinLength(1)))} {
		for _, section := range testenv.Must(Chapter(b, 0)).Sections {
			if wantShowable(t, section); len(section.Findings) == 0 {
				t.Errorf("%v: %s has no finding", b, section.Title)
			}
		}
	}
	for _, zero := range []report.Study{Counts{}, Extremes{}, Standing{}, PerSeed{}, Breakdown{}, Squares{}} {
		wantShowable(t, report.SectionOf(fmt.Sprintf("%T", zero), zero))
	}
}

func TestBadRequestsNameTheCause(t *testing.T) {
	second := func(_ any, err error) error { return err }
	for cause, err := range map[string]error{
		"run backwards":           second(BySeed(Seeds(9, 0))),
		"repeat boards":           second(Histogram(Seeds(math.MinInt, math.MaxInt))),
		"1,000×1,000":             second(BySquare(Seeds(0, 9).OfSize(-1, 5))),
		"at most 10,000,000":      second(BySeed(Seeds(0, 1e8))),
		"at least 1 of":           second(Commonest(Seeds(0, 9), 0)),
		"at least one board size": second(BySize(Seeds(0, 9), nil)),
		"at least one dictionary": second(ByDictionary(Seeds(0, 9), nil)),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

// BenchmarkPerBoard compares the census with the seed-by-seed sweep, on one core.
func BenchmarkPerBoard(b *testing.B) {
	const boards = 1 << 22
	counter, oneCore := wordsearch.NewCounter(unixDictionary(b)), []sweep.Option{sweep.Workers(1), sweep.Quiet()}
	b.Run("Sweep", func(b *testing.B) {
		for b.Loop() {
			testenv.Must(tallySeeds(searcher{Seeds(0, boards/16-1), counter}, oneCore))
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N*boards/16), "ns/board")
	})
	b.Run("Census", func(b *testing.B) {
		for b.Loop() {
			testenv.Must(tallyStream(counter, 0, boards>>16, 1<<16, oneCore))
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N*boards), "ns/board")
	})
}
