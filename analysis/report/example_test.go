package report_test

import (
	"fmt"
	"os"
	"path/filepath"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/report"
	"puzzlebook/analysis/table"
)

func Example() {
	dir, err := os.MkdirTemp("", "report")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	names, words := []string{"Monday", "Friday"}, []int{41, 60}
	r := report.New("Our class", report.Section{
		Title:    "Words found",
		Findings: []string{fmt.Sprintf("The class found %d more words on Friday.", words[1]-words[0])},
		Chart:    chart.Bars(names, chart.Values("", words)).Titled("Words found", "Day", "Words"),
		Table:    table.New("day", "words").Add(names[0], words[0]).Add(names[1], words[1]),
	})
	if err := r.Save(dir); err != nil {
		panic(err)
	}
	markdown, err := os.ReadFile(filepath.Join(dir, "report.md"))
	if err != nil {
		panic(err)
	}
	fmt.Print(string(markdown))
	// Output:
	// # Our class
	//
	// ### Words found
	//
	// The class found 19 more words on Friday.
	//
	// ![Bar chart: Words found](charts/words-found.svg)
	//
	// | Day    | Words |
	// |:-------|------:|
	// | Monday |    41 |
	// | Friday |    60 |
	//
	// [chart as SVG](charts/words-found.svg) · [2 rows as CSV](data/words-found.csv)
}
