package chiffres

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Text returns the form that [ParsePuzzle] reads, such as "3 5 6 6 7 100 -> 179".
// Rules that differ from the standard follow, as in "; pool 28; max-product 30000".
func (p Puzzle) Text() string {
	clauses := []string{fmt.Sprintf("%s -> %d", spaced(p.Tiles), p.Target)}
	rules, standard := p.Rules.filled(), Rules{}.filled()
	switch {
	case !rules.hasNamedPool():
		clauses = append(clauses, "from "+spaced(rules.Pool))
	case len(rules.Pool) != len(standard.Pool):
		clauses = append(clauses, fmt.Sprint("pool ", len(rules.Pool)))
	}
	if rules.Tiles != standard.Tiles {
		clauses = append(clauses, fmt.Sprint("draw ", rules.Tiles))
	}
	if rules.MinTarget != standard.MinTarget || rules.MaxTarget != standard.MaxTarget {
		clauses = append(clauses, fmt.Sprintf("targets %d..%d", rules.MinTarget, rules.MaxTarget))
	}
	if rules.MaxProduct != 0 {
		clauses = append(clauses, fmt.Sprint("max-product ", rules.MaxProduct))
	}
	return strings.Join(clauses, "; ")
}

// Text returns the form that [ParseGame] reads: the puzzle's text and then the
// steps, as in "3 5 6 6 7 100 -> 179; 100 + 6 = 106".
func (g *Game) Text() string {
	if g.started() != nil {
		return ""
	}
	clauses := []string{g.puzzle.Text()}
	if g.constraints.hasLarge {
		clauses = append(clauses, fmt.Sprint("large ", g.constraints.large))
	}
	if g.constraints.solvable {
		clauses = append(clauses, "solvable")
	}
	if g.constraints.needing > 0 {
		clauses = append(clauses, fmt.Sprint("needing ", g.constraints.needing))
	}
	if g.constraints.hasWays {
		clauses = append(clauses, fmt.Sprint("ways ", g.constraints.ways.low, " ", g.constraints.ways.high))
	}
	if g.redeals > 0 {
		clauses = append(clauses, fmt.Sprint("redeals ", g.redeals))
	}
	replay := g.Clone()
	replay.Retry()
	for n, step := range g.steps {
		after := g.numbers
		if n+1 < len(g.earlier) {
			after = g.earlier[n+1]
		}
		clauses = append(clauses, replay.retrace(step, after))
	}
	if len(g.marked) > 0 {
		clauses = append(clauses, "mark "+spaced(g.marked))
	}
	return strings.Join(clauses, "; ")
}

// retrace takes a step so that it leaves the given numbers, and returns the clause that does so.
// A typed step takes the newest of equal numbers; marks can take an older one.
func (g *Game) retrace(step Step, after []int) string {
	newest := g.newest(step.A, -1)
	if g.record(step, newest, g.newest(step.B, newest)); slices.Equal(g.numbers, after) {
		return fmt.Sprintf("%d %v %d = %d", step.A, step.Op, step.B, step.Result)
	}
	before := g.earlier[len(g.earlier)-1]
	var used []int
	for i, number := range before {
		if kept := i - len(used); kept == len(after)-1 || after[kept] != number {
			used = append(used, i)
		}
	}
	g.numbers = after
	return fmt.Sprintf("mark %s; %v", spaced(used), step.Op)
}

// ParsePuzzle reads what [Puzzle.Text] writes. It also takes → or = for the
// arrow, and commas or square brackets round the tiles.
func ParsePuzzle(text string) (Puzzle, error) {
	p, rest, err := parsePuzzle(text)
	if err == nil && len(rest) > 0 {
		return Puzzle{}, malformed("%.40q is not a rule: use pool, from, draw, targets or max-product", rest[0])
	}
	return p, err
}

// ParseGame reads what [Game.Text] writes, and checks each step.
func ParseGame(text string) (*Game, error) {
	p, clauses, err := parsePuzzle(text)
	if err != nil {
		return nil, err
	}
	g := &Game{puzzle: p}
	g.Retry()
	for _, clause := range clauses {
		if err := g.replay(clause); err != nil {
			return nil, fmt.Errorf("in %.40q: %w", clause, err)
		}
	}
	return g, nil
}

func (g *Game) replay(clause string) (err error) {
	if op, err := ParseOp(clause); err == nil {
		return g.Apply(op)
	}
	switch word, rest := firstWord(clause); word {
	case "large", "needing":
		count, err := parseNumber(rest)
		if err != nil {
			return err
		}
		return g.constraints.add(g.puzzle.Rules.filled(), map[string]Condition{"large": Large(count), "needing": Needing(count)}[word])
	case "ways":
		if ways, err := parseNumbers(rest); err == nil && len(ways) == 2 {
			return g.constraints.add(g.puzzle.Rules.filled(), Ways(ways[0], ways[1]))
		}
	case "solvable":
		if rest == "" {
			return g.constraints.add(g.puzzle.Rules.filled(), Solvable())
		}
	case "redeals":
		g.redeals, err = parseNumber(rest)
		return err
	case "mark":
		indexes, err := parseNumbers(rest)
		for i := 0; i < len(indexes) && err == nil; i++ {
			err = g.Mark(indexes[i])
		}
		return err
	}
	return g.Play(clause)
}

// parsePuzzle reads the puzzle and its rules, and returns the other clauses.
func parsePuzzle(text string) (p Puzzle, rest []string, err error) {
	head, tail, _ := strings.Cut(text, ";")
	tiles, target, found := strings.Cut(strings.NewReplacer("->", "=", "→", "=").Replace(head), "=")
	if !found {
		return Puzzle{}, nil, malformed("%.40q is not a puzzle: write it as 3 5 6 6 7 100 -> 179", head)
	}
	if p.Tiles, err = parseNumbers(tiles); err != nil {
		return Puzzle{}, nil, err
	}
	if p.Target, err = parseNumber(target); err != nil {
		return Puzzle{}, nil, err
	}
	for clause := range strings.SplitSeq(tail, ";") {
		clause = strings.TrimFunc(clause, isSpacing)
		isRule, err := p.Rules.set(clause)
		if err != nil {
			return Puzzle{}, nil, fmt.Errorf("in %.40q: %w", clause, err)
		}
		if !isRule && clause != "" {
			rest = append(rest, clause)
		}
	}
	if err := p.check(); err != nil {
		return Puzzle{}, nil, err
	}
	return p, rest, nil
}

// set follows a clause, if it is a rule.
func (r *Rules) set(clause string) (isRule bool, err error) {
	switch word, rest := firstWord(clause); word {
	case "pool":
		if r.Pool = map[string][]int{"24": Pool24(), "28": Pool28()}[rest]; r.Pool == nil {
			err = malformed(`the pool is 24 or 28; list the tiles of another after "from"`)
		}
	case "from":
		r.Pool, err = parseNumbers(rest)
	case "draw":
		r.Tiles, err = parseNumber(rest)
	case "targets":
		low, high, _ := strings.Cut(rest, "..")
		if r.MinTarget, err = parseNumber(low); err == nil {
			r.MaxTarget, err = parseNumber(high)
		}
		if err == nil && min(r.MinTarget, r.MaxTarget) < 1 {
			err = illegal("targets are within the limits 1..%d", MaxTarget)
		}
	case "max-product":
		r.MaxProduct, err = parseNumber(rest)
	default:
		return false, nil
	}
	return true, err
}

// ParseTiles reads the tiles of one puzzle, separated by spaces, commas or semicolons.
func ParseTiles(text string) ([]int, error) {
	tiles, err := parseNumbers(text)
	if err == nil {
		err = checkTiles(tiles)
	}
	if err != nil {
		return nil, err
	}
	return tiles, nil
}

// ParsePool reads "24" or "28" as that pool, and else a list of tiles like [ParseTiles], of any length.
func ParsePool(text string) ([]int, error) {
	pool, err := parseNumbers(text)
	switch {
	case err != nil:
		return nil, err
	case slices.Equal(pool, []int{24}):
		return Pool24(), nil
	case slices.Equal(pool, []int{28}):
		return Pool28(), nil
	case len(pool) < 2:
		return nil, malformed("%.20q is not a pool: give 24, 28, or a list of tiles", text)
	}
	return pool, checkTileValues(pool)
}

func parseNumbers(text string) ([]int, error) {
	var numbers []int
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return isSpacing(r) || strings.ContainsRune(",;[]", r) }) {
		number, err := parseNumber(field)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}

func parseNumber(text string) (int, error) {
	text = strings.TrimFunc(text, isSpacing)
	number, err := strconv.Atoi(text)
	switch {
	case text == "":
		return 0, malformed("a number is missing")
	case errors.Is(err, strconv.ErrRange):
		return 0, illegal("%.20s… is past every limit: tiles are 1..%d and targets 1..%d", text, MaxTile, MaxTarget)
	case err != nil:
		return 0, malformed("%.20q is not a whole number", text)
	}
	return number, nil
}

// firstWord splits off the leading word, in lower case.
func firstWord(text string) (word, rest string) {
	text = strings.TrimFunc(text, isSpacing)
	rest = strings.TrimLeftFunc(text, func(r rune) bool { return unicode.IsLetter(r) || r == '-' })
	return strings.ToLower(text[:len(text)-len(rest)]), strings.TrimFunc(rest, isSpacing)
}
