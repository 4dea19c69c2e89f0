package chiffres_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"puzzlebook/internal/number"
	"puzzlebook/puzzles/chiffres"
)

var postedTiles = []int{100, 50, 25, 10, 7, 4, 2}

var postedAnswers = map[string]int{
	"100 x 50 = 5,000; 5,000 / 10 = 500":     500,
	"100x50=5,000,5,000/10=500":              500,
	"100 x 50 = 5 000 5 000 / 10 = 500":      500,
	"100 x 25 = 2.500 : 10 = 250":            250,
	"25(4+2)":                                150,
	"(4+2)25 + {7}":                          157,
	"(25 + 7) (4 + 2)":                       192,
	"25x4+7=107.":                            107,
	"25x4=100 100+7=107":                     107,
	"25x4=100,100+7=107":                     107,
	"25x4=100 (7+2)x100=900":                 900,
	"25 x 4 = 100, 100 + 7 = 107":            107,
	"25 x 4 = 100. Then 100 + 7 = 107!":      107,
	"25 x 4 = 100 + 7 = 107":                 107,
	"25 + 4 = 29 x 2 = 58 - 7 = 51":          51,
	"25 x 4 = 100, + 7 = 107\nx 2":           214,
	"(25 x 4) + 7 = 100 + 7 = 107":           107,
	"107 = 25 x 4 + 7 = 107":                 107,
	"25 x 4 = 100 x 100 = 10,000 / 50 = 200": 200,
}

func TestAnswersAsPeoplePostThem(t *testing.T) {
	for answer, target := range postedAnswers {
		s, err := chiffres.NewPuzzle(target, postedTiles...).Check(answer)
		if err != nil {
			t.Errorf("%q: %v", answer, err)
			continue
		}
		checkSolution(t, s)
		if !slices.Contains(plainResults(answer, postedTiles), target) {
			t.Errorf("the plain evaluator does not get %d from %q", target, answer)
		}
	}
}

func TestWrongAnswersInThoseFormsAreRefused(t *testing.T) {
	for answer, cause := range map[string]string{
		"25 x 4 = 101 + 7 = 108":    "25 × 4 is 100, not 101",
		"25 x 4 = 101 101 + 7":      "25 × 4 is 100, not 101",
		"25 x 4 = 99 = 100 + 7":     "25 × 4 is 100, not 99",
		"25 x 4 = 100 + 4 = 104":    "tile 4 is used twice",
		"25 x 4 + 7 = 100 + 8":      "100 + 7 is 107, not 108",
		"25 x 4 = 100 + 7 = 107.5":  "syntax error at character 23",
		"100 x 50 = 50,000":         "100 × 50 is 5000, not 50000",
		"2,100 + 7":                 "2100 was not dealt",
		"25 x 4 100 + 7":            "syntax error at character 8",
		"2,50 + 50 + 7":             "syntax error at character 2",
		"100 / 2(7 + 4)":            "the divisor or the quotient",
		"+ 100 + 7":                 "syntax error at character 1",
		"50 x 2 = 100 + 100 + 100 ": "tile 100 is used twice",
	} {
		_, err := chiffres.NewPuzzle(107, postedTiles...).Check(answer)
		if err == nil || errors.Is(err, chiffres.ErrOffTarget) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gave %v, want %q", answer, err, cause)
		}
	}
}

// postAnswer writes random steps in a random style. About one in four has a slip in its numbers.
// It returns the last result, or 0 if it has made a slip.
func postAnswer(random *rand.Rand) (answer string, result int) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	hand, space, thousands, slipped := slices.Clone(postedTiles), pick("", " "), pick("", ",", ",", " ", "."), false
	write := func(n int) string {
		if random.IntN(40) == 0 {
			n, slipped = []int{n + 1, 10 * n, 100, 25}[random.IntN(4)], true
		}
		return strings.ReplaceAll(number.Count(n), ",", thousands)
	}
	for steps := 1 + random.IntN(4); steps > 0; {
		i, j := max(random.IntN(len(hand)), (len(hand)-1)*random.IntN(2)), random.IntN(len(hand))
		op := []chiffres.Op{chiffres.Add, chiffres.Subtract, chiffres.Multiply, chiffres.Multiply, chiffres.Divide}[random.IntN(5)]
		step, err := chiffres.Standard.Step(hand[i], op, hand[j])
		if err != nil || i == j {
			continue
		}
		if runsOn := answer != "" && i == len(hand)-1 && random.IntN(2) == 0; runsOn {
			answer += pick("", ", ", "\n")
		} else if answer != "" {
			answer += pick(";", "; ", "\n", ",", ", ", " ", ". ", " then ") + write(hand[i])
		} else {
			answer = write(hand[i])
		}
		answer += strings.Join([]string{"", pick(op.String(), op.Symbol()), write(hand[j]), "=", write(step.Result)}, space)
		hand = slices.Delete(slices.Delete(hand, max(i, j), max(i, j)+1), min(i, j), min(i, j)+1)
		hand, result = append(hand, step.Result), step.Result
		steps--
	}
	if slipped {
		result = 0
	}
	return answer + pick("", ".", "\n"), result
}

// checkAgainstPlain reports whether an answer was legal, and fails if the plain evaluator has no reading that agrees.
func checkAgainstPlain(t *testing.T, answer string) (value int, legal bool) {
	t.Helper()
	s, err := chiffres.NewPuzzle(1, postedTiles...).Check(answer)
	if err != nil && !errors.Is(err, chiffres.ErrOffTarget) {
		return 0, false
	}
	if plain := plainResults(answer, postedTiles); !slices.Contains(plain, s.Value) {
		t.Fatalf("%q passes for %d, but can only make %v", answer, s.Value, plain)
	}
	return s.Value, true
}

func TestRightAnswersPassAndNoOthers(t *testing.T) {
	const signs = "0124570,. ()+-x/=;"
	random, refused, survived := rand.New(rand.NewPCG(1, 7)), 0, 0
	for range 4000 {
		answer, want := postAnswer(random)
		if got, _ := checkAgainstPlain(t, answer); want != 0 && got != want {
			t.Fatalf("%q makes %d, but was read as %d", answer, want, got)
		}
		for range 5 { // a character is added, changed or lost
			at := random.IntN(len(answer))
			sign := signs[random.IntN(len(signs)):][:random.IntN(2)]
			if _, legal := checkAgainstPlain(t, answer[:at]+sign+answer[at+random.IntN(2):]); legal {
				survived++
			} else {
				refused++
			}
		}
	}
	if min(refused, survived) < 2000 {
		t.Errorf("%d changed answers were refused, and %d were still legal", refused, survived)
	}
}

func FuzzCheckAgainstPlain(f *testing.F) {
	for answer := range postedAnswers {
		f.Add(answer)
	}
	f.Fuzz(func(t *testing.T, answer string) {
		if len(answer) < 70 {
			checkAgainstPlain(t, answer)
		}
	})
}

// What follows is the plain evaluator. It shares no code with the parser, and makes none of its
// choices: it tries every reading of a text, and has Go's own parser read the arithmetic.

var (
	plainSigns = strings.NewReplacer("x", "*", "×", "*", "·", "*", "⋅", "*", "∗", "*", "÷", "/", ":", "/", "∕", "/", "−", "-", "–", "-",
		"[", "(", "{", "(", "]", ")", "}", ")", "then", ";", "and", ";", "\n", ";", "\r", ";", "!", ";")
	plainSpace   = regexp.MustCompile(`[\s\pZ\v\x{85}\x{feff}\x{200b}]+`)
	doubtfulGap  = regexp.MustCompile(`\d[,. ]\d|\d \(`)
	besideSign   = regexp.MustCompile(`([\d)]) ?(\()|(\)) ?(\d)`)
	anyNumber    = regexp.MustCompile(`\d+`)
	leadingZeros = regexp.MustCompile(`\b0+(\d)`)
)

// plainResults returns what the legal readings of an answer make.
func plainResults(answer string, tiles []int) []int {
	return readGaps(plainSpace.ReplaceAllString(plainSigns.Replace(strings.ToLower(answer)), " "), tiles)
}

// readGaps takes each gap after a digit both as the end of a step and as nothing. A decimal point is neither.
func readGaps(text string, tiles []int) (results []int) {
	gap := doubtfulGap.FindStringIndex(text)
	if gap == nil {
		text = strings.NewReplacer(",", ";", ".", ";").Replace(text)
		text = besideSign.ReplaceAllString(besideSign.ReplaceAllString(text, "$1$3*$2$4"), "$1$3*$2$4")
		return workSteps(strings.Split(leadingZeros.ReplaceAllString(text, "$1"), ";"), tiles, 0)
	}
	before, after := text[:gap[0]+1], text[gap[0]+2:]
	if text[gap[0]+1] != '.' && strings.HasSuffix(strings.TrimRight(before, "0123456789 "), "=") {
		results = readGaps(before+";"+after, tiles)
	}
	if digits := len(after) - len(strings.TrimLeft(after, "0123456789")); digits == 3 || digits == 0 {
		results = append(results, readGaps(before+after, tiles)...)
	}
	return results
}

func workSteps(steps []string, hand []int, last int) (results []int) {
	if len(steps) == 0 {
		return []int{last}
	}
	step := strings.TrimSpace(steps[0])
	if step == "" {
		return workSteps(steps[1:], hand, last)
	}
	if strings.ContainsAny(step[:1], "+-*/") {
		step = fmt.Sprint(last, step)
	}
	sides := strings.Split(step, "=")
	if _, err := strconv.Atoi(strings.Trim(sides[0], " ()")); err == nil && len(sides) > 1 {
		sides[0], sides[1] = sides[1], sides[0]
	}
	value := plainValue(sides[0], &hand)
	return workSides(sides[1:], steps[1:], hand, value)
}

// workSides goes on from a value that was just made. The next side must equal it, or start with it.
func workSides(sides, steps []string, hand []int, value int) (results []int) {
	if value == 0 {
		return nil
	}
	hand = append(slices.Clone(hand), value)
	if len(sides) == 0 {
		return workSteps(steps, hand, value)
	}
	if plainValue(sides[0], nil) == value {
		results = workSides(sides[1:], steps, hand[:len(hand)-1], value)
	}
	if anyNumber.FindString(sides[0]) == strconv.Itoa(value) {
		next := plainValue(sides[0], &hand)
		results = append(results, workSides(sides[1:], steps, hand, next)...)
	}
	return results
}

// plainValue returns 0 for anything illegal. It takes the numbers from the hand, if there is one.
func plainValue(text string, hand *[]int) int {
	var value func(ast.Expr) int
	value = func(e ast.Expr) int {
		switch e := e.(type) {
		case *ast.ParenExpr:
			return value(e.X)
		case *ast.BasicLit:
			n, _ := strconv.Atoi(e.Value)
			if hand == nil {
				return n
			}
			if i := slices.Index(*hand, n); i >= 0 {
				*hand = slices.Concat((*hand)[:i], (*hand)[i+1:])
				return n
			}
		case *ast.BinaryExpr:
			if a, b := value(e.X), value(e.Y); a > 0 && b > 0 && (e.Op != token.QUO || a%b == 0) {
				return max(0, map[token.Token]int{token.ADD: a + b, token.SUB: a - b, token.MUL: a * b, token.QUO: a / b}[e.Op])
			}
		}
		return 0
	}
	e, err := parser.ParseExpr(text)
	if err != nil {
		return 0
	}
	return value(e)
}
