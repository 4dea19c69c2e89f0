package pousse

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"puzzlebook/notebooks/check/internal/caseutil"
	"puzzlebook/notebooks/check/internal/literal"
	"puzzlebook/notebooks/check/lesson"
)

type smart interface {
	Display(direction rune) string
	Move(direction, token rune)
	IsStraight(direction rune) bool
}

// smartChain knows its cells only by their methods, since their fields are the student's to choose.
type smartChain struct {
	first     smart
	direction rune
}

func (c smartChain) display() string  { return c.first.Display(c.direction) }
func (c smartChain) move(token rune)  { c.first.Move(c.direction, token) }
func (c smartChain) isStraight() bool { return c.first.IsStraight(c.direction) }

func (c smartChain) tokens() string {
	return strings.NewReplacer("[", "", "]", "", " ", ".").Replace(c.display())
}

// smartCells makes the cases of the extra credit.
type smartCells struct{}

func (smartCells) For(function any) ([]lesson.Case, error) {
	newCell := reflect.ValueOf(function)
	if t := newCell.Type(); t.NumIn() != 0 || t.NumOut() != 1 {
		return nil, literal.WrongType("func() *SmartCell", function)
	}
	if !isSmart(newCell.Type().Out(0)) {
		return nil, errors.New("a SmartCell needs the methods Accept, Display, Move and IsStraight, " +
			"with the first lines that the lesson gave them")
	}
	newChain := func(line string, direction rune) chain {
		cells := make([]reflect.Value, len(line))
		for i, token := range line {
			if cells[i] = newCell.Call(nil)[0]; token != '.' {
				cells[i].Interface().(smart).Move(direction, token)
			}
		}
		for i := 1; i < len(cells); i++ {
			link(cells[i-1], direction, cells[i])
			link(cells[i], opposite(direction), cells[i-1])
		}
		return smartChain{cells[0].Interface().(smart), direction}
	}
	const crash = "A new cell needs a map with an Edge under each of 'N', 'E', 'S' and 'W', so that no neighbour is ever nil."
	straights := straightTrials(newChain, crash)
	for i, c := range straights {
		straights[i].Run = func() *lesson.Failure {
			f := c.Run()
			if f != nil {
				f.Advice = "Three methods share this answer. An Edge's Holds never spoils a straight. " +
					"A SmartCell's Holds compares its token, and asks its neighbour in the same direction. " +
					"IsStraight needs a cell that is not empty, and a line that Holds its token."
			}
			return f
		}
	}
	// Lines are filled by Move and read by Display, so the simplest cases of all three come first.
	all := slices.Concat(displayTrials(newChain, crash), moveTrials(newChain, crash), straights)
	slices.SortStableFunc(all, func(a, b lesson.Case) int { return strings.Count(a.Call, "[") - strings.Count(b.Call, "[") })
	longer := slices.IndexFunc(all, func(c lesson.Case) bool { return strings.Count(c.Call, "[") > 1 })
	return slices.Concat(fillingTrials(newChain, crash), all[:longer], linkingTrials(newChain, crash), all[longer:]), nil
}

// The other cases build their lines with NewSmartCell, Move and Accept, and would blame Display for a fault of theirs.
// So these two kinds come before them, and ask every method that could bear witness.

func fillingTrials(newChain chainMaker, crash string) (all []lesson.Case) {
	for _, direction := range "ESWN" {
		all = append(all, caseutil.Expect(literal.Call("NewSmartCell().Display", direction), "[ ]",
			func() string { return newChain(".", direction).display() }, func(got string) string {
				switch {
				case strings.HasPrefix(got, "[ ]"):
					return "The cell is right, and the rest comes from the Edge beyond it. An Edge's Display adds nothing."
				case strings.HasPrefix(got, "[") && strings.HasSuffix(got, "]") && len(got) == 3:
					return "NewSmartCell has to make an empty cell, whose token is a space."
				}
				return "A SmartCell shows as its token between square brackets, and an Edge as nothing."
			}), lesson.Case{
			Call: literal.Call("Move", direction, 'X') + " on a new cell", Want: "a cell that holds X",
			Run: func() *lesson.Failure {
				if c := newChain("X", direction); c.display() != "[ ]" || c.isStraight() {
					return nil
				}
				return caseutil.Wrong("a cell that is empty to both Display and IsStraight",
					"Move has to keep the token that arrives, whether or not the cell was empty.")
			},
		})
	}
	for i := range all {
		all[i].Crash = crash
	}
	return all
}

func linkingTrials(newChain chainMaker, crash string) (all []lesson.Case) {
	for _, direction := range "ESWN" {
		all = append(all, lesson.Case{
			Call: "a." + literal.Call("Accept", direction, literal.Name('b')), Want: "a has b as its neighbour", Crash: crash,
			Run: func() *lesson.Failure {
				// One way only, or a link under the wrong direction would make a ring.
				c, b := newChain("X", direction).(smartChain), newChain("O", direction).(smartChain)
				link(reflect.ValueOf(c.first), direction, reflect.ValueOf(b.first))
				if c.display() != "[X]" || !c.isStraight() {
					return nil
				}
				if c.move('X'); b.display() != "[O]" {
					return nil
				}
				return caseutil.Wrong("none of Display, IsStraight and Move gets from a to b",
					"Accept has to store the neighbour in the map, under the direction that it is given.")
			},
		})
	}
	return all
}

func link(cell reflect.Value, direction rune, neighbour reflect.Value) {
	cell.MethodByName("Accept").Call([]reflect.Value{reflect.ValueOf(direction), neighbour})
}

func isSmart(cell reflect.Type) bool {
	if cell.Kind() != reflect.Pointer || !cell.Implements(reflect.TypeFor[smart]()) {
		return false
	}
	method := reflect.Zero(cell).MethodByName("Accept")
	if !method.IsValid() {
		return false
	}
	t := method.Type()
	return t.NumIn() == 2 && t.In(0) == reflect.TypeFor[rune]() && cell.AssignableTo(t.In(1))
}

// A fault is a wrong implementation, which a student's tests have to catch.
type fault[F any] struct {
	does, advice string
	version      F
}

// mutationTrials tries a student's tests on a right implementation, and then on faulty ones.
func mutationTrials[F any](name, method string, tests func(F) bool, right F, faults []fault[F]) []lesson.Case {
	trial := func(does string, want bool, version F, advice string) lesson.Case {
		t := caseutil.Expect(name+", given a version of "+method+" that "+does, want,
			func() bool { return tests(version) }, func(bool) string { return advice })
		t.Crash = "Write a line with the characters X, O and . only, and give it at least one cell."
		return t
	}
	all := []lesson.Case{trial("is right", true, right, "Your tests reject correct code, so one of your expected answers is wrong. "+
		"Print each answer to see which.")}
	for _, f := range faults {
		all = append(all, trial(f.does, false, f.version, "Your tests let this mistake through. "+f.advice))
	}
	return all
}

type pusher = func(line string, token rune) string

func testMove(tests func(pusher) bool) []lesson.Case {
	// wrongIf is right except on some lines, so that only a test of such a line catches it.
	wrongIf := func(when func(line string) bool, wrong pusher) pusher {
		return func(line string, token rune) string {
			if when(line) {
				return wrong(line, token)
			}
			return PushLine(line, token)
		}
	}
	full := func(line string) bool { return !strings.Contains(line, ".") }
	return mutationTrials("testMove", "Move", tests, PushLine, []fault[pusher]{
		{"does nothing", "Compare what it returns with what you expect.", func(line string, _ rune) string { return line }},
		{"writes over the first cell", "Push into a line whose first cell is taken and whose second is not.",
			func(line string, token rune) string { return string(token) + line[1:] }},
		{"does not stop at a gap", "Add a line with a token beyond a gap.",
			func(line string, token rune) string { return string(token) + line[:len(line)-1] }},
		{"refuses to push a full line", "Add a line with no gap, which the push changes.",
			wrongIf(full, func(line string, _ rune) string { return line })},
		{"always puts in an X", "Push an O as well.", func(line string, _ rune) string { return PushLine(line, 'X') }},
		{"passes on the new token in place of the old", "Push a token into a line that starts with the other player's.",
			wrongIf(func(line string) bool { return line[0] != '.' }, func(line string, token rune) string {
				return PushLine(string(token)+line[1:], token)
			})},
	})
}

type judger = func(line string) bool

func testStraight(tests func(judger) bool) []lesson.Case {
	return mutationTrials("testStraight", "IsStraight", tests, StraightLine, []fault[judger]{
		{"always says false", "Add a line that is a straight.", func(string) bool { return false }},
		{"always says true", "Add a line that is not a straight.", func(string) bool { return true }},
		{"counts an empty line as a straight", "Add a line with no tokens.",
			func(line string) bool { return strings.Count(line, line[:1]) == len(line) }},
		{"takes any full line for a straight", "Add a full line that holds both players' tokens.",
			func(line string) bool { return !strings.Contains(line, ".") }},
		{"knows only X's straights", "Add a straight of O's.", func(line string) bool { return line[0] == 'X' && StraightLine(line) }},
		{"never looks at the last cell", "Add a line that is spoilt only by its last cell.",
			func(line string) bool { return StraightLine(line[:max(len(line)-1, 1)]) }},
	})
}
