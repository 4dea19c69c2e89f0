package chart

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/testenv"
)

func TestDatesAreSpacedByTime(t *testing.T) {
	of := func(days ...string) Mapping {
		rows := [][]string{{"day", "n"}}
		for i, text := range days {
			rows = append(rows, []string{text, fmt.Sprint(i)})
		}
		return Of(table.OfStrings(rows), "day", "n")
	}
	s := of("1/3/2024", "12/31/2023", "1/1/2024").Lines().series[0]
	if !slices.Equal(s.Y, []float64{1, 2, 0}) || s.X[1]-s.X[0] != day || s.X[2]-s.X[1] != 2*day {
		t.Errorf("got %v", s)
	}
	for label, m := range map[string]Mapping{
		"2024-01-01":       of("2024-01-01"),
		"2024-01-02":       of("2024-01-01", "2024-01-03"),
		"2024-03":          of("15.12.2023", "01.06.2024"),
		"1960":             of("1950-01-01", "2020-01-01"),
		"2024-01-01 12:00": of("2024-01-01T09:30:00+02:00", "2024-01-01T13:00:00+02:00"),
	} {
		if texts := proofOf(t, m.Points()).texts; !slices.Contains(texts, label) {
			t.Errorf("%q is not among %q", label, texts)
		}
	}
	if open := of("1/2/2024", "2/1/2024"); !errors.Is(open.Lines().err, table.ErrDateOrder) || open.Bars().err == nil {
		t.Errorf("dates in doubt give %v", open.Lines().err)
	}
}

func TestColumnsBecomeSeries(t *testing.T) {
	rows := table.New("size", "player", "won").Add(10, "b", 1).Add(4, "b", 2).Add(4, "a", 3).Add(nil, "a", 4)
	placed, nan := rows.Head(3), math.NaN()
	for name, test := range map[string]struct {
		chart  *Chart
		labels []string
		want   []Series
	}{
		"bars": {
			Of(placed, "size", "won").By("player").Bars(), []string{"4", "10"},
			[]Series{{Name: "b", Y: []float64{2, 1}}, {Name: "a", Y: []float64{3, nan}}},
		},
		"sorted bars": {Of(rows.Head(2), "size", "won").Bars(), []string{"10", "4"}, []Series{{Y: []float64{1, 2}}}},
		"counts":      {Of(placed, "player").Bars(), []string{"b", "a"}, []Series{{Y: []float64{2, 1}}}},
		"lines": {
			Of(rows, "size", "won").By("player").Lines(), nil,
			[]Series{{Name: "b", X: []float64{4, 10}, Y: []float64{2, 1}}, {Name: "a", X: []float64{4}, Y: []float64{3}}},
		},
		"counted lines": {
			Of(rows, "size").By("player").Lines(), nil,
			[]Series{{Name: "b", X: []float64{4, 10}, Y: []float64{1, 1}}, {Name: "a", X: []float64{4, 10}, Y: []float64{1, 0}}},
		},
		"dates": {
			Of(table.New("day", "n").Add("2024-03-01", 5).Add("2024-01-15", 1), "day", "n").Bars(), []string{"2024-01-15", "2024-03-01"},
			[]Series{{Y: []float64{1, 5}}},
		},
		"weighted bins": {Of(rows, "size", "won").Histogram(), nil, []Series{{X: []float64{4, 10}, Y: []float64{5, 1}}}},
	} {
		if diff := cmp.Diff(test.labels, test.chart.labels) + cmp.Diff(test.want, test.chart.series, cmpopts.EquateNaNs()); diff != "" {
			t.Errorf("%s: %v %s", name, test.chart.err, diff)
		}
	}
	if texts := proofOf(t, Of(rows, "size", "won").Points()).texts; !slices.Contains(texts, "Left out: 1 row with no size") {
		t.Errorf("a row is dropped in silence: %q", texts)
	}
	for _, m := range []Mapping{Of(rows.Head(0), "size", "won"), Of(rows.Head(0), "size", "won").By("player").Panels("size")} {
		for _, c := range []*Chart{m.Bars(), m.Lines(), m.Histogram(), m.Boxes(), m.HeatMap()} {
			if texts := proofOf(t, c).texts; !slices.Contains(texts, "No data") {
				t.Errorf("%v of no rows says %q", c, texts)
			}
		}
	}
}

func TestAWrongMappingSaysWhy(t *testing.T) {
	for want, c := range map[string]*Chart{
		`no column "age", only ["size" "player"`: Of(games(), "size", "moves").By("age").Points(),
		`column "player": "`:                     Of(games(), "size", "player").Points(),
		`" is not a number`:                      Of(games(), "player").Histogram(),
		`"3" comes again: use GroupBy first`:     Of(games(), "size", "moves").Lines(),
		"needs a column of values":               Of(games(), "size").Boxes(),
		"at most 24 panels":                      Of(games(), "size").Panels("seconds").Bars(),
		"no such file":                           Of(table.Load("missing.csv"), "size").Bars(),
		"so 91 would be 9,100%":                  Of(table.New("who", "mark").Add("a", 82).Add("b", 64).Add("c", 91), "who", "mark").Bars(),
		"so 82.5 would be 8,250%":                Of(table.New("who", "mark").Add("a", 82.5).Add("b", 64), "who", "mark").Bars(),
		"the table is nil":                       Of(nil, "size").HeatMap(),
	} {
		if err := c.Percent().Write(io.Discard, SVG); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that holds %q", err, want)
		}
	}
}

func TestPanelsShareTheirAxes(t *testing.T) {
	rows := table.New("panel", "x", "y").Add("a", 1, 1).Add("a", 2, 2).Add("b", 1, 100).Add("b", 9, 50)
	texts := proofOf(t, Of(rows, "x", "y").Panels("panel").Lines()).texts
	for _, label := range []string{"100", "8"} {
		if got := len(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text != label })); got != 2 {
			t.Errorf("%s is on %d of 2 panels: %q", label, got, texts)
		}
	}
}

type pointable struct {
	X      float64 `xml:"x,attr"`
	Y      float64 `xml:"y,attr"`
	Width  float64 `xml:"width,attr"`
	Height float64 `xml:"height,attr"`
	Title  string  `xml:"title"`
}

func pointables(t *testing.T, c *Chart) []pointable {
	t.Helper()
	var svg struct {
		Rects []pointable `xml:"g>rect"`
	}
	testenv.OK(t, xml.Unmarshal(written(t, c, SVG), &svg))
	return svg.Rects
}

func TestPointingGivesTheValues(t *testing.T) {
	rows := table.New("who", "n").Add("<a>", 1).Add("<a>", 2).Add("<a>", 3).Add("<a>", 4).Add("<a>", 50)
	rate := Rates("won", []sweep.Rate{{Hits: 1, Trials: 4}})
	for want, c := range map[string]*Chart{
		"a\nwon: 25% (95% interval 4.5587% to 69.936%)": Bars([]string{"a"}, rate).Percent(),
		"1\nb: 2":                         StackedBars(nil, Values("a", []int{1}), Values("b", []int{2})),
		"7\nValue: 99.9999%":              Lines(XY("", []int{7}, []float64{0.999999})).Percent(),
		"1\nb: 1\n\n1\nc: 1":              Points(XY("b", []int{1}, []int{1}), XY("c", []int{1}, []int{1})),
		"Value: 590 to 599\nCount: 8":     Histogram(map[int]int{0: 1, 599: 8}).BinWidth(10),
		"Value: 1 to under 1.5\nCount: 2": HistogramOf([]float64{0.5, 1, math.Sqrt2, 2}),
		"x\nr\nMean: 1,234":               HeatMap([]string{"r"}, []string{"x"}, [][]int{{1234}}).Scaled("Mean"),
		"Who: <a>\nN: median 3\nMiddle half: 2 to 4\nWhiskers: 1 to 4\n5 values": Of(rows, "who", "n").Boxes(),
		"<a>\nN: 50\nCount: 1": Of(rows, "n").Panels("who").Histogram().BinWidth(1),
	} {
		if got := pointables(t, c); !slices.ContainsFunc(got, func(p pointable) bool { return p.Title == want }) {
			t.Errorf("%v lacks %q among %+v", c, want, got)
		}
	}
}

func TestEachOfManyDotsCanBePointedAt(t *testing.T) {
	dots := pointables(t, Points(Values("", noise(1, 900))))
	listed := 0
	for i, dot := range dots {
		listed += strings.Count(dot.Title, "Value")
		x, y := dot.X+dot.Width/2, dot.Y+dot.Height/2
		covers := func(p pointable) bool { return x > p.X && x < p.X+p.Width && y > p.Y && y < p.Y+p.Height }
		if at := slices.IndexFunc(dots[i+1:], covers); at >= 0 {
			t.Errorf("%q lies under %q", dot.Title, dots[i+1+at].Title)
		}
	}
	if listed != 900 {
		t.Errorf("%d of 900 dots have a tip", listed)
	}
}

func TestCountsBecomeSharesAndYearsHaveNoComma(t *testing.T) {
	rows := table.New("year", "won").Add(2019, true).Add(2019, false).Add(2020, true).Add(2020, true).Add(2020, true)
	sampled := table.OfMap(map[int]sweep.Rate{3: {Hits: 1, Trials: 8}, 4: {}}, "size", "won")
	sums := table.New("year", "who", "sum_gain", "games").Add(1, "a", -1.5, 800).Add(1, "b", 6.0, 1200).Add(2, "a", 1.0, 0)
	for want, c := range map[string]*Chart{
		"−20.0%":        Of(sums, "year", "sum_gain").By("who").StackedBars().Shares(),
		"40.0%":         Of(sums.Head(2), "who", "games").Bars().Shares(),
		"Games (share)": Of(sums.Head(2), "who", "games").Bars().Shares(),
		"60.0%":         Of(rows, "year").Bars().Percent(),
		"75.0%":         Of(rows.GroupBy("year", "won").Count(), "year", "count").By("won").Bars().Shares(),
		"50.0%":         Of(rows, "year").By("won").StackedBars().Percent(),
		"20.0%":         Of(rows, "year").By("won").HeatMap().Percent(),
		"12.5%":         Of(sampled, "size", "won").Bars(),
		"200%":          Of(table.New("x", "y").Add(1, table.Percent(2)), "x", "y").Bars().Percent(),
		"25.0%":         Bars(nil, Values("", []float64{0.1, 0.3})).Shares(),
		"2019":          Of(rows, "year").Lines(),
	} {
		if texts := proofOf(t, c).texts; !slices.Contains(texts, want) {
			t.Errorf("%v lacks %q among %q", c, want, texts)
		}
	}
}
