package report

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/parts"
	"puzzlebook/internal/testenv"
)

func TestOnlyALongTableUnderAChartIsFolded(t *testing.T) {
	long, short, c := table.Of(make([]int, 13)), table.Of(make([]int, 12)), chart.Lines()
	for want, s := range map[string]Section{
		"": {}, "<img": {Chart: c}, "<table": {Table: long}, "<img<table": {Chart: c, Table: short},
		"<img<details<table": {Chart: c, Table: long},
	} {
		s.Findings = []string{"<b> wins."}
		forms := testenv.Must(s.MIMEBundle())
		page, got := string(forms["text/html"]), ""
		for _, tag := range []string{"<b>", "<img", "<details", "<table"} {
			if strings.Contains(page, tag) {
				got += tag
			}
		}
		if text := string(forms["text/plain"]); got != want || !strings.HasPrefix(text, "<b> wins.") {
			t.Errorf("got the tags %q and the text %q, want %q", got, text, want)
		}
	}
}

// An export's sanitiser drops a picture inside HTML, and its PDF needs Inkscape for an SVG.
func TestEachChartOfAChapterIsAnOutputOfItsOwn(t *testing.T) {
	forms := testenv.Must(Chapter{Title: "Both", Sections: []Section{counting("a", 2), counting("b", 2)}}.MIMEBundle())
	var got []string
	for _, output := range testenv.Must(parts.Decode(forms[parts.MIME])) {
		got = append(got, strings.Join(slices.Sorted(maps.Keys(output)), " "))
		if strings.Contains(string(output["text/html"]), "<img") {
			t.Errorf("a picture lies inside %s", output["text/html"])
		}
	}
	const text, picture = "text/html text/plain", "image/png image/svg+xml text/javascript text/plain"
	if diff := cmp.Diff([]string{text, picture, text, picture, text}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFoldHoldsWhatItsLabelSays(t *testing.T) {
	for rows, label := range map[int]string{900: "Table of 900 rows", reportRows + 1: "The first 60 and the last 30 of 20,001 rows"} {
		s := Section{Chart: chart.Lines(), Table: table.Of(make([]int, rows))}
		s.Table.MaxRows = 20
		for _, page := range []string{saved(t, New("", s), t.TempDir())[htmlName], string(testenv.Must(s.MIMEBundle())["text/html"])} {
			want := map[bool]int{true: rows, false: 90}[rows == 900]
			if got := strings.Count(page, ">0</td>"); got != want || !strings.Contains(page, label+"</summary>") {
				t.Errorf("%d of %d rows are shown, want %d under %q", got, rows, want, label)
			}
		}
	}
}

func TestPeopleGetWordsAndProgramsGetNames(t *testing.T) {
	rows := table.New("x_wins", "mean_moves", "pH").Add(1, 2, 3)
	rows.Headings = map[string]string{"x_wins": "Won by X"}
	got := saved(t, New("", Section{Title: "t", Table: rows}), t.TempDir())
	for name, want := range map[string]string{
		htmlName: ">Won by X</th>", markdownName: "| Won by X | Mean moves | pH |", "data/t.csv": "x_wins,mean_moves,pH\n",
	} {
		if !strings.Contains(got[name], want) {
			t.Errorf("%s lacks %q", name, want)
		}
	}
}
