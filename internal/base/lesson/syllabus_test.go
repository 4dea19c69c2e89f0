package lesson

import (
	"slices"
	"testing"
)

func TestCompareHasTheHandoutsPoints(t *testing.T) {
	l, err := Named("compare")
	if err != nil {
		t.Fatal(err)
	}
	points := make([]int, l.Steps())
	for _, e := range l.Exercises {
		points[e.Step-1] += e.Points
	}
	if want := []int{0, 5, 20, 5, 5, 5, 0, 15, 0}; !slices.Equal(points, want) || l.Points() != 55 {
		t.Errorf("got %v, want %v", points, want)
	}
}

// A check is asked for by the exercise's name alone.
func TestNoTwoExercisesShareAName(t *testing.T) {
	for _, l := range All() {
		for _, e := range l.Exercises {
			if found, _, _ := Find(e.Name); found.Name != l.Name {
				t.Errorf("%s is in both %s and %s", e.Name, found.Name, l.Name)
			}
		}
	}
}
