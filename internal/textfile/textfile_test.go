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
		"name\tmark\rZo\xeb\t1,5\r":                     '\t',
		"sep=:\nname:mark\nZoë:1,5\n":                   ':',
		"\xff\xfe" + littleEndian("name;mark\nZoë;1,5"): ';',
	} {
		text, err := Decode(raw)
		if err != nil {
			t.Fatal(err)
		}
		found, text := Separator(text)
		if diff := cmp.Diff(want, Sample(text, found)); diff != "" || found != separator {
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
	if _, err := Decode("PK\x03\x04"); err == nil || !strings.Contains(err.Error(), "spreadsheet") {
		t.Errorf("a workbook gives %v", err)
	}
	scanner := NewScanner("a,b\n1,\"2\n3,4\n", ',')
	testenv.Must(scanner.Next())
	if _, err := scanner.Next(); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("an unclosed quote gives %v", err)
	}
}
