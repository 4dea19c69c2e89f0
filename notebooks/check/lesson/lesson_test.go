package lesson

import (
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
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
	} {
		if err := check(Lesson{Name: "l", Exercises: exercises}, "f", func(int) {}); err == nil || !strings.Contains(err.Error(), says) {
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

// tried runs an exercise's cases in this process.
func tried(e Exercise, function any) report {
	return attempt(func() (*trial, error) { return Lesson{}.newTrial(e, function) }, func(int) {})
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
	if f := tried(e, overdraw).Failure; f == nil || f.Want != "an error, leaving &10, 30" || f.Got != "an error, leaving &-20, 30" {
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
	if r := tried(e, byYears); r.Failure != nil || r.Answers == nil {
		t.Errorf("got %+v", r.Failure)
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
		if got := tried(Exercise{Name: "f", Cases: Cases{Call(1), Call(2)}}, solution).Flaw; !strings.Contains(got, says) {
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
