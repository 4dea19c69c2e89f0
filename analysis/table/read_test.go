package table_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/testenv"
)

func readCSV(text string) *table.Table { return table.Read(strings.NewReader(text), table.CSV) }

func sameCells(t *testing.T, what string, got, want *table.Table) {
	t.Helper()
	options := []cmp.Option{cmpopts.EquateNaNs(), cmpopts.EquateEmpty()}
	if got.Err() != nil {
		t.Errorf("%q: %v", what, got.Err())
	} else if diff := cmp.Diff(want.Columns, got.Columns) + cmp.Diff(want.Rows, got.Rows, options...); diff != "" {
		t.Errorf("%q: %s", what, diff)
	}
}

func TestSpreadsheetFilesReadLikeACleanOne(t *testing.T) {
	want := table.New("name", "score", "won").Add("Zoë", 1234.5, true).Add("Al", -7.0, false).Add("Bo", nil, true)
	for _, text := range []string{
		"name,score,won\nZoë,1234.5,true\nAl,-7,false\nBo,,true\n",
		"\ufeffname;score;won\r\nZoë;1.234,5;TRUE\r\nAl;-7;FALSE\r\nBo;;TRUE\r\n;;\r\n;;\r\n",
		"name\tscore\twon\rZoë\t1,234.50\tTrue\rAl\t−7\tFalse\rBo\tNA\tTrue",
		`"name","score","won"` + "\n" + `"Zoë","1234.5","true"` + "\n" + `"Al","-7","false"` + "\n" + `"Bo","","true"`,
		"Year 9,,\n,,\nname,score,won\nZoë,\"$1,234.50\",true\nAl,-$7.00,false\nBo,#N/A,true\n",
		"Marks of May 3, 2024\n\nname, score, won,\nZoë , \"1234,5\", true,\nAl, -7, false,\nBo, , true,\n",
		"sep=|\n|name|score|won\n|Zoë|1 234,5 €|true\n|Al|-7 €|false\n|Bo||true\n",
	} {
		sameCells(t, text, readCSV(text), want)
	}
	for _, text := range []string{
		`[{"name": "Zo\u00eb", "score": 1234.5, "won": true}, {"won": false, "name": "Al", "score": -7}, {"name": "Bo", "won": true}]`,
		`{"name": "Zoë", "score": 1.2345e3, "won": true}` + "\n" + `{"name": "Al", "score": -7, "won": false}{"name": "Bo", "won": true}`,
	} {
		sameCells(t, text, table.Read(strings.NewReader(text), table.JSON), want)
	}
}

func TestWhatOnlyLooksLikeANumberStaysText(t *testing.T) {
	for column, want := range map[string][]any{
		"12\n007":                 {"12", "007"},
		"1.10\n1.2.3\n2.0.1":      {"1.10", "1.2.3", "2.0.1"},
		"947 996\n3 100":          {"947 996", "3 100"},
		"12.5\nabsent\n7":         {"12.5", "absent", "7"},
		"(3)\n4-\n１２\n5\n6\n7":    {-3, -4, 12, 5, 6, 7},
		"$5\n5 €":                 {"$5", "5 €"},
		"1e10\n7a\n1.50\n-0":      {"1e10", "7a", "1.50", "-0"},
		"+441632960001\n12":       {"+441632960001", "12"},
		"+3\n-2\n:\n#REF!\n–":     {3, -2, nil, nil, nil},
		"1.5\n\"1,2\"":            {"1.5", "1,2"},
		"1\ntrue":                 {"1", "true"},
		"7%\n3":                   {"7%", "3"},
		"(1)\n(2)":                {"(1)", "(2)"},
		"1.2.10\n1.3.11":          {"1.2.10", "1.3.11"},
		"NA\nEU":                  {"NA", "EU"},
		"7%\n0x10\n1_0\n(1)\n9%":  {"7%", "0x10", "1_0", "(1)", "9%"},
		"7%\n12.5 %":              {table.Percent(0.07), table.Percent(0.125)},
		"123456789012345678901\n": {"123456789012345678901"},
	} {
		got, err := table.Column[any](readCSV("x\n"+column), "x")
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%q: %v %s", column, err, diff)
		}
	}
	sameCells(t, "years", readCSV("Marks\nname,2023\nAl,1\nBo,2"), table.New("name", "2023").Add("Al", 1).Add("Bo", 2))
	sameCells(t, "no header", readCSV("1,2\n3,4"), table.New("column_1", "column_2").Add(1, 2).Add(3, 4))
	reader := table.Reader{Decimal: ',', Text: []string{"ID"}}
	sameCells(t, "settings", reader.Read(strings.NewReader("id;n\n12;1.234"), table.CSV), table.New("id", "n").Add("12", 1234))
	sameCells(t, "strings", table.OfStrings([][]string{{"a", "b"}, {"1", "x"}, {"2.5"}}), table.New("a", "b").Add(1.0, "x").Add(2.5, nil))
}

func TestFilesThatCannotBeReadSayWhy(t *testing.T) {
	readJSON := func(text string) *table.Table { return table.Read(strings.NewReader(text), table.JSON) }
	for want, got := range map[string]*table.Table{
		`column "n", line 2: "1.234" may have decimals or thousands`: readCSV("id;n\n12;1.234"),
		"line 3 has 3 cells, and the header has 2":                   readCSV("a,b\n1,2\n1,2,5\n3,4"),
		"line 2 has 2 cells, and the header has 1":                   readCSV("x\n1,5\n2,5"),
		"line 2 has a stray or an unclosed quote":                    readCSV("a,b\n\"1,2\n3,4"),
		"it is empty":                    readCSV("\n,,\n"),
		"is a document or a spreadsheet": readCSV("PK\x03\x04"),
		"no such file":                   table.Load("missing.csv"),
		"line 2: the JSON ends too soon": readJSON("[{\"a\": 1},\n{\"a\""),
		"is a list of objects":           readJSON("[1, 2]"),
		"only lists or objects":          readJSON(`{"seed": {"0": 63}, "words": {"0": 60}}`),
		`the key "a" twice`:              readJSON(`[{"a": 1, "a": 2}]`),
		"more after the end":             readJSON(`[] []`),
		`not from "html"`:                table.Read(strings.NewReader(""), table.HTML),
	} {
		if err := got.Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that holds %q", err, want)
		}
	}
}

func TestWhatIsSavedReadsBackTheSame(t *testing.T) {
	texts := []any{
		"a", "12", "007", "1.10", "1,234", "1,5", "=1+1", "'=1", "'", "'12", "-", "-5", " a ", "a;b", "a\tb", "a|b", "x\ny", `"`, " ",
		`5" nail`, "true", "NA", "NaN", "12%", "$5", "1e5", "日本", "👨‍👩‍👧", "a,b", "(1.5)", " 1,5", "Total", "3-", "2020", "2021",
		"# note", "#", "Source: us", "15.12.2023", "1/2/2024", "sep=;", "cm", "Average", "+441632960001", "x\ry",
	}
	moment := time.Date(2024, 2, 3, 4, 5, 6, 7e8, time.UTC)
	kinds := [][]any{
		texts, texts, {0, -1, 1234, math.MaxInt, math.MinInt}, {0.5, 1.234, -1e-300, 1.5e300, 1.0 / 3}, {true, false},
		{"", "a"}, {1, 2, 3}, {1, 2, 3}, {"Total", "a", "b"}, {"12", "1.10"},
		{moment, moment.Truncate(24 * time.Hour), moment.In(time.FixedZone("", -5*3600)), moment.In(time.FixedZone("", 0))},
	}
	random, dir := rand.New(rand.NewPCG(1, 2)), t.TempDir()
	for range *savedTables {
		want := table.New()
		var columns [][]any
		for _, i := range random.Perm(len(texts))[:1+random.IntN(4)] {
			want.Columns, columns = append(want.Columns, texts[i].(string)), append(columns, kinds[random.IntN(len(kinds))])
		}
		for range 1 + random.IntN(5) {
			row := make([]any, len(columns))
			for i, kind := range columns {
				if random.IntN(5) > 0 {
					row[i] = kind[random.IntN(len(kind))]
				}
			}
			if !slices.ContainsFunc(row, func(cell any) bool { return cell != nil && cell != "" }) {
				clear(row) // in a row with nothing else, CSV does not tell empty text from no value
			}
			want.Add(row...)
		}
		for _, name := range []string{"saved.csv", "saved.json"} {
			path := filepath.Join(dir, name)
			testenv.OK(t, want.Save(path))
			if sameCells(t, string(testenv.Must(os.ReadFile(path))), table.Load(path), want); t.Failed() {
				return
			}
		}
	}
}

var savedTables = flag.Int("saved", 500, "how many random tables are saved and loaded")

func TestOnlyASavedFileIsMarkedForExcel(t *testing.T) {
	path := filepath.Join(t.TempDir(), "names.csv")
	for name, mark := range map[string]string{"Zoë": "\ufeff", "Zoe": ""} {
		rows, want := table.New("name", "n").Add(name, 1), "name,n\n"+name+",1\n"
		testenv.OK(t, rows.Save(path))
		if saved, piped := string(testenv.Must(os.ReadFile(path))), written(t, rows, table.CSV); saved != mark+want || piped != want {
			t.Errorf("saved %q, and wrote %q", saved, piped)
		}
	}
}

func TestCountsAndPercentsKeepEveryDigit(t *testing.T) {
	rows := table.New("n", "share").Add(table.Count(10_871_986), table.Percent(1.0/3)).Add(table.Count(0), table.Percent(1))
	want := table.New("n", "share").Add(10_871_986, 1.0/3).Add(0, 1.0)
	for _, format := range []table.Format{table.CSV, table.JSON} {
		sameCells(t, string(format), table.Read(strings.NewReader(written(t, rows, format)), format), want)
	}
}

func TestAnswersAsPeopleTypeThem(t *testing.T) {
	got, err := table.Column[bool](readCSV("won\nY\nn\nYes\nNO\n1\nFALSE"), "won")
	if want := []bool{true, false, true, false, true, false}; !slices.Equal(got, want) || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestRatesAreNumbersForPrograms(t *testing.T) {
	rows := table.New("won", "who").Add(sweep.Rate{Hits: 1, Trials: 4}, "a").Add(sweep.Rate{}, "b")
	low, high := sweep.Rate{Hits: 1, Trials: 4}.Interval()
	want := table.New("won", "who", "won_low", "won_high", "won_n").Add(0.25, "a", low, high, 4).Add(nil, "b", nil, nil, 0)
	for _, name := range []string{"rates.csv", "rates.JSON"} {
		path := filepath.Join(t.TempDir(), name)
		testenv.OK(t, rows.Save(path))
		sameCells(t, name, table.Load(path), want)
	}
	if text := rows.String(); !strings.Contains(text, "25.0% (95% interval 4.6–69.9%)") {
		t.Errorf("people read:\n%s", text)
	}
}

func TestHTMLIsSavedAsAPage(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a<b.html")
	testenv.OK(t, table.New("é").Add(1).Save(path))
	page := string(testenv.Must(os.ReadFile(path)))
	for _, want := range []string{"<!DOCTYPE html>", `<meta charset="utf-8">`, "<title>a&lt;b.html</title>", "padding:",
		"</table>\n</body>"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q:\n%s", want, page)
		}
	}
}

func FuzzReadingNeverPanics(f *testing.F) {
	for _, text := range []string{"", "a,b\n1,2", "\"\n\"\"\r\n\"", "sep=\"\na", "a;b\n(1.);-%", `[{"a":{"b":[1]}}]`, `{"a"}`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range []table.Format{table.CSV, table.JSON} {
			got := table.Read(strings.NewReader(text), format)
			for _, row := range got.Rows {
				if len(row) != len(got.Columns) {
					t.Errorf("a row of %d cells under %q", len(row), got.Columns)
				}
			}
		}
	})
}
