package chiffres

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"puzzlebook/internal/number"
)

// A Solution is a way to make Value from a puzzle's tiles. Value is the
// target, or else misses it by Distance.
type Solution struct {
	Puzzle Puzzle
	Value  int
	Steps  []Step // none if Value is a tile

	// Steps cannot tell a tile from a result of the same value; the expression can.
	expression string
}

// newSolution takes its steps and its expression from one term, which should be tidy.
func newSolution(p Puzzle, t *term) Solution {
	return Solution{Puzzle: p, Value: t.value, Steps: t.steps(), expression: t.String()}
}

// Distance returns how far the value is from the target: 0 for an exact solution.
func (s Solution) Distance() int { return distance(s.Value, s.Puzzle.Target) }

// TilesUsed returns the number of tiles that the solution takes.
func (s Solution) TilesUsed() int { return len(s.Steps) + 1 }

// Expression returns the solution on one line, with + - * / and no needless
// brackets. Worked from left to right, each of its steps is legal.
func (s Solution) Expression() string {
	if s.expression != "" {
		return s.expression
	}
	// A solution that a user put together has steps only.
	var results terms
	for _, step := range s.Steps {
		a, b := results.takeOrTile(step.A), results.takeOrTile(step.B)
		results = append(results, &term{step.Result, step.Op, a, b})
	}
	return results.takeOrTile(s.Value).tidy(s.Puzzle.Rules.arithmetic()).String()
}

// String gives the puzzle, the worked lines and the expression.
func (s Solution) String() string {
	lines := []string{s.Puzzle.String()}
	for _, step := range s.Steps {
		lines = append(lines, "  "+step.String())
	}
	verdict := "Exact"
	if s.Distance() != 0 {
		verdict = "Off by " + strconv.Itoa(s.Distance())
	}
	result := strconv.Itoa(s.Value)
	if len(s.Steps) > 0 {
		result = strings.NewReplacer("-", "−", "*", "×", "/", "÷").Replace(s.Expression()) + " = " + result
	}
	return strings.Join(append(lines, fmt.Sprintf("%s, with %s: %s", verdict, number.Plain(s.TilesUsed(), "tile"), result)), "\n")
}

// MarshalJSON writes value, distance, tiles_used, expression and steps.
func (s Solution) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Value      int    `json:"value"`
		Distance   int    `json:"distance"`
		TilesUsed  int    `json:"tiles_used"`
		Expression string `json:"expression"`
		Steps      []Step `json:"steps"`
	}{s.Value, s.Distance(), s.TilesUsed(), s.Expression(), append([]Step{}, s.Steps...)})
}

func distance(a, b int) int { return max(a-b, b-a) }
