package chart

import (
	"fmt"
	"maps"
	"math"
	"strings"

	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
)

func sequence[T any](n int, item func(int) T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = item(i)
	}
	return items
}

func named(n int, pattern string) []string {
	return sequence(n, func(i int) string { return fmt.Sprintf(pattern, i+1) })
}

func noise(seed, n int) []float64 {
	r := sweep.Rand(seed, 0)
	return sequence(n, func(int) float64 { return r.Float64() })
}

func noisySeries(count, n int) []Series {
	return sequence(count, func(i int) Series { return Values(fmt.Sprint("player number ", i+1), noise(i, n)) })
}

func rates(seed, n int) []sweep.Rate {
	return sequence(n, func(i int) sweep.Rate {
		return sweep.Rate{Hits: 100 + int(40*math.Sin(float64(seed+i)/9)) + 20*seed, Trials: 300}
	})
}

func grid(rows, columns int) [][]float64 {
	return sequence(rows, func(i int) []float64 { return noise(i, columns) })
}

func bell(x int) float64 { return 6000 * math.Exp(-math.Pow(float64(x-27)/9, 2)) }

// gallery holds the usual charts, and awkward ones.
func gallery() map[string]*Chart {
	counts, long := sweep.Distribution{}, strings.Repeat("a very long label ", 12)
	for x := 3; x < 56; x++ {
		counts[x] = int(bell(x)) + 1
	}
	narrow := Bars(named(9, "label %d"), noisySeries(3, 9)...).Noted(long)
	narrow.Width, narrow.Height = 260, 240
	charts := map[string]*Chart{
		"bars": Bars(named(5, "%d large"), Values("", noise(1, 5))).Percent().MarkY(0.5, "even"),
		"bars-grouped": Bars(named(4, "size %d"), Rates("X wins", rates(1, 4)), Rates("O wins", rates(2, 4))).Percent().
			Noted("300 games"),
		"bars-stacked": StackedBars(named(6, "%d"), noisySeries(4, 6)...),
		"bars-long": Bars([]string{long, "short", "Crème brûlée × Ж"}, Rates("", rates(1, 3))).Percent().Titled(long, long, long).
			MarkY(0.2, long),
		"bars-words":     Bars(named(25, "word%d"), Values("", sequence(25, func(i int) int { return 90000 / (i + 1) }))),
		"bars-hundreds":  Bars(named(300, "word%d"), Values("", noise(1, 300))),
		"bars-negative":  Bars(named(4, "case %d"), Values("", []float64{-3, 2.5, math.NaN(), 0})),
		"bars-one":       Bars([]string{"only"}, Values("", []int{7})),
		"bars-zero":      Bars(named(3, "%d"), Values("", []int{0, 0, 0})),
		"bars-series":    Bars(named(3, "group %d"), noisySeries(12, 3)...),
		"bars-narrow":    narrow,
		"empty":          Lines(),
		"empty-heat":     HeatMap[int](nil, nil, [][]int{{}, {}}),
		"histogram":      Histogram(counts).WithLine(Values("theory", sequence(60, bell))).MarkX(60, "seed 63").MarkX(27.05, "mean"),
		"histogram-log":  Histogram(counts).Log(),
		"histogram-one":  HistogramOf([]float64{2.5}),
		"histogram-wide": HistogramOf(sequence(9000, func(i int) int { return i * i })),
		"histogram-real": HistogramOf(noise(1, 5000)),
		"lines": Lines(Rates("greedy", rates(0, 8)).At(3, 4, 5, 6, 8, 10, 15, 20),
			Rates("random", rates(3, 8)).At(3, 4, 5, 6, 8, 10, 15, 20)).Percent(),
		"highlight-bars":     Bars(named(5, "%d large"), Values("", noise(1, 5))).Highlight(2, "the best").MarkY(0.5, "even"),
		"highlight-sideways": Bars(named(12, "player number %d"), Values("", noise(1, 12))).Highlight(2, "ours"),
		"highlight-points":   Points(Values("", noise(1, 90))).Highlight(0, "first").Highlight(1, "second").Highlight(89, "last"),
		"lines-named":        Lines(Values("rising", []int{1, 9}), Values("falling", []int{8, 2})).MarkY(5, "even").MarkX(0, "start"),
		"bars-log":           Bars(nil, Values("a", []int{1, 30, 900}), Values("b", []int{2, 20, 5000})).Log().Highlight(1, ""),
		"lines-band":         Lines(Rates("greedy", rates(0, 90)), Rates("random", rates(3, 90))).Percent().Between(0.3, 0.6),
		"lines-dense":        Lines(Values("", noise(1, 900))).Percent(),
		"columns-dense":      Columns(Values("", noise(1, 900))).Percent(),
		"points-dense":       Points(Values("", noise(1, 900))).Percent(),
		"points-rates":       Points(Rates("L", rates(0, 4)), Rates("R", rates(1, 4))).Percent(),
		"bars-seeds":         Bars(sequence(20, func(i int) string { return fmt.Sprint(90000 + i*i) }), Values("", noise(1, 20))),
		"lines-series":       Lines(noisySeries(40, 5)...),
		"lines-one":          Lines(XY("", []int{4}, []float64{0.5})),
		"lines-extreme":      Lines(XY("", []float64{1e15, 2e15, 3e15, 4e15}, []float64{1e-12, 3e-12, math.Inf(1), 2e-12})),
		"points":             Points(XY("a", noise(1, 300), noise(2, 300)), XY("b", noise(3, 30), noise(4, 30))),
		"heat":               HeatMap(strings.Split("ABCDEFGHIJ", ""), nil, grid(10, 10)).Scaled("Words a board"),
		"heat-small":         HeatMap(nil, nil, grid(4, 4)).Percent().Scaled("Share of games"),
		"heat-named":         HeatMap(named(8, "player with a name %d"), named(8, "player with a name %d"), grid(8, 8)).Percent(),
		"heat-one":           HeatMap(nil, nil, [][]int{{3}}),
		"heat-large":         HeatMap(nil, nil, grid(60, 90)).Log(),
		"heat-huge":          HeatMap(nil, nil, grid(110, 120)),
	}
	maps.Copy(charts, tableGallery())
	for name, c := range charts {
		if c.Title == "" {
			c.Titled(name, "Position", "Value of each")
		}
	}
	return charts
}

// games has a row for each of 600 made-up games.
func games() *table.Table {
	t, r := table.New("size", "player", "moves", "seconds", "won"), sweep.Rand(1, 1)
	for range 600 {
		size, player := 3+r.IntN(4), r.IntN(3)
		moves := size*(3+player) + int(4*r.ExpFloat64())
		t.Add(size, []string{"random", "greedy", "search"}[player], moves, float64(moves)*(1+r.Float64())/50, r.IntN(4) <= player)
	}
	return t
}

func tableGallery() map[string]*Chart {
	all := games()
	groups := all.GroupBy("size", "player").Summarize(table.Mean("moves"), table.Rate("won"))
	long := all.Derive("player", func(r table.Row) any { return strings.Repeat(r.Text("player"), 6) })
	return map[string]*Chart{
		"of-bars":         Of(groups, "size", "won_rate").By("player").Bars(),
		"of-counts":       Of(all, "player").By("won").StackedBars(),
		"of-lines":        Of(groups, "size", "mean_moves").By("player").Lines(),
		"of-lines-named":  Of(groups, "player", "mean_moves").By("size").Lines(),
		"of-points":       Of(all, "moves", "seconds").By("player").Points(),
		"of-histogram":    Of(all, "moves").By("player").Histogram().Percent(),
		"of-boxes":        Of(all, "size", "moves").By("player").Boxes(),
		"of-boxes-long":   Of(long, "player", "seconds").Boxes().Log(),
		"of-heat":         Of(groups, "size", "won_rate").By("player").HeatMap(),
		"panels-points":   Of(all, "moves", "seconds").By("won").Panels("size").Points().MarkY(0.5, "limit"),
		"panels-bins":     Of(all, "seconds").Panels("player").Histogram(),
		"panels-bars":     Of(groups, "player", "won_rate").Panels("size").Bars(),
		"panels-heat":     Of(all, "size").By("player").Panels("won").HeatMap(),
		"log-narrow":      Lines(Values("", []float64{0.028, 0, 0.1, 0.22})).Percent().Log(),
		"histogram-small": HistogramOf([]int{0, 1, 1, 2}).Percent(),
		"heat-nothing":    HeatMap(nil, nil, [][]int{{0, 0}, {0, 0}}).Percent(),
	}
}
