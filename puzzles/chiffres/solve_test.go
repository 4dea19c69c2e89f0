package chiffres_test

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"slices"
	"strconv"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/puzzles/chiffres"
)

func TestKnownAnswers(t *testing.T) {
	for text, want := range map[string]struct{ distance, tiles int }{
		"3 5 6 6 7 100 -> 179":    {0, 5},
		"25 50 75 100 3 6 -> 952": {0, 6},
		"1 3 7 10 25 50 -> 831":   {1, 0},
		"1 1 2 2 3 3 -> 999":      {999 - 81, 6},
		"100 1 2 3 4 5 -> 100":    {0, 1},
		"3 3 25 50 75 100 -> 996": {0, 6},

		"3 3 25 50 75 100 -> 996; max-product 30000": {1, 0},
	} {
		got := testenv.Must(testenv.Must(chiffres.ParsePuzzle(text)).Solve())
		if got.Distance() != want.distance || want.tiles != 0 && got.TilesUsed() != want.tiles {
			t.Errorf("got\n%v\nwant %+v", got, want)
		}
		checkSolution(t, got)
	}
}

func TestATieGoesToFewerTilesAndThenToTheLowerValue(t *testing.T) {
	for text, want := range map[string]int{"10 20 -> 15": 10, "4 10 -> 8": 10, "4 10 -> 12": 10, "7 10 -> 5": 7} {
		if got := testenv.Must(testenv.Must(chiffres.ParsePuzzle(text)).Solve()); got.Value != want {
			t.Errorf("%s gave %d, want %d", text, got.Value, want)
		}
	}
}

func TestSolveAgreesWithPlainSearch(t *testing.T) {
	random := seeded(1)
	sizes := slices.Concat(slices.Repeat([]int{1, 2, 3, 4, 4, 5}, 25), []int{6, 6, 6})
	for _, size := range sizes {
		compareSolveWithPlain(t, randomTiles(random, size), pick(random, 0, 0, 50, 30_000), random.Uint64())
	}
}

func TestSolveAgreesWithPlainSearchOnSevenTiles(t *testing.T) {
	testenv.Long(t)
	compareSolveWithPlain(t, []int{2, 3, 7, 10, 25, 75, 913}, 0, 1)
	compareSolveWithPlain(t, []int{1, 1, 2, 3, 3, 8, 100}, 500, 2)
}

func compareSolveWithPlain(t *testing.T, tiles []int, maxProduct int, seed uint64) {
	t.Helper()
	random, fewest := seeded(seed), plainFewest(tiles, maxProduct)
	for range 20 {
		target := 1 + random.IntN(pick(random, 30, 999, 20_000, chiffres.MaxTarget))
		p := chiffres.Puzzle{Tiles: tiles, Target: target, Rules: chiffres.Rules{MaxProduct: maxProduct}}
		got := testenv.Must(p.Solve())
		if value, used := plainBest(fewest, p.Target); got.Value != value || got.TilesUsed() != used {
			t.Fatalf("got\n%v\nwant %d with %d tiles", got, value, used)
		}
		checkSolution(t, got)

		p.Tiles = slices.Clone(tiles)
		random.Shuffle(len(tiles), func(i, j int) { p.Tiles[i], p.Tiles[j] = p.Tiles[j], p.Tiles[i] })
		if other := testenv.Must(p.Solve()); !slices.Equal(other.Steps, got.Steps) || other.Expression() != got.Expression() {
			t.Fatalf("the order of the tiles matters:\n%v\n%v", got, other)
		}
	}
}

// checkSolution replays the steps, and has Go's own parser read the expression.
func checkSolution(t *testing.T, s chiffres.Solution) {
	t.Helper()
	hand := slices.Clone(s.Puzzle.Tiles)
	for _, step := range s.Steps {
		for _, operand := range []int{step.A, step.B} {
			i := slices.Index(hand, operand)
			if i < 0 {
				t.Fatalf("%d is not available in\n%v", operand, s)
			}
			hand = slices.Delete(hand, i, i+1)
		}
		if step.A < step.B || step.Result != plainStep(step.A, step.Op.String(), step.B, s.Puzzle.Rules.MaxProduct) {
			t.Fatalf("%v is illegal in\n%v", step, s)
		}
		hand = append(hand, step.Result)
	}
	if !slices.Contains(hand, s.Value) {
		t.Fatalf("the steps do not make the value in\n%v", s)
	}
	n := readExpression(testenv.Must(parser.ParseExpr(s.Expression())), s.Puzzle.Rules.MaxProduct)
	if n.value != s.Value || n.tiles != s.TilesUsed() {
		t.Fatalf("the expression makes %d with %d tiles in\n%v", n.value, n.tiles, s)
	}
	ast.Inspect(testenv.Must(parser.ParseExpr(s.Expression())), func(node ast.Node) bool {
		if brackets, ok := node.(*ast.ParenExpr); ok {
			text, from, to := s.Expression(), int(brackets.Lparen)-1, int(brackets.Rparen)-1
			bare := readExpression(testenv.Must(parser.ParseExpr(text[:from]+text[from+1:to]+text[to+1:])), s.Puzzle.Rules.MaxProduct)
			if bare.value == n.value && bare.normalForm() == n.normalForm() {
				t.Fatalf("needless brackets at %d in %s", from, text)
			}
		}
		return true
	})
}

// plainStep returns -1 for an illegal step, and for any step on -1.
func plainStep(a int, op string, b, maxProduct int) int {
	switch {
	case a < 1 || b < 1:
	case op == "+":
		return a + b
	case op == "-" && a > b:
		return a - b
	case op == "*" && a <= math.MaxInt/b && (maxProduct == 0 || a*b <= maxProduct):
		return a * b
	case op == "/" && a%b == 0:
		return a / b
	}
	return -1
}

func readExpression(e ast.Expr, maxProduct int) *plainNumber {
	if step, ok := ast.Unparen(e).(*ast.BinaryExpr); ok {
		a, b, op := readExpression(step.X, maxProduct), readExpression(step.Y, maxProduct), step.Op.String()
		return &plainNumber{plainStep(a.value, op, b.value, maxProduct), a.tiles + b.tiles, op[0], a, b}
	}
	if tile := ast.Unparen(e).(*ast.BasicLit); tile.Kind == token.INT {
		return &plainNumber{value: testenv.Must(strconv.Atoi(tile.Value)), tiles: 1}
	}
	return &plainNumber{value: -1}
}

func TestEightLargeTilesDoNotOverflow(t *testing.T) {
	for _, tiles := range [][]int{slices.Repeat([]int{9999}, 8), {8192, 8192, 8192, 8192, 4096, 4096, 3, 9973}} {
		for _, target := range []int{1, 3, 77_777, chiffres.MaxTarget} {
			checkSolution(t, testenv.Must(chiffres.NewPuzzle(target, tiles...).Solve()))
		}
	}
	// 8192⁴ × 4096 is 2⁶⁴, which would wrap to 0 and leave the 3.
	_, err := chiffres.NewPuzzle(3, 8192, 8192, 8192, 8192, 4096, 3).Check("8192*8192*8192*8192*4096 + 3")
	wantError(t, err, chiffres.ErrIllegal, "overflows")
}

// A countdown is a context that is cancelled once it has been asked often enough.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left >= 0 {
		return nil
	}
	return context.Canceled
}

func TestLongWorkCanBeCancelledMidway(t *testing.T) {
	hard := chiffres.NewPuzzle(999_983, 3, 7, 23, 25, 50, 75, 97, 100)
	for name, work := range map[string]func(context.Context) error{
		"solve": func(ctx context.Context) error { _, err := hard.SolveContext(ctx); return err },
		"count": func(ctx context.Context) error { _, err := hard.CountSolutions(ctx); return err },
		"solutions": func(ctx context.Context) error {
			return hard.EachSolution(ctx, func(chiffres.Solution) error { return nil })
		},
		"hint": func(ctx context.Context) error { _, err := testenv.Must(chiffres.NewGame(hard)).Hint(ctx); return err },
		"deal": func(ctx context.Context) error {
			_, err := chiffres.Standard.DealContext(ctx, 1, chiffres.Large(0), chiffres.Needing(1))
			return err
		},
	} {
		if err := work(&countdown{Context: t.Context(), left: 100}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s gave %v, want it cancelled", name, err)
		}
	}
}

func TestPuzzlesPastTheLimitsAreRefused(t *testing.T) {
	for cause, p := range map[string]chiffres.Puzzle{
		"no tiles":                      {Target: 100},
		"9 tiles are over the limit":    chiffres.NewPuzzle(100, 1, 2, 3, 4, 5, 6, 7, 8, 9),
		"tile 0 is outside the limits":  chiffres.NewPuzzle(100, 0, 1),
		"10000 is outside the limits 1": chiffres.NewPuzzle(100, 10_000),
		"target 0 is outside":           chiffres.NewPuzzle(0, 1),
		"limits 1..999999":              chiffres.NewPuzzle(1_000_000, 1),
		"cap on products is -1":         {Tiles: []int{1}, Target: 1, Rules: chiffres.Rules{MaxProduct: -1}},
	} {
		_, errSolve := p.Solve()
		_, errAll := p.Solutions()
		_, errCheck := p.Check("1")
		_, errGame := chiffres.NewGame(p)
		for _, err := range []error{errSolve, errAll, errCheck, errGame} {
			wantError(t, err, chiffres.ErrIllegal, cause)
		}
	}
}

func TestSolutionsAreThoseOfPlainSearch(t *testing.T) {
	random := seeded(2)
	for round := range 61 {
		tiles, maxProduct := randomTiles(random, 2+round%4), pick(random, 0, 0, 60)
		if round == 60 {
			tiles = example().Tiles
		}
		targets := []int{1, tiles[0], tiles[0] + tiles[1], 1 + random.IntN(200)}
		if len(tiles) == 6 {
			targets = []int{179}
		}
		want := map[int]map[string]bool{}
		for _, target := range targets {
			want[target] = map[string]bool{}
		}
		everyNumber(tiles, maxProduct, func(n *plainNumber) {
			if slices.Contains(targets, n.value) {
				want[n.value][n.normalForm()] = true
			}
		})
		for target, forms := range want {
			p := chiffres.Puzzle{Tiles: tiles, Target: target, Rules: chiffres.Rules{MaxProduct: maxProduct}}
			got := testenv.Must(p.Solutions())
			if count := testenv.Must(p.CountSolutions(t.Context())); count != len(forms) {
				t.Fatalf("%v: counted %d, want %d", p, count, len(forms))
			}
			for _, s := range got {
				checkSolution(t, s)
				form := readExpression(testenv.Must(parser.ParseExpr(s.Expression())), maxProduct).normalForm()
				if !forms[form] {
					t.Fatalf("%v: %s is listed twice, or is no solution", p, s.Expression())
				}
				delete(forms, form)
			}
			if len(forms) > 0 {
				t.Fatalf("%v: not listed: %v", p, forms)
			}
			if !slices.IsSortedFunc(got, func(a, b chiffres.Solution) int { return a.TilesUsed() - b.TilesUsed() }) {
				t.Fatalf("%v: the shortest do not come first", p)
			}
		}
	}
}

func TestReorderingOrSwappingEqualTilesMakesNoNewSolution(t *testing.T) {
	for text, want := range map[string]string{
		"10 20 40 -> 70": "[40 + 20 + 10]",
		"5 5 7 -> 35":    "[7 * 5]",
		"2 2 -> 4":       "[2 * 2 2 + 2]",
		"1 100 -> 100":   "[100 100 * 1 100 / 1]",
		"2 3 -> 7":       "[]",
	} {
		var got []string
		for _, s := range testenv.Must(testenv.Must(chiffres.ParsePuzzle(text)).Solutions()) {
			got = append(got, s.Expression())
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s has the solutions %q, want %s", text, got, want)
		}
	}
}

func TestEachSolutionStopsAtAnError(t *testing.T) {
	enough, visits := errors.New("enough"), 0
	err := example().EachSolution(t.Context(), func(chiffres.Solution) error {
		visits++
		return enough
	})
	if !errors.Is(err, enough) || visits != 1 {
		t.Errorf("got %v after %d visits", err, visits)
	}
	wantError(t, example().EachSolution(t.Context(), nil), chiffres.ErrIllegal, "no function")
}
