package table_test

import (
	"strings"
	"testing"

	"puzzlebook/analysis/table"
)

// The files are as commit eaeac9a's Save wrote them, and the tables as its Load gave them back.
func TestReleasedTablesOpenWholeOrNameTheField(t *testing.T) {
	for _, c := range []struct {
		file, field string
		reader      table.Reader
		want        *table.Table
	}{
		{"k,n\n\"a\rb\",1\n\"c\r\nd\",2\n", "", table.Reader{}, table.New("k", "n").Add("a\rb", 1).Add("c\nd", 2)},
		{"k,n\na,2\nb,4\n\"Total\",6\n", "", table.Reader{}, table.New("k", "n").Add("a", 2).Add("b", 4).Add("Total", 6)},
		{"k,n\n\"7\",2\n\"8\",4\n\"Total\",6\n", "", table.Reader{}, table.New("k", "n").Add("7", 2).Add("8", 4).Add("Total", 6)},
		{"player,4,10\na,0.5,0.25\n", "", table.Reader{}, table.New("player", "4", "10").Add("a", 0.5, 0.25)},
		{"player,4,10\na,3,7\n", "HeaderRows: 1", table.Reader{HeaderRows: 1}, table.New("player", "4", "10").Add("a", 3, 7)},
		{"k,n\na,2\nb,8\nAverage,5\n", "KeepAll: true", table.Reader{KeepAll: true},
			table.New("k", "n").Add("a", 2).Add("b", 8).Add("Average", 5)},
		{"k,n\n# x,y\n", "KeepAll: true", table.Reader{KeepAll: true}, table.New("k", "n").Add("# x", "y")},
		{"k,n\na,b\nk,n\n", "KeepAll: true", table.Reader{KeepAll: true}, table.New("k", "n").Add("a", "b").Add("k", "n")},
		{"# of,n\na,b\n", "KeepAll: true", table.Reader{KeepAll: true}, table.New("# of", "n").Add("a", "b")},
		{"k,n\na,b\nNote: c,d\n", "KeepAll: true", table.Reader{KeepAll: true}, table.New("k", "n").Add("a", "b").Add("Note: c", "d")},
		{"k\na\nSource: us\nb\n", "KeepAll: true", table.Reader{KeepAll: true}, table.New("k").Add("a").Add("Source: us").Add("b")},
		{"# of\nIda\n\"7\"\n", "KeepAll: true", table.Reader{KeepAll: true, HeaderRows: 1}, table.New("# of").Add("Ida").Add("7")},
		{"# of\n2020\n37\n", "KeepAll: true", table.Reader{KeepAll: true}, table.New("# of").Add(2020).Add(37)},
		{"\"4\",\"10\"\n2,\"007\"\n", "HeaderRows: 1", table.Reader{HeaderRows: 1}, table.New("4", "10").Add(2, "007")},
		{"id\n\"12\"\n\"1.10\"\n", `Text: []string{"id"}`, table.Reader{Text: []string{"id"}}, table.New("id").Add("12").Add("1.10")},
	} {
		if c.field != "" {
			wantError(t, readCSV(c.file), c.field)
		}
		sameCells(t, c.file, c.reader.Read(strings.NewReader(c.file), table.CSV), c.want)
	}
	// Quotes change no type, where every digit stays.
	sameCells(t, "numbers", readCSV("id\n\"12\"\n\"1.5\"\n"), table.New("id").Add(12.0).Add(1.5))
	wantRows(t, table.Reader{Decimal: '.'}, `id|"1.10"`, "id|1.1")
}
