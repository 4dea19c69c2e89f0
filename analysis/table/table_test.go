package table_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/analysis/table"
)

var formats = []table.Format{table.Text, table.CSV, table.JSON, table.Markdown, table.HTML}

func written(t testing.TB, rows *table.Table, format table.Format) string {
	t.Helper()
	var b strings.Builder
	if err := rows.Write(&b, format); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func counting(n int) *table.Table {
	rows := table.New("n", "name")
	for i := range n {
		rows.Add(i, fmt.Sprint("row ", i))
	}
	return rows
}

func TestFormatsArePinned(t *testing.T) {
	rows := table.New("word", "count", "share", "mean").Add("日本", table.Count(1234), table.Percent(0.25), 1.0/3).
		Add("a,b", 5, nil, math.NaN())
	rows.Title = "Words"
	for format, want := range map[table.Format]string{
		table.Text: "Words\nword  count  share    mean\n----  -----  -----  ------\n日本  1,234  25.0%  0.3333\na,b       5            NaN\n",
		table.CSV:  "word,count,share,mean\n日本,1234,0.25,0.3333333333333333\n\"a,b\",5,,NaN\n",
		table.JSON: "[\n" + `  {"word": "日本", "count": 1234, "share": 0.25, "mean": 0.3333333333333333},` + "\n" +
			`  {"word": "a,b", "count": 5, "share": null, "mean": null}` + "\n]\n",
		table.Markdown: "Words\n\n| word | count | share |   mean |\n|:-----|------:|------:|-------:|\n" +
			"| 日本 | 1,234 | 25.0% | 0.3333 |\n| a,b  |     5 |       |    NaN |\n",
	} {
		if diff := cmp.Diff(want, written(t, rows, format)); diff != "" {
			t.Errorf("%s: %s", format, diff)
		}
	}
	if page := rows.HTML(); !strings.Contains(page, `<td style="text-align:left">日本</td><td style="text-align:right">1,234</td>`) {
		t.Errorf("the HTML is not aligned:\n%s", page)
	}
}

func TestNumbersForPeople(t *testing.T) {
	for want, cells := range map[string][]any{
		"27.05 3.00":           {27.055041 - 0.001, 3.0},
		"1235 0":               {1235.0, 0.0},
		"0.00012 1e-09 1e+20":  {0.00012, 1e-9, 1e20},
		"99.975% 100.0% 50.0%": {table.Percent(0.99975), table.Percent(1), table.Percent(0.5)},
		"6.23% 0.38% 0.0012%":  {table.Percent(0.06233), table.Percent(0.0038), table.Percent(0.000012)},
		"-1,000 0.1 true 2s":   {table.Count(-1000), float32(0.1), true, 2 * time.Second},
	} {
		if got := strings.Join(strings.Fields(table.Of(cells).String())[2:], " "); got != want {
			t.Errorf("%v reads %q, want %q", cells, got, want)
		}
	}
}

func FuzzTextStaysText(f *testing.F) {
	for _, text := range []string{"", "=1+1", " @SUM(A1)", "\t-2+3", "a|b\\|c\nd", "<b>&amp;</b>", "2*3*4 `x` [a](b) $x$", "\x1b[2J\r\xff",
		`"`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rows := table.New(text, "n").Add(text, 1)
		if got := written(t, rows, table.Text); strings.Count(got, "\n") != 3 || strings.ContainsAny(got, "\x1b\r") {
			t.Errorf("text: %q", got)
		}
		markdown := strings.NewReplacer(`\\`, "", `\|`, "", `\*`, "", `\[`, "", "\\`", "").Replace(written(t, rows, table.Markdown))
		if strings.Count(markdown, "\n") != 3 || strings.Count(markdown, "|") != 9 || strings.ContainsAny(markdown, "<*[`") {
			t.Errorf("Markdown: %q", markdown)
		}
		page := strings.ReplaceAll(written(t, rows, table.HTML), "<span>$</span>", "")
		plain := written(t, table.New("a", "n").Add("a", 1), table.HTML)
		if strings.Count(page, "<") != strings.Count(plain, "<") || strings.Contains(page, "$") {
			t.Errorf("HTML: %q", page)
		}
		records, err := csv.NewReader(strings.NewReader(written(t, rows, table.CSV))).ReadAll()
		if err != nil || len(records) != 2 {
			t.Fatalf("CSV: %q, %v", records, err)
		}
		cell := strings.TrimSpace(records[1][0])
		if len(cell) > 1 && strings.ContainsAny(cell[:1], "=+-@") || !strings.Contains(text, "\r") &&
			!strings.HasSuffix(records[1][0], text) {
			t.Errorf("CSV: %q", records)
		}
		var objects []map[string]any
		valid := string([]rune(text))
		if err := json.Unmarshal([]byte(written(t, rows, table.JSON)), &objects); err != nil || objects[0][valid] != valid {
			t.Errorf("JSON: %v, %v", objects, err)
		}
	})
}

func TestScreensGetAPartAndFilesGetAll(t *testing.T) {
	rows := counting(2500)
	_, visible, _ := strings.Cut(rows.HTML(), "<table")
	for _, shown := range []string{rows.String(), rows.Markdown(), visible} {
		if !strings.Contains(shown, "Left out: 2,470 of 2,500 rows.") || !strings.Contains(shown, "row 2499") ||
			strings.Contains(shown, "row 1000") {
			t.Errorf("on screen:\n%s", shown)
		}
	}
	for _, ending := range []string{"txt", "md", "html", "CSV", "json"} {
		path := filepath.Join(t.TempDir(), "rows."+ending)
		err := rows.Save(path)
		saved, _ := os.ReadFile(path)
		rowsAlone, _, _ := strings.Cut(string(saved), "<script>")
		if got := strings.Count(rowsAlone, "row "); err != nil || got != 2500 {
			t.Errorf("%s has %d rows, with error %v", ending, got, err)
		}
	}
	if rows.MaxRows = -1; strings.Count(rows.String(), "row ") != 2500 {
		t.Error("a negative MaxRows does not show every row")
	}
	wide := table.New().Add(append([]any{strings.Repeat("x", 500)}, make([]any, 49)...)...).String()
	if !strings.Contains(wide, "Left out: 10 of 50 columns.") || !strings.Contains(wide, "x…") {
		t.Errorf("a wide table reads:\n%s", wide)
	}
}

func TestWriterAgreesWithTable(t *testing.T) {
	for _, n := range []int{0, 1, 1000, 1500} {
		rows := counting(n)
		for _, format := range formats {
			var b strings.Builder
			w := table.NewWriter(&b, format, rows.Columns...)
			var err error
			for _, row := range rows.Rows {
				err = errors.Join(err, w.Add(row...))
			}
			// A stream cannot know its widest cell.
			unpadded := strings.NewReplacer(" ", "", "-", "").Replace
			if err = errors.Join(err, w.Close()); err != nil || unpadded(b.String()) != unpadded(written(t, rows, format)) {
				t.Errorf("%d rows of %s differ when streamed, with error %v", n, format, err)
			}
		}
	}
}

func TestOfAndSorted(t *testing.T) {
	type Place struct{ Row, XWins int }
	type result struct {
		*Place
		HTMLName string
		_        bool
	}
	rows := table.Of([]*result{{&Place{1, 9}, "b", true}, nil, {nil, "c", true}, {&Place{2, 10}, "a", true}}).SortBy("x_wins")
	if got, want := written(t, rows.Head(3), table.CSV), "row,x_wins,html_name\n1,9,b\n2,10,a\n\"\",\"\",\"\"\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestMisuseIsAnError(t *testing.T) {
	failures := map[string]error{
		`no column "age"`:                 counting(1).SortBy("age").Err(),
		`unknown format "xml"`:            counting(1).Write(io.Discard, "xml"),
		"must end in .txt":                counting(1).Save("rows.xlsx"),
		"the table is nil":                (*table.Table)(nil).Add(1).Write(io.Discard, table.CSV),
		"2 cells does not fit":            table.NewWriter(io.Discard, table.CSV, "a").Add(1, 2),
		"with NewWriter":                  new(table.Writer).Close(),
		"a.csv: no such file or director": counting(1).Save(filepath.Join(t.TempDir(), "missing", "a.csv")),
	}
	for want, err := range failures {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that holds %q", err, want)
		}
	}
	for _, format := range formats {
		if err := counting(3).Write(fullDisk{}, format); err == nil {
			t.Errorf("%s hides a failed write", format)
		}
	}
}

func BenchmarkWriter(b *testing.B) {
	for _, format := range formats {
		b.Run(string(format), func(b *testing.B) {
			w := table.NewWriter(io.Discard, format, "seed", "words")
			for i := 0; b.Loop(); i++ {
				if err := w.Add(i, i%60); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestDifferentValuesLookDifferent(t *testing.T) {
	tenth := 0.1
	for want, cells := range map[string][]any{
		"1234.51 1234.52 7.00":  {1234.51, 1234.52, 7.0},
		"1.0000001 1.0000002":   {1.0000001, 1.0000002},
		"97.81% 97.84% 50.00%":  {table.Percent(0.9781), table.Percent(0.9784), table.Percent(0.5)},
		"1.2341e-09 1.2342e-09": {1.2341e-9, 1.2342e-9},
		"0.3 0.3":               {0.3, tenth + 0.2},
	} {
		rows := table.New("x")
		for _, cell := range cells {
			rows.Add(cell)
		}
		if got := strings.Join(strings.Fields(rows.String())[2:], " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAPageHasWordsForHeadings(t *testing.T) {
	games := table.New("size", "player", "moves").Add(4, "ann_b", 12)
	means := games.GroupBy("size", "player").Summarize(table.Mean("moves"))
	for want, page := range map[string]string{
		`title="mean_moves" style="text-align:right">Mean moves<`: means.HTML(),
		">ann_b</th>": means.Pivot("size", "player", "mean_moves").HTML(),
		">moves</th>": games.HTML(),
	} {
		if !strings.Contains(page, want) {
			t.Errorf("%q is not in %s", want, page)
		}
	}
}
