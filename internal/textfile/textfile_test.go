package textfile

import (
	"encoding/csv"
	"math/rand/v2"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"

	"github.com/google/go-cmp/cmp"
)

func TestSavedFormsGiveTheSameRecords(t *testing.T) {
	want := [][]string{{"name", "mark"}, {"Zoë", "1,5"}}
	for raw, separator := range map[string]rune{
		"name,mark\nZoë,\"1,5\"\n":                      ',',
		"\ufeffname;mark\r\n;\r\n Zoë ;1,5":             ';',
		"name\tmark\rZoë\t1,5\n":                        '\t',
		"sep=:\nname:mark\nZoë:1,5\n":                   ':',
		"\xff\xfe" + littleEndian("name;mark\nZoë;1,5"): ';',
	} {
		text, err := Decode(raw)
		if err != nil {
			t.Fatal(err)
		}
		found, text := Separator(text)
		var got [][]string
		for _, r := range testenv.Must(First(9, text, found)) {
			got = append(got, r.Cells)
		}
		if diff := cmp.Diff(want, got); diff != "" || found != separator {
			t.Errorf("%q has the separator %q  %s", raw, found, diff)
		}
	}
}

func littleEndian(text string) string {
	var raw []byte
	for _, r := range text {
		raw = append(raw, byte(r), byte(r>>8))
	}
	return string(raw)
}

func TestRefusalsNameTheCause(t *testing.T) {
	for raw, cause := range map[string]string{
		"PK\x03\x04":           "spreadsheet",
		"name\r\xc8\xe4\xe0":   "line 2 is not UTF-8",
		"\ufeffa\nb\nZo\xeb":   "line 3 is not UTF-8",
		littleEndian("a\nb\n"): "line 1 is not UTF-8",
	} {
		if _, err := Decode(raw); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v, want %q", raw, err, cause)
		}
	}
	if _, err := First(9, "a,b\n1,\"2\n3,4\n", ','); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("an unclosed quote gives %v", err)
	}
}

func TestRecordsAreThoseOfEncodingCSV(t *testing.T) {
	random, cells := rand.New(rand.NewPCG(1, 2)), []string{"a", "é b", "1,5", `5"`, "x\ny", "x\n\ny", " z", strings.Repeat("long,", 2000)}
	for range 300 {
		var want, got [][]string
		for range 1 + random.IntN(5) {
			want = append(want, []string{cells[random.IntN(len(cells))], "", cells[random.IntN(len(cells))]})
		}
		var file strings.Builder
		testenv.OK(t, csv.NewWriter(&file).WriteAll(want))
		line := 1
		for r, err := range Records(strings.ReplaceAll(file.String(), "\n", []string{"\n", "\r", "\r\n"}[random.IntN(3)]), ',') {
			if err != nil || r.Line != line {
				t.Fatalf("line %d is line %d: %v", line, r.Line, err)
			}
			got, line = append(got, r.Clone().Cells), line+1+strings.Count(r.String(), "\n")
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
	}
}
