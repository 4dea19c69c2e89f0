package table_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"puzzlebook/analysis/table"
	"puzzlebook/internal/testenv"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	var expected map[string]struct {
		Rows   int
		Sum    map[string]float64
		First  map[string]string
		Rising []string
	}
	const dir = "testdata/tables"
	testenv.OK(t, json.Unmarshal(testenv.Must(os.ReadFile(filepath.Join(dir, "expected.json"))), &expected))
	refused := map[string]string{
		"two-header-rows.csv": "HeaderRows: 2", "units-row.csv": "HeaderRows: 2", "windows-1251.csv": "CSV UTF-8",
		"average-row.csv": "Skip: []int{5}", "unlabelled-total.csv": "Skip: []int{5}", // Save may have written these
	}
	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			got := table.Load(filepath.Join(dir, name))
			if wayOut := refused[name]; wayOut != "" {
				wantError(t, got, wayOut)
				return
			}
			if got.Err() != nil || len(got.Rows) != want.Rows {
				t.Fatalf("want %d rows:\n%v", want.Rows, got)
			}
			for column, sum := range want.Sum {
				sums := testenv.Must(table.Column[float64](got.GroupBy().Summarize(table.Sum(column)), "sum_"+column))
				if sums[0] != sum {
					t.Errorf("%s adds up to %v, want %v", column, sums[0], sum)
				}
			}
			for column, first := range want.First {
				if cell := testenv.Must(table.Column[any](got, column))[0]; cell != first {
					t.Errorf("%s starts with %#v, want %q", column, cell, first)
				}
			}
			if want.Rising != nil {
				for i, n := range testenv.Must(table.Column[int](got.SortBy(want.Rising[0]), want.Rising[1])) {
					if n != i+1 {
						t.Errorf("row %d has %d", i+1, n)
					}
				}
			}
		})
	}
}

func wantError(t *testing.T, got *table.Table, want string) {
	t.Helper()
	if err := got.Err(); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error that holds %q", got, want)
	}
}

// lines turns "a,b|1,2" into a file.
func lines(text string) *strings.Reader {
	return strings.NewReader(strings.ReplaceAll(text, "|", "\n"))
}

func wantRows(t *testing.T, r table.Reader, text, want string) {
	t.Helper()
	got := r.Read(lines(text), table.CSV)
	if got.Err() != nil {
		t.Errorf("%q: %v", text, got.Err())
	} else if rows := strings.ReplaceAll(written(t, got, table.BareCSV), "\n", "|"); rows != want+"|" {
		t.Errorf("%q gives %q, want %q", text, rows, want)
	}
}

func TestWhatIsNotDataIsLeftOut(t *testing.T) {
	for _, text := range []string{
		"Marks|Autumn term||name,n|Ida,2|Jon,4|Kai,9",
		"Marks,|,|name,n|Ida,2|Jon,4|Kai,9|,|\"Source: register, 2024\",|* late,",
		"# a \"test\", of 3 May|#more|name,n|Ida,2|# left early|Jon,4|Kai,9|# end",
		"name,n|Ida,2|Jon,4|Kai,9|Quelle: Klassenbuch",
		"name,n|Ida,2|Jon,4|Kai,9||Source: register, 2024",
		"```csv|name,n|Ida,2|Jon,4|Kai,9|```",
		"name,n|Ida,2|Jon,4|Kai,9||Sources: a, b, c, d, e, f, g, h, i",
		"name,n|Ida,2|Jon,4|name,n|Kai,9",
		"name,n|Ida,2|Jon,4|Kai,9|Total,15|Average,5",
		"name,n|Ida,2|Jon,4|Subtotal,6|Kai,9|Subtotal,9|Grand total,15",
		"name,n|Total,15|Ida,2|Jon,4|Kai,9",
		"name;n|Ida;2|Jon;4|Kai;9|Итого;15",
		`"name","n"|"Ida","2"|"Jon","4"|"Kai","9"|"Total","15"`,
		"name,n\r\r|Ida,2\r\r|Jon,4\r\r|Kai,9\r\r|",
	} {
		wantRows(t, table.Reader{}, text, "name,n|Ida,2|Jon,4|Kai,9")
	}
	wantRows(t, table.Reader{}, "year,n\r|2020,2\r|2021,5\r|2022,6\r|Mean,4.33", "year,n|2020,2|2021,5|2022,6")
	wantRows(t, table.Reader{}, "Exported:,3 May|Class:,9|a,b,c,d|x,1,2,3|y,4,5,7", "a,b,c,d|x,1,2,3|y,4,5,7")
	if got := table.Read(lines("Marks|a,n|x,1|y,2|Total,3|Source: us"), table.CSV).Title; got !=
		"Marks · Source: us · Without 1 row of totals or means, from line 5" {
		t.Errorf("the title is %q", got)
	}
}

func TestDataStaysData(t *testing.T) {
	for _, text := range []string{
		"name,n|Ida,1|Jon,2|Kai,3",
		"name,n|Ida,100|Jon,200|Kai,300",
		"name,cm|Ida,161|Jon,182|Kai,170|Lea,171",
		"word,n|cat,3|dog,3|mean,3",
		"word,n|sum,3|total,5|zebra,5",
		"name,n|Ida,4|Jon,absent|Kai,5",
		"firm,n|Aral,24|Shell,20|Total,30",
		"topic,n|Sport,24|Music,10|Social media,12",
		"film,n|Up,3|Star Wars: A New Hope,",
		"colour,n|#ff0000,|#00ff00,2",
		"#,name|1,Ida|2,Jon",
		"#id,name|a,Ida|b,Jon",
		"# of games,n|1,2|3,5",
		"size,4,5,6|a,9,2,7|b,1,8,3",
		"player,4,10|a,0.5,0.25|b,1,0.75",
		"0,1,2|7,9,4|3,8,6",
		"town,1/22/20,1/23/20|Ur,1,2|Ai,3,5",
		"name,n,note|Ida,1,|Jon,2,|Kai,4,",
	} {
		wantRows(t, table.Reader{}, text, text)
	}
	for text, want := range map[string]string{
		"name,n|Ida,1|Jon,2|\"Total\",3": "name,n|Ida,1|Jon,2|Total,3",
		"name,,|Ida,1,2|Jon,3,5":         "name,column_2,column_3|Ida,1,2|Jon,3,5",
		"k,v,,,|a,b,,,|c,d,,,odd":        "k,v,column_3|a,b,|c,d,odd",
		",0|a,5|b,7":                     "column_1,0|a,5|b,7",
		"name,n|Ida,1|Kai":               "name,n|Ida,1|Kai,",
		"item,n|5\" nail,1":              `item,n|"5"" nail",1`,
		`"x","y"|"a",1,2|"b",3,5`:        "column_1,x,y|a,1,2|b,3,5",
	} {
		wantRows(t, table.Reader{}, text, want)
	}
}

func TestChanceSeldomLooksLikeATotal(t *testing.T) {
	const files = 3000
	random, refused := rand.New(rand.NewPCG(5, 6)), 0
	for range files {
		rows, columns, spread := 3+random.IntN(20), 1+random.IntN(3), []int{5, 20, 100, 5000}[random.IntN(4)]
		text := "name" + strings.Repeat(",n", columns)
		for row := range rows {
			text += fmt.Sprint("\npupil ", row)
			for range columns {
				text += fmt.Sprint(",", random.IntN(spread))
			}
		}
		if got := readCSV(text); got.Err() != nil {
			refused++
		} else if len(got.Rows) != rows {
			t.Fatalf("%q has lost a row", text)
		}
	}
	if t.Log(refused, "refused"); refused > files/300 {
		t.Errorf("%d of %d files are refused", refused, files)
	}
}

func TestADoubtNamesTheFieldThatSettlesIt(t *testing.T) {
	for _, c := range []struct {
		text, doubt string
		reader      table.Reader
		want        string
	}{
		{"Ida,3|Jon,4", `line 1, "Ida 3", may be the header`, table.Reader{HeaderRows: table.NoHeader}, "column_1,column_2|Ida,3|Jon,4"},
		{"1,2,3|7,9,4", "HeaderRows: 1", table.Reader{HeaderRows: 1}, "1,2,3|7,9,4"},
		{"name,a,,b,|,x,y,x,y|Ida,1,2,3,4", "line 2", table.Reader{HeaderRows: 2}, "name,a x,a y,b x,b y|Ida,1,2,3,4"},
		{",n,n|name,2020,2021|Ida,1,2", "HeaderRows: 2", table.Reader{HeaderRows: 2}, "name,n 2020,n 2021|Ida,1,2"},
		{"time|(s)|12|14", "HeaderRows: 2", table.Reader{HeaderRows: 2}, "time (s)|12|14"},
		{"name,n|a,2|b,4|c,9|Jumla,15", "Skip: []int{5}", table.Reader{Skip: []int{5}}, "name,n|a,2|b,4|c,9"},
		{"k,n|a,12|b,14|A,26|c,11|d,22|B,33", "Skip: []int{4, 7}", table.Reader{Skip: []int{4, 7}}, "k,n|a,12|b,14|c,11|d,22"},
		{"name,n|a,1|b,2|,3", "KeepAll: true", table.Reader{KeepAll: true}, "name,n|a,1|b,2|,3"},
		{"name,n|a,2|b,4|Total,6|Max,4", "line 4", table.Reader{Skip: []int{4, 5}}, "name,n|a,2|b,4"},
		{"firm,n|Aral,14|Shell,10|Total,12", "line 4", table.Reader{KeepAll: true}, "firm,n|Aral,14|Shell,10|Total,12"},
		{"k,n|N,6|a,2|b,4|S,9|c,9|Grand Total,15", "line 7", table.Reader{Skip: []int{2, 5, 7}}, "k,n|a,2|b,4|c,9"},
		{"k,n|a,2|b,4|c,9|Total,16", "line 5", table.Reader{Skip: []int{5}}, "k,n|a,2|b,4|c,9"},
		{"k,n|a,2|b,4|c,9|Median,4", "line 5", table.Reader{Skip: []int{5}}, "k,n|a,2|b,4|c,9"},
		{"k,n|a,2|b,4|c,9|Total,15|Median,4", "Skip: []int{5, 6}", table.Reader{Skip: []int{5, 6}}, "k,n|a,2|b,4|c,9"},
		{"k;n|a;1|b;2|Soma Patel;3", "line 4", table.Reader{KeepAll: true}, "k,n|a,1|b,2|Soma Patel,3"},
		{"name,time|text,seconds|Ida,12|Jon,14", "line 2", table.Reader{Skip: []int{2}}, "name,time|Ida,12|Jon,14"},
		{"name,n|,-|Ida,12|Jon,14", "line 2", table.Reader{Skip: []int{2}}, "name,n|Ida,12|Jon,14"},
		{"name,n|a,1||Mary Ann de la Cruz,", "line 4", table.Reader{KeepAll: true}, "name,n|a,1|Mary Ann de la Cruz,"},
		{"speed|knots|12|14", "HeaderRows: 2", table.Reader{HeaderRows: 2}, "speed knots|12|14"},
		{"name,n|Ida,absent|Jon,4", "line 2", table.Reader{HeaderRows: 1}, "name,n|Ida,absent|Jon,4"},
		{"k,n|a,2|Total,2", "line 3", table.Reader{Skip: []int{3}}, "k,n|a,2"},
		{"Class,9B|Room,East||name,n|a,1|b,3", "line 4", table.Reader{Skip: []int{1, 2}}, "name,n|a,1|b,3"},
		{"Marks,|name,note|Ida,|Jon,|Kai,", "line 2", table.Reader{Skip: []int{1}}, "name,note|Ida,|Jon,|Kai,"},
		{"name,n|a,1||Mary Ann Lee,", "line 4", table.Reader{KeepAll: true}, "name,n|a,1|Mary Ann Lee,"},
		{"d,n|01/02/2024,2|02/01/2024,1", "", table.Reader{Dates: table.MonthFirst}, "d,n|2024-01-02,2|2024-02-01,1"},
	} {
		if c.doubt != "" {
			wantError(t, table.Read(lines(c.text), table.CSV), c.doubt)
		}
		wantRows(t, c.reader, c.text, c.want)
	}
}

func TestDatesAreWrittenInISOForm(t *testing.T) {
	for text, want := range map[string]string{
		"2024-03-21": "2024-03-21", "21/3/24": "2024-03-21", "3/21/2024": "2024-03-21", "21.03.2024": "2024-03-21",
		"2024/3/21": "2024-03-21", "21-Mar-24": "2024-03-21", "March 21st, 2024": "2024-03-21", "21. März 2024": "2024-03-21",
		"Mar 2024": "2024-03-01", "3/21/2024 14:05:33": "2024-03-21 14:05:33", "2024-03-21T14:05": "2024-03-21 14:05:00",
		"2024-03-21T14:05:33.5Z":           "2024-03-21 14:05:33.5Z",
		"2024/03/21 2:05:33 PM GMT+1":      "2024-03-21 14:05:33+01:00",
		"2024/03/21 12:05:33 AM EST":       "2024-03-21 00:05:33-05:00",
		"Thursday, 21 March 2024, 2:05 PM": "2024-03-21 14:05:00",
		"30/02/2024":                       "30/02/2024", "12-10-08": "12-10-08", "May 5": "May 5", "21/3/2024 25:00": "21/3/2024 25:00",
	} {
		wantRows(t, table.Reader{}, "n;when|1;"+text, "n,when|1,"+want)
	}
}

func TestDatesSortGroupAndFilterByTime(t *testing.T) {
	rows := table.Read(lines("day,n|10/1/2024,1|12/15/2023,2|-,3|10/01/2024,4"), table.CSV)
	october, december := time.Date(2024, 10, 1, 0, 0, 0, 0, time.UTC), time.Date(2023, 12, 15, 0, 0, 0, 0, time.UTC)
	sameCells(t, "groups", rows.GroupBy("day").Count(),
		table.New("day", "count").Add(december, table.Count(1)).Add(october, table.Count(2)).Add(nil, table.Count(1)))
	later := rows.Filter(func(r table.Row) bool { return r.Time("day").After(december) })
	sameCells(t, "filter", later.Select("n"), table.New("n").Add(1).Add(4))

	typed := table.New("day").Add("1/20/2024").Add(nil).Add("12/15/2023")
	sameCells(t, "text", typed.SortBy("day"), table.New("day").Add("12/15/2023").Add("1/20/2024").Add(nil))

	for _, text := range []string{"day|01/02/2024|02/01/2024", "day|13/02/2024|02/13/2024"} {
		open := table.Read(lines(text), table.CSV)
		wantRows(t, table.Reader{}, text, text)
		for _, got := range []*table.Table{open.SortBy("day"), open.Derive("year", func(r table.Row) any { return r.Time("day").Year() })} {
			if !errors.Is(got.Err(), table.ErrDateOrder) {
				t.Errorf("%q gives %v", text, got)
			}
		}
	}
}

func TestGrowthIsRefused(t *testing.T) {
	var objects strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&objects, "{\"key%d\": 1}\n", i)
	}
	wantError(t, table.Read(strings.NewReader(objects.String()), table.JSON), "limit of 100,000,000 cells")
	wantError(t, readCSV(strings.Repeat("a,", 40_000)+"\n1"), "limit of 32,768 columns")
	wantError(t, readCSV(strings.Repeat("a,", 30_000)+strings.Repeat("\n1", 4000)), "limit of 100,000,000 cells")
	if got := readCSV(strings.Repeat("a,", 30_000) + "\n1").Columns; len(got) != 30_000 || got[29_999] != "a_30000" {
		t.Errorf("got %d columns", len(got))
	}
}
