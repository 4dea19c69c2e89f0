package textfile

import (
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
