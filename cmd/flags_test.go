package cmd

import (
	"errors"
	"os"
	"strings"
	"testing"
)

// Scripts pad their numbers, as seq -w does.
func TestLeadingZerosChangeNoNumber(t *testing.T) {
	for _, line := range []string{
		"chiffres deal --seed #63 --count #9",
		"chiffres solve --max-product #30000 --target #100 25 4",
		"pousse replay --size #10 L1",
		"pousse sweep --sizes #3 --games #10 --seed #8",
	} {
		plain := run("", strings.Fields(strings.ReplaceAll(line, "#", ""))...)
		padded := run("", strings.Fields(strings.ReplaceAll(line, "#", "0"))...)
		if plain.code != 0 || padded != plain {
			t.Errorf("%s: got %+v with zeros, and %+v without", line, padded, plain)
		}
	}
}

func TestBadFlagIsRefusedBeforeAnyWork(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, cause := range map[string]string{
		"pousse sweep --games 1e6":                  `"1e6" is not a whole number in plain digits`,
		"chiffres deal --seed 99999999999999999999": "too many digits",
		"pousse move --time 1":                      "with its unit, such as 200ms",
		"pousse sweep --chart a.gif":                "must end in .svg, .png or .pdf",
		"pousse tournament --chart charts/a.svg":    "there is no folder charts",
		"chiffres sweep --chart charts/a.svg":       "there is no folder charts",
		"pousse play --x human":                     "and you as person",
	} {
		wantRefusal(t, cause, strings.Fields(line)...)
	}
}

func TestChartThatCannotBeSavedLosesNoTable(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("taken.svg", 0o750); err != nil {
		t.Fatal(err)
	}
	got := run("", strings.Fields("chiffres sweep --tiles 2 --format csv --chart taken.svg")...)
	if got.code != 1 || !strings.HasPrefix(got.stdout, "target,solvable_sets,probability\n") {
		t.Errorf("got %+v, want the table and then an error", got)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("the disk is full") }

func TestFailedOutputGivesOneLine(t *testing.T) {
	for _, line := range []string{"chiffres reach 25 4", "chiffres sweep --tiles 2", "pousse sweep --games 2", "pousse replay --steps"} {
		var stderr strings.Builder
		code := Run(os.DirFS(".."), strings.Fields(line), strings.NewReader(""), fullDisk{}, &stderr)
		if code != 1 || stderr.String() != "puzzlebook: the disk is full\n" {
			t.Errorf("%s: exit code %d, with %q", line, code, stderr.String())
		}
	}
}
