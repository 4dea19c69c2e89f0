package wordcounts

import (
	"math"
	"strings"
	"testing"

	"puzzlebook/analysis/table"
	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/wordsearch"
)

func TestTheoryMatchesBoardsOfOtherLetters(t *testing.T) {
	russian := testenv.Must(wordsearch.NewFrequencies("Russian", map[string]float64{"к": 1, "о": 3, "т": 2}))
	english := Seeds(0, 999).WithLetters(wordsearch.EnglishFrequencies())
	cats := Seeds(0, 999).OfSize(4, 6).WithLetters(russian).With(wordsearch.NewDictionary("cats", "кот", "отток", "кит"))
	for _, b := range []Breakdown{
		testenv.Must(ByLetters(english, []*wordsearch.Frequencies{nil, english.Letters})),
		testenv.Must(ByDirection(english)), testenv.Must(Commonest(cats, 5)), testenv.Must(BySize(cats, []int{3, 5})),
	} {
		for _, g := range b.Groups {
			if errors := math.Abs(g.Words.Mean-g.Expected) / g.Words.StdDev * math.Sqrt(1000); !(errors < 4) {
				t.Errorf("%s, %s: found %v, and theory gives %v", b.title, g.Name, g.Words.Mean, g.Expected)
			}
		}
	}
	// On 4×6, three letters have 2×(4×4 + 2×6) + 4×2×4 = 88 places.
	if got := testenv.Must(ByLength(cats)).Groups[0].Expected; math.Abs(got-88.0*1*3*2/216) > 1e-9 {
		t.Errorf("theory gives %v copies of кот", got)
	}
	if text := testenv.Must(Histogram(cats)).String(); !strings.Contains(text, "theory for Russian letters") {
		t.Errorf("the findings do not name the letters:\n%s", text)
	}
}

func TestWordsAreThoseThatAreCounted(t *testing.T) {
	boards := Seeds(60, 69)
	counts := testenv.Must(table.Column[int](testenv.Must(Words(boards)).GroupBy("seed").Count(), "count"))
	for i, board := range testenv.Must(BySeed(boards)).Counts {
		if counts[i] != board.Words {
			t.Errorf("seed %d has %d rows and %d words", board.Seed, counts[i], board.Words)
		}
	}
	if _, err := Words(Seeds(0, 1e6)); err == nil || !strings.Contains(err.Error(), "take fewer seeds") {
		t.Errorf("a million boards give %v", err)
	}
}

func TestATieIsNoWin(t *testing.T) {
	both := Seeds(63, 63).With(wordsearch.NewDictionary("two", "den", "mead"))
	if got := strings.Join(testenv.Must(Commonest(both, 1)).Findings(), " "); !strings.Contains(got, `the commonest are "den" and "mead"`) {
		t.Error(got)
	}
}
