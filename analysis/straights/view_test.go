package straights

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/report"
	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/pousse"
)

func viewsOf(s Sample) []report.Study {
	sizes := Sizes{s}
	if s.Games == 0 {
		sizes = nil
	}
	return []report.Study{s, s.ByLine(), s.ByEnding(), s.ByMove(), s.ByOpening(), sizes, sizes.Endings(), sizes.Edges()}
}

func TestEmptyAndTinyResultsCanBeShown(t *testing.T) {
	noStraight := testenv.Must(Random(20, 1, 1))
	if noStraight.Edge.Trials != 0 {
		t.Fatal("the game ended with a straight")
	}
	studies := []report.Study{Standings{}, Standings{}.Pairings(), Solution{}}
	for _, s := range []Sample{{}, testenv.Must(Random(3, 1, 1)), noStraight, testenv.Must(Random(8, 300, 1))} {
		studies = append(studies, viewsOf(s)...)
	}
	for i, study := range studies {
		text := strings.Join(study.Findings(), " ") + study.Table().String()
		if len(study.Findings()) == 0 || regexp.MustCompile(`NaN|Inf|%!|no trials`).MatchString(text) {
			t.Errorf("study %d says %q", i, text)
		}
		if c := study.Chart(); c != nil {
			if err := c.Write(io.Discard, chart.SVG); err != nil || c.Title == "" || c.XLabel == "" || c.YLabel == "" {
				t.Errorf("study %d: %v gave %v", i, c, err)
			}
		}
	}
}

func TestFindingsFollowTheData(t *testing.T) {
	s := testenv.Must(Random(4, 1000, 1))
	for hits, want := range map[int][2]string{
		400: {"moving first is a handicap", "an inner line wins more often"},
		510: {"too close to a half", "too close to tell"},
		600: {"moving first is an advantage", "an edge wins more often"},
	} {
		s.XWins = sweep.Rate{Hits: hits, Trials: 1000}
		s.Edge = s.XWins
		if got := s.ByOpening().String() + s.String(); !strings.Contains(got, want[0]) || !strings.Contains(got, want[1]) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
	for index, want := range map[int]string{1: "The corner is better", 3: "The middle is better"} {
		for i, o := range s.Openings {
			s.Openings[i].XWins = sweep.Rate{Hits: 500, Trials: 1000}
			if o.Move.Index == index {
				s.Openings[i].XWins.Hits = 900
			}
		}
		if got := s.ByOpening().String(); !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}

func TestPlayersNamesStayText(t *testing.T) {
	s := testenv.Must(Tournament{Games: 2, Players: Players{"<b>bold</b>": pousse.Greedy{}, "plain": pousse.Random{}}}.Play())
	for _, bundle := range []map[string][]byte{testenv.Must(s.MIMEBundle()), testenv.Must(s.Pairings().MIMEBundle())} {
		if page := string(bundle["text/html"]); strings.Contains(page, "<b>") || !strings.Contains(page, "&lt;b&gt;") {
			t.Errorf("got %.300s", page)
		}
	}
}

func TestChapterLooksAtTheSizeNearestToFour(t *testing.T) {
	for sizes, want := range map[sweep.Range]string{{First: 3, Last: 3}: "3×3", {First: 3, Last: 5}: "4×4", {First: 6, Last: 7}: "6×6"} {
		sections := testenv.Must(Chapter(sizes, 100, 1)).Sections[1:] // after the picture
		if got := sections[0].Findings[0]; !strings.Contains(got, "100 random games on "+want) {
			t.Errorf("sizes %v: got %s", sizes, got)
		}
		for _, section := range sections {
			if len(section.Findings) == 0 || len(section.Table.Rows) == 0 {
				t.Errorf("%s is empty", section.Title)
			}
		}
	}
}
