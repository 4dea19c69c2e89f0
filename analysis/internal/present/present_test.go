package present

import (
	"strings"
	"testing"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/table"
)

type study struct {
	chart *chart.Chart
	table *table.Table
}

func (study) Findings() []string    { return []string{"<b> wins."} }
func (s study) Chart() *chart.Chart { return s.chart }
func (s study) Table() *table.Table { return s.table }

func TestOnlyALongTableUnderAChartIsFolded(t *testing.T) {
	long, short, c := table.Of(make([]int, openRows+1)), table.Of(make([]int, openRows)), chart.Lines()
	for s, want := range map[study]string{{}: "", {c, nil}: "<img", {nil, long}: "<table", {c, short}: "<img<table", {c, long}: "<img<details<table"} {
		forms, err := Bundle(s)
		if err != nil {
			t.Fatal(err)
		}
		page, got := string(forms["text/html"]), ""
		for _, tag := range []string{"<b>", "<img", "<details", "<table"} {
			if strings.Contains(page, tag) {
				got += tag
			}
		}
		if text := string(forms["text/plain"]); got != want || text != Text(s) || !strings.HasPrefix(text, "<b> wins.") {
			t.Errorf("got the tags %q and the text %q, want %q", got, text, want)
		}
	}
}
