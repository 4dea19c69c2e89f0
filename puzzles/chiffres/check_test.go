package chiffres_test

import (
	"errors"
	"strings"
	"testing"

	"puzzlebook/puzzles/chiffres"
)

var rightAnswers = []string{
	"(100 - 7 * 6) * 3 + 5",
	"(100-7x6)X3+5",
	"\ufeff ( 100 − 7 × 6 )\t×\u00a03 + 5 \r\n",
	"[(100 + 6) * 5 + 7] ÷ 3",
	"((100+6)*5+7):3 = 179",
	"179 = (100/5 + 6) * 7 - 3",
	"6 x 7 = 42; 100 - 42 = 58; 3 * 58 = 174; 174 + 5 = 179",
	"7*6\r\n100-42\r58*3\n\n174+5",
}

func TestRightAnswersAreAccepted(t *testing.T) {
	for _, answer := range rightAnswers {
		s, err := example().Check(answer)
		if err != nil || s.Value != 179 || s.TilesUsed() != 5 {
			t.Fatalf("%q gave %v, %v", answer, s, err)
		}
		checkSolution(t, s)
	}
	if s, err := chiffres.NewPuzzle(100, 100, 1).Check("100"); err != nil || len(s.Steps) != 0 {
		t.Errorf("a tile equal to the target gave %v, %v", s, err)
	}
}

func TestIllegalAnswersAreExplained(t *testing.T) {
	for answer, cause := range map[string]string{
		"100 + 3 * 3":              "tile 3 is used twice",
		"6 * 6 * 6":                "tile 6 is used 3 times, but only 2 were dealt",
		"100 + 79":                 "79 was not dealt: the tiles are 3 5 6 6 7 100",
		"179":                      "179 was not dealt",
		"100 / 3 * 6":              "100 ÷ 3 is a fraction",
		"3 / 6":                    "3 ÷ 6 is a fraction",
		"3 - 5 + 100":              "3 − 5 is negative",
		"100 / (6 - 6)":            "6 − 6 is zero",
		"7 * 6 = 43":               "7 × 6 is 42, not 43",
		"7 * 6 = 42; 42 + 42":      "the result 42 is already used",
		"99999999999999999999 + 1": "at character 1 is too large",
	} {
		_, err := example().Check(answer)
		wantError(t, err, chiffres.ErrIllegal, cause)
	}
	capped := chiffres.Puzzle{Tiles: []int{100, 301, 3}, Target: 30_000, Rules: chiffres.Rules{MaxProduct: chiffres.HandheldCap}}
	_, err := capped.Check("100 * 301")
	wantError(t, err, chiffres.ErrIllegal, "over the cap of 30000")
	capped.Tiles[1] = 300
	if _, err := capped.Check("100 * 300"); err != nil {
		t.Errorf("a product at the cap gave %v", err)
	}
}

func TestSyntaxErrorsHaveAPlace(t *testing.T) {
	for answer, cause := range map[string]string{
		" ":                      "the answer is empty",
		"100 +":                  `character 6: expected a number or "(", but the expression ends`,
		"(100 + 6":               `character 9: expected an operator or ")"`,
		"(100 + 6]":              `character 9: expected an operator or ")", found "]"`,
		"100 + 6)":               `character 8: expected an operator, found ")"`,
		"7 × 6 ÷ ^":              `character 9: expected a number or "(", found "^"`,
		"100 6":                  `character 5: expected an operator, found "6"`,
		"-3 + 100":               "character 1",
		"3.5 * 6":                "character 2",
		"79 + 79 +":              "character 10", // syntax is judged before the tiles
		strings.Repeat("(", 1e6): "deeper than the limit",
	} {
		_, err := example().Check(answer)
		wantError(t, err, chiffres.ErrMalformed, cause)
	}
}

func TestALegalAnswerOffTargetIsMeasured(t *testing.T) {
	s, err := example().Check("(100 + 6) * 3")
	wantError(t, err, chiffres.ErrOffTarget, "makes 318, not 179: off by 139")
	if s.Value != 318 || s.TilesUsed() != 3 {
		t.Errorf("got %v", s)
	}
}

func FuzzCheck(f *testing.F) {
	for _, answer := range append(rightAnswers, "6 = 6", "6/6; 1 + 5; 6 * 3", "((", "3=", "\xff") {
		f.Add(answer)
	}
	f.Fuzz(func(t *testing.T, answer string) {
		s, err := example().Check(answer)
		switch {
		case err == nil && s.Value != 179:
			t.Fatalf("accepted %v", s)
		case err == nil || errors.Is(err, chiffres.ErrOffTarget):
			checkSolution(t, s)
			if again, _ := example().Check(s.Expression()); again.Value != s.Value {
				t.Fatalf("%q reads back as %v", s.Expression(), again)
			}
		case errors.Is(err, chiffres.ErrMalformed) == errors.Is(err, chiffres.ErrIllegal) || strings.Contains(err.Error(), "\n"):
			t.Fatalf("error %q should be one line of one kind", err)
		}
	})
}
