package released

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

// tables lists a small run of each command that prints a table. All are seeded, so they pin what a seed gives too.
func tables(release string) []string {
	lines := []string{
		"wordsearch words --seed 63",
		"compare words --letters cat/ore/wed",
		"wordsearch sweep --seeds 0..99 --histogram",
		"chiffres deal --seed 1 --count 20 --answers",
		"chiffres deal --seed 1 --count 5 --large 1 --needing 4",
		"chiffres reach 3 5 6 6 7 100",
		"chiffres solutions --target 179 3 5 6 6 7 100",
		"chiffres sweep --tiles 4 --worst 5",
		"chiffres sweep --tiles 4 --by cap --max-product 500",
		"chiffres solutions --target 24 1 2 2 3 7 10 100", // seven tiles have goals that are too large to remember
		"chiffres solutions --target 952 3 6 25 50 75 100",
		"chiffres solutions --target 60 --max-product 90 2 3 4 5 5 12 21",
		"pousse solve --size 3",
		"pousse tournament --games 4 random greedy search:2",
		"pousse tournament --games 4 --pairings random greedy search:2",
	}
	for study := range strings.FieldsSeq("seed count rank extreme length direction square word size dictionary") {
		lines = append(lines, "wordsearch sweep --seeds 0..99 --by "+study)
	}
	for study := range strings.FieldsSeq("target large needed distance set") {
		lines = append(lines, "chiffres sweep --tiles 4 --by "+study)
	}
	for study := range strings.FieldsSeq("edge ending line move opening size square") {
		lines = append(lines, "pousse sweep --sizes 4 --games 500 --by "+study)
	}
	if release == testenv.Version1 {
		return lines
	}
	return append(lines,
		"wordsearch words --seed 63 --counts",
		"wordsearch sweep --seeds 0..99 --by letters",
		"chiffres deal --seed 1 --count 3 --solutions 1..3",
		"chiffres solutions --count --target 179 3 5 6 6 7 100",
		"chiffres sweep --tiles 4 --by tile",
		"chiffres sweep --tiles 4 --by solutions --draws 20",
		"pousse analyse --depth 3 L2 L4 L2 B1 L2 T4 L2",
		"pousse analyse --depth 3 --next L2 L4",
	)
}

func TestColumnsAndTheirValuesRemain(t *testing.T) {
	t.Parallel()
	for _, release := range releases {
		for _, line := range tables(release) {
			sameColumns(t, release, strings.Fields(line)...)
		}
	}
}

func TestGradesColumnsRemain(t *testing.T) {
	t.Parallel()
	sameColumns(t, testenv.Version2, "grade", testenv.Must(filepath.Abs("doc.go"))) // no notebook, so the row is made at once
}

// sameColumns checks that each released column is in its place, with its values. New ones may follow.
// It compares the text, quotes and all, since many scripts only cut a line at its commas.
func sameColumns(t *testing.T, release string, args ...string) {
	t.Helper()
	released, current := both(t, release, append(args, "--format", "csv")...)
	want, got := strings.Split(released, "\n"), strings.Split(current, "\n")
	if len(want) < 3 || len(got) != len(want) {
		t.Errorf("%q gives %d lines, and gave %d", args, len(got), len(want))
		return
	}
	for i, line := range want {
		if !strings.HasPrefix(got[i]+",", line+",") {
			t.Errorf("%q, line %d: got %s, and the release gave %s", args, i+1, got[i], line)
			return
		}
	}
}

func TestJSONFieldsRemain(t *testing.T) {
	t.Parallel()
	for _, line := range []string{
		"chiffres solve --target 179 3 5 6 6 7 100",
		"chiffres solve --target 831 1 3 7 10 25 50",
		"pousse replay --size 3 L1 T2 L1",
		"pousse sweep --sizes 3..4 --games 100",
		"wordsearch words --seed 7",
	} {
		released, current := both(t, testenv.Version2, strings.Fields(line+" --format json")...)
		var want, got any
		testenv.OK(t, json.Unmarshal([]byte(released), &want))
		testenv.OK(t, json.Unmarshal([]byte(current), &got))
		if !holds(got, want) {
			t.Errorf("%s gives %s, and the release gave %s", line, current, released)
		}
	}
}

// holds reports whether got is want, but for fields added to its objects.
func holds(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range want {
			if !holds(fields[name], value) {
				return false
			}
		}
		return true
	case []any:
		items, _ := got.([]any)
		return slices.EqualFunc(items, want, holds)
	}
	return reflect.DeepEqual(got, want)
}
