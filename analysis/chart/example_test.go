package chart_test

import (
	"fmt"
	"log"
	"strings"

	"gonum.org/v1/plot/plotter"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/sweep"
)

func Example() {
	sums, err := sweep.Tally(10_000, func(roll int) int {
		dice := sweep.Rand(1, roll)
		return dice.IntN(6) + dice.IntN(6) + 2
	})
	if err != nil {
		log.Fatal(err)
	}
	c := chart.Histogram(sums).Titled("Two dice", "Sum", "Rolls").Noted("seed 1").MarkX(7, "mean")
	fmt.Println(c) // or nb.Show(c), or c.Save("dice.pdf")
	// Output: Histogram: Two dice (seed 1)
}

func ExampleChart_Plot() {
	p, err := chart.Points(chart.Values("measured", []float64{0.1, 0.9, 4.2, 8.8})).Plot()
	if err != nil {
		log.Fatal(err)
	}
	square := plotter.NewFunction(func(x float64) float64 { return x * x })
	p.Add(square)
	p.Legend.Add("squares", square)

	var svg strings.Builder
	if err := chart.FromPlot(p).Write(&svg, chart.SVG); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(svg.String(), ">squares<"))
	// Output: true
}
