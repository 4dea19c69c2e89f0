package solvability_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"puzzlebook/analysis/solvability"
	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/chiffres"
)

// The figures in this file were computed independently of this package.

var standard = sync.OnceValue(func() *solvability.Survey { return testenv.Must(solvability.Sweep(chiffres.Standard)) })

func wantPrinted(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSpace(fmt.Sprintln(got...)); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func wantFindings(t *testing.T, findings []string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text := strings.Join(findings, "\n"); !strings.Contains(text, part) {
			t.Errorf("want %q in\n%s", part, text)
		}
	}
}

func TestEveryTargetMatchesTheReference(t *testing.T) {
	want := testenv.Must(csv.NewReader(strings.NewReader(string(testenv.Must(os.ReadFile("testdata/chiffres-targets.csv"))))).ReadAll())[1:]
	got := standard().ByTarget()
	if len(got.Rows) != 900 || len(want) != 900 {
		t.Fatalf("got %d rows and %d in the reference, want 900", len(got.Rows), len(want))
	}
	for i, row := range got.Rows {
		if fmt.Sprint(row.Target) != want[i][0] || fmt.Sprint(row.Puzzles) != want[i][1] ||
			math.Abs(row.Weighted-testenv.Must(strconv.ParseFloat(want[i][2], 64))) > 1e-9 {
			t.Errorf("got %+v, want %v", row, want[i])
		}
	}
	wantFindings(t, got.Findings(), "Of 11,918,700 puzzles, 10,871,986", "91.2% per set, 93.7% weighted",
		"hardest target is 947, made by 9,017 sets")
}

func TestTheWholeSpace(t *testing.T) {
	s := standard()
	wantPrinted(t, "13243 134596 91.218 93.741", s.Sets, s.Draws, fmt.Sprintf("%.3f %.3f", 100*s.Solvable.PerSet, 100*s.Solvable.Weighted))

	var weighted, needed []any
	perfect := 0
	for _, row := range s.ByLargeTiles().Rows {
		weighted, perfect = append(weighted, fmt.Sprintf("%.2f", 100*row.Weighted)), perfect+row.PerfectSets
	}
	for _, row := range s.ByTilesNeeded().Rows {
		needed = append(needed, row.Puzzles)
	}
	wantPrinted(t, "83.88 97.75 98.20 94.73 90.46", weighted...)
	wantPrinted(t, "1226", perfect)
	wantPrinted(t, "3982 60855 704282 3146280 4597513 2359074", needed...)

	wantFindings(t, s.ByLargeTiles().Findings(), "best choice is 2 large tiles: 98.2%", "worst is no large tile")
	wantFindings(t, s.ByTilesNeeded().Findings(), "most often takes 5 tiles", "6 tiles in 2,359,074")
	wantFindings(t, s.ByDistance().Findings(), "Of 1,046,714 unsolvable", "off by 1 in 744,562", "widest miss is 918")
	wantFindings(t, s.BySet().Findings(), "1,226 best sets", "worst set, [1 1 2 2 3 3], makes no target")
}

func TestTheHandheldsCap(t *testing.T) {
	cost := testenv.Must(standard().CostOfCap())
	wantPrinted(t, "560 217 10871426", cost.Lost.Puzzles, len(cost.Rows), cost.Solvable.Puzzles)
	if !slices.ContainsFunc(cost.Rows, func(l solvability.Loss) bool {
		return slices.Equal(l.Tiles, []int{3, 3, 25, 50, 75, 100}) && slices.Contains(l.Targets, 996)
	}) {
		t.Error("3 3 25 50 75 100 → 996 is not among the losses")
	}
	wantFindings(t, cost.Findings(), "above 30,000 makes 560 puzzles in 217 sets unsolvable")
}
