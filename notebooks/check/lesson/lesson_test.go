package lesson

import (
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"

	"puzzlebook/internal/protocol/verdict"
	"puzzlebook/internal/testenv"
)

// What a check shows is tested through the kernel, in package check. What assign makes of a lesson is tested in package grade.

func TestAFaultyLessonNamesItsFault(t *testing.T) {
	one := Cases{Call(1)}
	for says, exercises := range map[string][]Exercise{
		"at least one exercise":                   nil,
		"is not named after":                      {{Name: "a b", Cases: one}},
		"is there twice":                          {{Name: "f", Cases: one}, {Name: "f", Cases: one}},
		"negative Points":                         {{Name: "f", Cases: one, Points: -1}},
		"a Step from 1 to 100":                    {{Name: "f", Cases: one, Step: 101}},
		"has no Cases":                            {{Name: "f", Hidden: one}},
		`no exercise named "f": it has g and T.h`: {{Name: "g", Cases: one}, {Name: "T.h", Cases: one}},
		"no cases beside its Groups":              {{Name: "f", Points: 2, Groups: []Group{{Name: "a", Points: 2, Cases: one}}}},
		"halves or quarters":                      {{Name: "f", Groups: []Group{{Name: "a", Points: 0.1, Cases: one}}}},
		"group 2 needs a Name":                    {{Name: "f", Groups: []Group{{Name: "a", Cases: one}, {Name: "a", Cases: one}}}},
		"neither Cases nor Hidden":                {{Name: "f", Cases: one, Groups: []Group{{Name: "a"}}}},
	} {
		l := Lesson{Name: "l", Exercises: exercises}
		var err error
		if len(exercises) == 0 || strings.HasPrefix(says, "no exercise") {
			err = check(l, "f", func(int) {})
		} else {
			v, _ := testenv.Must(newJudge(l)).judge(len(exercises)-1, func(int) {})
			err = fault(v)
		}
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestArgumentsTakeTheirParametersTypes(t *testing.T) {
	type row []int
	for _, c := range []struct {
		function any
		given    []any
		want     string
	}{
		{func(float64, byte, int64, row, *int) {}, []any{1, 'a', 2.0, []int{3}, nil}, "[1 97 2 [3] <nil>]"},
		{func(string, ...any) {}, []any{"a", 1, nil}, "[a 1 <nil>]"},
		{func(byte) {}, []any{256}, "cannot take 256 as argument 1"},
		{func(uint) {}, []any{-1}, "cannot take -1"},
		{func(int) {}, []any{0.5}, "cannot take 0.5"},
		{func(string) {}, []any{65}, "cannot take 65"},
		{func(int) {}, []any{nil}, "cannot take nil"},
		{func(int) {}, []any{1, 2}, "a func(int) cannot take the arguments (1, 2)"},
	} {
		values, err := arguments(reflect.TypeOf(c.function), c.given)
		if got := fmt.Sprint(plain(values), err); !strings.Contains(got, c.want) {
			t.Errorf("%T: got %s, want %s", c.function, got, c.want)
		}
	}
}

// tried runs an exercise's cases in this process, up to the first that fails.
func tried(e Exercise, function any) (t *trial, failure *verdict.Evidence) {
	named := func() map[string]any { return map[string]any{"errOdd": errOdd, "errNegative": errNegative} }
	t = testenv.Must(Lesson{Errors: named}.newTrial(e, function))
	for first := 0; first < len(t.cases) && failure == nil; first = t.end(first) {
		failure = attempt(func() (*trial, error) { return t, nil }, first, func(int) {}).Failure
	}
	return t, failure
}

var errOdd, errNegative = errors.New("odd"), errors.New("negative")

func TestANamedErrorHasToMatch(t *testing.T) {
	other := errors.New("odd")
	for _, c := range []struct {
		want, got error
		says      string
	}{
		{errOdd, fmt.Errorf("half: %w", errOdd), ""},
		{errOdd, errors.Join(errNegative, errOdd), ""},
		{fmt.Errorf("half: %w", errOdd), errOdd, ""},
		{other, errOdd, ""},
		{other, io.EOF, ""},
		{errOdd, errNegative, "the error errOdd / the error errNegative"},
		{errOdd, other, "the error errOdd / an error"},
	} {
		type result struct{ err error }
		solution, answer := func() error { return c.want }, func() error { return c.got }
		_, f := tried(Exercise{Solution: solution, Cases: Cases{Call()}}, answer)
		holding := Exercise{Solution: func() result { return result{c.want} }, Cases: Cases{Call()}}
		_, inField := tried(holding, func() result { return result{c.got} })
		if (f == nil) != (c.says == "") || f != nil && f.Want+" / "+f.Got != c.says || (inField == nil) != (f == nil) {
			t.Errorf("%q for %q: got %+v, and in a field %+v", c.got, c.want, f, inField)
		}
	}
}

func TestTheFirstDifferingLineIsShown(t *testing.T) {
	for printed, want := range map[string]string{
		"sum: 7\n\nend":              "",
		"sum: 7  \r\n \nend\t\n\n":   "",
		"sum:  7\n\nend\n":           "line 1: sum:·7 / line 1: sum:··7",
		"sum:\t7\n\nend\n":           `line 1: sum:·7 / line 1: sum:\t7`,
		"sum: 7\nend\n":              "line 2: (an empty line) / line 2: end",
		"":                           "line 1: sum:·7 / line 1: (the output has ended)",
		"sum: 7\n\nend\n and more\n": "line 4: (the output has ended) / line 4: ·and·more",
	} {
		solution := func() {
			var a, b int
			testenv.Must(fmt.Scan(&a, &b))
			fmt.Printf("sum: %d \n\nend\n", a+b)
		}
		_, f := tried(Exercise{Prints: true, Solution: solution, Cases: Cases{Input("3 4\n")}}, func() { fmt.Print(printed) })
		if (f == nil) != (want == "") || f != nil && (f.Want+" / "+f.Got != want || f.Input != "3 4") {
			t.Errorf("%q: got %+v", printed, f)
		}
	}
}

type (
	counter interface{ Add(n int) int }
	total   struct{ sum int }
	history []int
	latest  struct{}
)

func (c *total) Add(n int) int { c.sum += n; return c.sum }
func (latest) Add(n int) int   { return n }
func (h *history) Add(n int) (sum int) {
	*h = append(*h, n)
	for _, each := range *h {
		sum += each
	}
	return sum
}

func TestATypeIsJudgedByItsMethods(t *testing.T) {
	making := func(made func() counter) *verdict.Evidence {
		cases := Cases{Call().Then("Add", 1).Then("Add", 2).Then("Add", 3)}
		_, f := tried(Exercise{Name: "f", Solution: func() counter { return &total{} }, Cases: cases}, made)
		return f
	}
	if f := making(func() counter { return &history{} }); f != nil {
		t.Errorf("another design fails: %+v", f)
	}
	f := making(func() counter { return latest{} })
	if f == nil || f.Call != "x := f()\nx.Add(1)\nx.Add(2)" || f.Want != "3" || f.Got != "2" {
		t.Errorf("got %+v", f)
	}
	if f := making(func() counter { return nil }); f == nil || f.Call != "f()" || f.Got != "nil" {
		t.Errorf("got %+v", f)
	}
	worked, _ := tried(Exercise{Cases: Cases{Call().Then("add", 1)}}, func() total { return total{} })
	if got := fmt.Sprint(worked.flaws()); !strings.Contains(got, "has no method add") {
		t.Errorf("got %s", got)
	}
	worked, _ = tried(Exercise{Cases: Cases{Call()}}, func() ([]counter, error) { return nil, nil })
	if got := worked.unfairness(); !strings.Contains(got, `Then("Add")`) {
		t.Errorf("got %s", got)
	}
}

func TestAnErrorDoesNotExcuseAChangedArgument(t *testing.T) {
	withdraw := func(balance *int, amount int) error {
		if amount > *balance {
			return io.EOF
		}
		*balance -= amount
		return nil
	}
	overdraw := func(balance *int, amount int) error {
		if *balance -= amount; *balance < 0 {
			return io.EOF
		}
		return nil
	}
	e := Exercise{Name: "withdraw", InPlace: true, Solution: withdraw, Cases: Cases{Call(new(10), 3), Call(new(10), 30)}}
	if _, f := tried(e, overdraw); f == nil || f.Want != "an error, leaving &10, 30" || f.Got != "an error, leaving &-20, 30" {
		t.Errorf("got %+v", f)
	}
}

func TestTwoWaysToWorkOutAFloatAgree(t *testing.T) {
	compound := func(rate float64, years int) float64 { return math.Pow(1+rate/100, float64(years)) }
	byYears := func(rate float64, years int) float64 {
		sum := 1.0
		for range years {
			sum += sum * rate / 100
		}
		return sum
	}
	e := Exercise{Name: "compound", Solution: compound}
	for halves := range 20 {
		e.Cases = append(e.Cases, Call(float64(halves)/2, 3))
	}
	if _, f := tried(e, byYears); f != nil {
		t.Errorf("got %+v", f)
	}
}

func TestCasesThatAnythingPassesAreRefused(t *testing.T) {
	for says, solution := range map[string]any{
		"it returns a func":            func(n int) func() int { return func() int { return n } },
		"it returns a chan":            func(n int) chan int { return make(chan int, n) },
		"every case gives true":        func(n int) bool { return n > 0 },
		"every case gives 0":           func(n int) float64 { return 6.6e-34 * float64(n) },
		"an empty function would pass": func(int) {},
	} {
		worked, _ := tried(Exercise{Name: "f", Cases: Cases{Call(1), Call(2)}}, solution)
		if got := fmt.Sprint(worked.flaws()); !strings.Contains(got, says) {
			t.Errorf("got %q, want %q", got, says)
		}
	}
}

func TestForbid(t *testing.T) {
	objects := Forbid("slices.Sort", "container/", "max")
	for use, want := range map[string]bool{
		"slices.SortFunc": true, "container/heap.Push": true, "max": true,
		"maximum": false, "slices.IsSorted": false, "slices.Index": false,
	} {
		if got := objects(use); (got != "") != want {
			t.Errorf("%s: got %q", use, got)
		}
	}
}
