package table_test

import (
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/testenv"
)

func games() *table.Table {
	return table.New("size", "player", "moves", "won").
		Add(10, "b", 30, true).Add(4, "b", 10, false).Add(4.0, "a", nil, true).Add(table.Count(4), "b", 14, true)
}

func TestCallsChainAndLeaveTheirTableAlone(t *testing.T) {
	all := games()
	got := all.Filter(func(r table.Row) bool { return r.Bool("won") }).
		Derive("per_square", func(r table.Row) any { return r.Float("moves") / float64(r.Int("Size")) }).
		Derive("player", func(r table.Row) any { return strings.ToUpper(r.Text("player")) }).
		SortBy("-per_square").Select("player", "per square")
	sameCells(t, "chain", got, table.New("player", "per_square").Add("B", 3.5).Add("B", 3.0).Add("A", math.NaN()))
	sameCells(t, "source", all, games())
	if sizes := testenv.Must(table.Column[int](all.SortBy("player", "-size"), "size")); !cmp.Equal(sizes, []int{4, 10, 4, 4}) {
		t.Errorf("the sizes are %v", sizes)
	}
}

func TestGroupsAndPivots(t *testing.T) {
	got := games().GroupBy("size").Summarize(table.Sum("moves"), table.Median("moves"), table.Mean("moves"))
	low, high := sweep.Summarize([]float64{10, 14}).Interval()
	sameCells(t, "groups", got, table.New("size", "count", "sum_moves", "median_moves", "mean_moves", "mean_moves_low", "mean_moves_high").
		Add(4, table.Count(3), table.Count(24), 12.0, 12.0, low, high).Add(10, table.Count(1), table.Count(30), 30.0, 30.0, nil, nil))
	pivot := games().GroupBy("player", "size").Count().Pivot("player", "size", "count")
	sameCells(t, "pivot", pivot, table.New("player", "4", "10").Add("a", table.Count(1), nil).Add("b", table.Count(2), table.Count(1)))
	huge := table.Of([]int{math.MaxInt, math.MaxInt}).GroupBy().Summarize(table.Sum("value"))
	sameCells(t, "overflow", huge, table.New("count", "sum_value").Add(table.Count(2), 2*float64(math.MaxInt)))
}

func TestGroupingAgreesWithAMap(t *testing.T) {
	type key struct {
		Size   int
		Player string
	}
	rows, rates, random := table.New("size", "player", "won"), map[key]sweep.Rate{}, rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		k, won := key{random.IntN(12), string(rune('a' + random.IntN(9)))}, random.IntN(3) == 0
		rate := rates[k]
		rate.Add(won)
		rates[k] = rate
		rows.Add(k.Size, k.Player, won)
	}
	want := table.New("size", "player", "count", "won_rate", "won_rate_low", "won_rate_high")
	for _, row := range table.OfMap(rates).Rows {
		rate := row[2].(sweep.Rate)
		low, high := rate.Interval()
		want.Add(row[0], row[1], table.Count(rate.Trials), table.Percent(rate.Value()), table.Percent(low), table.Percent(high))
	}
	sameCells(t, "rates", rows.GroupBy("size", "player").Summarize(table.Rate("won")), want)
}

func TestMapsAreInTheOrderOfTheirKeys(t *testing.T) {
	days := table.OfMap(map[time.Weekday]int{time.Friday: 1, time.Monday: 2}, "day", "games")
	sameCells(t, "days", days, table.New("day", "games").Add("Monday", 2).Add("Friday", 1))
	sameCells(t, "tally", table.OfMap(sweep.Distribution{10: 1, 9: 2}), table.New("key", "value").Add(9, 2).Add(10, 1))
}

func TestAnErrorTravelsToWhereTheTableIsUsed(t *testing.T) {
	const wrongName = `no column "age", only ["size" "player" "moves" "won"]`
	_, notWhole := table.Column[int](games(), "moves")
	if notWhole == nil || notWhole.Error() != `row 3, column "moves": an empty cell is not a whole number` {
		t.Errorf("got %v", notWhole)
	}
	for _, test := range []struct {
		want string
		got  *table.Table
	}{
		{wrongName, games().Filter(func(r table.Row) bool { return 1/r.Int("age") > 0 })},
		{wrongName, games().GroupBy("age").Count()},
		{wrongName, games().GroupBy().Summarize(table.Mean("age"))},
		{wrongName, games().SortBy("-age")},
		{wrongName, games().Select("age")},
		{wrongName, games().Pivot("size", "player", "age")},
		{`row 1, column "player": "b" is not a number`, games().Derive("x", func(r table.Row) any { return r.Float("player") })},
		{`column "moves": "30" is not true or false`, games().GroupBy().Summarize(table.Rate("moves"))},
		{"several rows have size 4 and player b", games().Pivot("size", "player", "moves")},
		{"field size cannot be read", table.OfMap(map[struct{ size int }]int{})},
		{"cannot take 1 name", table.OfMap(map[int]int{}, "a")},
		{"the table is nil", (*table.Table)(nil).GroupBy().Count()},
		{"the function is nil", games().Filter(nil)},
	} {
		end := test.got.Head(1).Add(1).SortBy("size").GroupBy("size").Count()
		_, shown := end.MIMEBundle()
		for _, err := range []error{end.Err(), shown, end.Write(io.Discard, table.CSV), end.Save(filepath.Join(t.TempDir(), "a.html"))} {
			if err == nil || !strings.Contains(err.Error(), test.want) || !strings.Contains(end.String(), test.want) {
				t.Errorf("got %v, want an error that holds %q", err, test.want)
			}
		}
	}
}
