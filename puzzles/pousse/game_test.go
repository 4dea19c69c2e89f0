package pousse

import (
	"encoding/csv"
	"os"
	"strconv"
	"strings"
	"testing"
)

func readCSV(t testing.TB, name string) [][]string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("%s has %d rows: %v", name, len(rows), err)
	}
	return rows[1:]
}

func number(t testing.TB, text string) int {
	t.Helper()
	n, err := strconv.Atoi(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func parse(t testing.TB, text string) *Game {
	t.Helper()
	g, err := ParseGame(text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestReferenceGames(t *testing.T) {
	for _, row := range readCSV(t, "pousse-games.csv") {
		name, before, after, want := row[0], row[3], row[4], row[5]
		g := parse(t, row[1]+" "+row[2])
		outcome := map[Reason]string{
			"":           "ongoing",
			ByStraights:  g.Winner().String() + "_wins_straight",
			ByRepetition: g.Winner().String() + "_wins_" + g.Winner().Opponent().String() + "_repeated",
		}[g.Reason()]
		if g.Board() != after || outcome != want {
			t.Errorf("%s: got %s %s, want %s %s", name, g.Board(), outcome, after, want)
		}
		if err := g.Undo(); err != nil || g.Board() != before || g.Over() {
			t.Errorf("%s: undo gave %s, %v; want %s", name, g.Board(), err, before)
		}
	}
}
