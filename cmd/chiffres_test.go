package cmd

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// chiffresArgs splits a command at spaces. An underscore stands for a space within an argument.
func chiffresArgs(command string) []string {
	args := strings.Fields("chiffres " + command)
	for i, arg := range args {
		args[i] = strings.ReplaceAll(arg, "_", " ")
	}
	return args
}

func wantChiffres(t *testing.T, stdin, command, want string) {
	t.Helper()
	if got := run(stdin, chiffresArgs(command)...); got.code != 0 || !strings.Contains(got.stdout, want) {
		t.Errorf("%s gave %+v, want exit code 0 and\n%s", command, got, want)
	}
}

func TestChiffresAnswers(t *testing.T) {
	const tiny = " --pool 1,2,2,25 --tiles 2 --targets 1..4 --format csv"
	for command, want := range map[string]string{
		"solve --target 179 3 5 6 6 7 100": "Exact, with 5 tiles: (100 − 7 × 6) × 3 + 5 = 179\n",
		"solve --target 7 --format json 2 3": `{"value":6,"distance":1,"tiles_used":2,"expression":"3 * 2",` +
			`"steps":[{"a":3,"op":"*","b":2,"result":6}]}` + "\n",
		"solve --format json 100,1_->_100":               `{"value":100,"distance":0,"tiles_used":1,"expression":"100","steps":[]}`,
		"solve --target 6 --max-product 5 2 3":           "Off by 1",
		"solve --target 6 --format csv 2 3":              "value,distance,tiles_used,expression,steps\n6,0,2,3 * 2,3 * 2 = 6\n",
		"solutions --target 4 --format csv 2 2":          "tiles_used,expression\n2,2 * 2\n2,2 + 2\n",
		"solutions --target 5 --format json 2 2":         "[]",
		"check --target 35 --answer (4+3)×5 3 4 5":       "Exact, with 3 tiles",
		"reach --targets 1..6 --format csv 2 3":          "target,tiles_needed\n1,2\n2,1\n3,1\n5,2\n6,2\n",
		"reach --targets 1..6 --format csv --missed 2 3": "target\n4\n",
		"deal --seed 1 --format csv":                     "seed,tiles,target\n1,2 7 7 10 10 100,889\n",

		"solve --format csv 2_3_4_->_6;_large_0;_redeals_2;_4_+_3_=_7": "\n6,0,2,",

		"deal --seed 0 --count 2 --large 1 --needing 4 --answers --format csv": "\n1,1 6 6 8 10 100,595,595,4,",

		// The sets are 1 2 (two draws), 1 25, 2 2 and 2 25 (two draws).
		"sweep --by large" + tiny: "large_tiles,sets,perfect_sets,solvable_puzzles,per_set,weighted\n" +
			"0,2,0,6,0.75,0.75\n1,2,0,2,0.25,0.25\n",
		"sweep --by needed" + tiny:              "tiles_needed,puzzles,per_set,weighted\n1,5,0.3125,",
		"sweep --by distance" + tiny:            "distance,puzzles,per_set,weighted\n1,5,0.625,",
		"sweep --by set" + tiny:                 "tiles,large_tiles,solvable_targets,share_of_targets,chance_of_draw\n1 2,0,3,0.75,",
		"sweep --worst 1" + tiny:                "chance_of_draw\n1 25,1,1,0.25,",
		"sweep --best 1" + tiny:                 "chance_of_draw\n1 2,",
		"sweep --by cap --max-product 1" + tiny: "tiles,lost,lowest_lost_targets\n",
	} {
		wantChiffres(t, "", command, want)
	}
}

func TestChiffresSweepGivesTheSameRowsForAnyWorkerCount(t *testing.T) {
	all := run("", chiffresArgs("sweep --format csv --workers 5")...)
	if !strings.HasPrefix(all.stdout, "target,solvable_sets,probability\n100,13240,0.999933") || strings.Count(all.stdout, "\n") != 901 ||
		all.stderr != "" {
		t.Errorf("got %.200q and %q", all.stdout, all.stderr)
	}
	const capped = "sweep --pool 28 --tiles 4 --max-product 500 --format csv --workers "
	wantChiffres(t, "", capped+"1", "\n999,")
	wantChiffres(t, "", capped+"3", run("", chiffresArgs(capped+"1")...).stdout)
}

func TestChiffresSweepReadsSetsAndSavesAChart(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("sets.csv", []byte("My sets\r\n3;3;25;50;75;100\r\n1;2\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	wantChiffres(t, "", "sweep --sets sets.csv --targets 996 --format csv --chart own.svg", "probability\n996,1,0.5\n")
	wantChiffres(t, "", "sweep --sets sets.csv --targets 996 --format csv --by cap", "\n3 3 25 50 75 100,1,996\n")
	if svg, err := os.ReadFile("own.svg"); err != nil || !strings.Contains(string(svg), "2 listed sets") {
		t.Errorf("the chart is %.80q, %v", svg, err)
	}
	wantRefusal(t, "none.txt", "chiffres", "sweep", "--sets", filepath.Join("no", "none.txt"))
}

func TestChiffresPlay(t *testing.T) {
	wantChiffres(t, "7*6\n100-42\n58*3+5\n", "play --target 179 3 5 6 6 7 100", "Le compte est bon!")
	wantChiffres(t, "text", "play --seed 1 --large 1 --needing 4", "1 6 6 8 10 100 -> 595; large 1; needing 4\n")
	wantChiffres(t, "text", "play --max-product 9 2_3_4_->_20;_3+2", "2 3 4 -> 20; max-product 9; 3 + 2 = 5\n")

	first := run("", "chiffres", "play")
	seed := strings.Trim(strings.TrimPrefix(first.stderr, "Dealt with --seed"), " .\n")
	wantChiffres(t, "", "play --seed "+seed, first.stdout)
}

func TestChiffresRefusals(t *testing.T) {
	for command, cause := range map[string]string{
		"solve 3 5":                           "give the target",
		"solve --target 8":                    "no tiles",
		"solve --target eight 3 5":            `"eight" is not a whole number`,
		"solve --target 8;pool_28 3 5":        `"8;pool 28" is not a whole number`,
		"solve --target 8 3 -5":               "tile -5 is outside the limits",
		"solve --target 8 1 2 3 4 5 6 7 8 9":  "over the limit of 8",
		"solve --target 1000000 3":            "1..999999",
		"solve --target 8 3_5_->_8":           "leave out --target",
		"solve --target 8 --max-product -1 3": "cap on products",
		"check --target 8 3 5":                "give the answer",
		"check --target 8 --answer 3*5 3 5":   "off by 7",
		"check --target 9 --answer 3*3 3 5":   "tile 3 is used twice",
		"check --target 8 --answer 3+ 3 5":    "syntax error at character 3",
		"reach --targets 0..9 3":              "limits 1..999999",
		"deal --large 5":                      "0..4 large tiles",
		"deal --count 0":                      "at least one",
		"play --large 5":                      "0..4 large tiles",
		"play --seed 1 --target 8 3 5":        "--seed has no use with your own tiles",
		"sweep --pool 25":                     "give 24, 28, or a list",
		"sweep --tiles 0":                     "1..8",
		"sweep --by colour":                   "no study",
		"sweep --best 0":                      "at least one",
		"sweep --best 1 --worst 1":            "--worst has no use with --best",
		"sweep --by large --best 1":           "--best has no use with --by large",
		"sweep --sets a --pool 28":            "--pool has no use with --sets",
		"sweep --chart a.gif":                 ".svg",
	} {
		wantRefusal(t, cause, chiffresArgs(command)...)
	}
}

func TestChiffresSolutionsAreCountedAsListed(t *testing.T) {
	for _, puzzle := range []string{"24 1 2 2 3 7 10 100", "952 3 6 25 50 75 100", "60 --max-product 90 2 3 4 5 5 12 21", "7 2 3"} {
		args := strings.Fields("chiffres solutions --format csv --target " + puzzle)
		want := fmt.Sprintf("solutions\n%d\n", strings.Count(run("", args...).stdout, "\n")-1)
		if got := run("", append(args, "--count")...).stdout; got != want {
			t.Errorf("%s: got %q, want %q", puzzle, got, want)
		}
	}
}
