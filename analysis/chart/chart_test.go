package chart

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot"

	"puzzlebook/internal/sharp"
	"puzzlebook/internal/testenv"
)

func written(t testing.TB, c *Chart, format Format) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := c.Write(&b, format); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

// svgText parses an SVG, and returns the text in it.
func svgText(t *testing.T, svg []byte) (texts []string) {
	t.Helper()
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			texts = append(texts, string(text))
		}
	}
}

func TestEachFormatSavesTheSameBytesEachTime(t *testing.T) {
	for format, magic := range map[Format]string{SVG: "<svg ", PNG: "\x89PNG", PDF: "%PDF-"} {
		path := filepath.Join(t.TempDir(), "chart."+strings.ToUpper(string(format)))
		if err := gallery()["lines-band"].Save(path); err != nil {
			t.Fatal(err)
		}
		saved, err := os.ReadFile(path)
		if err != nil || !bytes.HasPrefix(saved, []byte(magic)) || bytes.Contains(saved, []byte("Date (D:")) {
			t.Errorf("the %s file starts %.20q, with error %v, or holds a date", format, saved, err)
		}
		if !bytes.Equal(saved, written(t, gallery()["lines-band"], format)) {
			t.Errorf("two %s files of one chart differ", format)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const hostile = `<script>"a" & $b$</script>`
	c := Bars([]string{hostile + "\x00\xff"}, Values(hostile, []int{1}), Values("b", []int{2})).Titled(hostile, "", "")
	svg := written(t, c, SVG)
	if texts := svgText(t, svg); !slices.Contains(texts, hostile) || bytes.Contains(svg, []byte("<script")) {
		t.Errorf("the SVG holds %q", texts)
	}
}

func TestNotebookFormsAreSmallAndOpaque(t *testing.T) {
	forms, err := gallery()["histogram"].MIMEBundle()
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(forms["image/png"]))
	if err != nil {
		t.Fatal(err)
	}
	if r, g, b, a := picture.At(0, 0).RGBA(); r&g&b&a != 0xffff || picture.Bounds().Dx() != 1440 || sharp.Width(forms["image/png"]) != 720 {
		t.Errorf("the PNG is %v, and its corner is %v", picture.Bounds(), picture.At(0, 0))
	}
	if !bytes.Equal(forms["image/svg+xml"], written(t, gallery()["histogram"], SVG)) {
		t.Errorf("the SVG form is %.80q", forms["image/svg+xml"])
	}
	if size := len(forms["image/png"]) + len(forms["text/javascript"]); size > 65_000 {
		t.Errorf("a histogram takes %d bytes", size)
	}
	if got := string(forms["text/plain"]); got != "Histogram: histogram" || !bytes.Contains(forms["text/javascript"], []byte("Arial")) {
		t.Errorf("the text is %q, or the SVG names no other font", got)
	}
}

func TestOnlyAScreenFollowsTheTheme(t *testing.T) {
	const text = "fill:#FFFFFF"
	c := gallery()["heat"].Noted(text)
	page := string(written(t, c, HTML))
	for _, want := range []string{"fill:light-dark(#FFFFFF,#111111)", "fill:light-dark(#222222,#E6E6E6)", ">" + text + "<"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if svg := written(t, c, SVG); bytes.Contains(svg, []byte("light-dark")) || bytes.Contains(svg, []byte("<script")) {
		t.Error("a file is not plain")
	}
}

func TestMuchDataMakesASmallFile(t *testing.T) {
	much := Values("", noise(1, 100_000))
	for _, c := range []*Chart{Lines(much), Columns(much), HistogramOf(much.Y), Bars(nil, much)} {
		if size := len(written(t, c, SVG)); size > 100_000 {
			t.Errorf("%v takes %d bytes", c, size)
		}
	}
}

func TestLargeHeatMapIsAnImageThatFillsItsAxes(t *testing.T) {
	svg := written(t, gallery()["heat-huge"], SVG)
	if svgText(t, svg); !bytes.Contains(svg, []byte(`preserveAspectRatio="none" xlink:href="data:image/png;`)) || len(svg) > 100_000 {
		t.Errorf("the SVG takes %d bytes, or holds no stretched image", len(svg))
	}
}

func TestHistogramCountsEveryValueOnce(t *testing.T) {
	for _, test := range []struct {
		chart *Chart
		x, y  []float64
	}{
		{HistogramOf([]int{3, -1, 3}), []float64{-1, 3}, []float64{1, 2}},
		{HistogramOf([]int{10, 15, 15, 20, 30}), []float64{10, 15, 20, 30}, []float64{1, 2, 1, 1}},
		{HistogramOf([]int{10, 15, 15, 20, 30}).BinWidth(10), []float64{12.5, 22.5, 32.5}, []float64{3, 1, 1}},
		{HistogramOf([]int{41, 44, 58, 64, 82, 91}), []float64{42, 57, 62, 82, 92}, []float64{2, 1, 1, 1, 1}},
		{HistogramOf([]float64{0.5, 1, math.Sqrt2, 2, math.NaN()}), []float64{0.75, 1.25, 2.25}, []float64{1, 2, 1}},
		{Histogram(map[int]int{0: 1, 9: 2, 10: 4, 599: 8}).BinWidth(10), []float64{4.5, 14.5, 594.5}, []float64{3, 4, 8}},
	} {
		if s := testenv.Must(test.chart.layOut()).series[0]; !slices.Equal(s.X, test.x) || !slices.Equal(s.Y, test.y) {
			t.Errorf("got bars of %v at %v, want %v at %v", s.Y, s.X, test.y, test.x)
		}
	}
}

func TestEvenlySpreadValuesMakeNoComb(t *testing.T) {
	for _, step := range []float64{0.1, 0.25, 0.5, 1, 2, 3, 5, 7, 1000} {
		for _, n := range []int{5, 30, 101, 240, 1000} {
			f := testenv.Must(HistogramOf(sequence(n, func(i int) float64 { return 1 + step*float64(i) })).layOut())
			s := f.series[0]
			inner, gapless := s.Y[1:len(s.Y)-1], math.Round((s.X[len(s.X)-1]-s.X[0])/f.bins.width) == float64(len(s.X)-1)
			if slices.Min(inner) != slices.Max(inner) || !gapless {
				t.Errorf("%d values %v apart give bars of %v at %v", n, step, s.Y, s.X)
			}
		}
	}
}

func TestRunningACellAgainAddsNothing(t *testing.T) {
	c := gallery()["histogram"]
	before := written(t, c, SVG)
	if c.WithLine(Values("theory", sequence(60, bell))).MarkX(60, "seed 63"); !bytes.Equal(before, written(t, c, SVG)) {
		t.Error("the same curve and mark changed the chart")
	}
}

func TestMisuseIsAnError(t *testing.T) {
	one := Values("a", []int{1})
	broken := plot.New()
	broken.Y.Scale = plot.LogScale{}
	dir := t.TempDir()
	save := func(c *Chart) error { return c.Save(filepath.Join(dir, "a.svg")) }
	for want, err := range map[string]error{
		"the chart is nil":               save((*Chart)(nil).Titled("", "", "")),
		`"a" has 1 value for 2 labels`:   save(Bars([]string{"x", "y"}, one)),
		"has 2 positions for 1 value":    save(Lines(one.At(1, 2))),
		"1 low and 0 high ends":          save(Lines(Series{Y: one.Y, Low: one.Y})),
		"cannot run from 2 to 1":         save(Lines(one).Between(2, 1)),
		"cannot start at 0":              save(Lines(one).Log().Between(0, 1)),
		"from 200 to 2000 points":        save(&Chart{Width: math.NaN()}),
		"BinWidth is for a histogram":    save(Lines(one).BinWidth(2)),
		"cannot be -1 wide":              save(HistogramOf(one.Y).BinWidth(-1)),
		"draw the chart":                 save(FromPlot(broken)),
		"numbers end at 1e+150":          save(Lines(Values("", []float64{-math.MaxFloat64, math.MaxFloat64}))),
		"must end in .svg, .png or .pdf": Lines(one).Save("chart.gif"),
		"no such file or directory":      Lines(one).Save(filepath.Join(dir, "missing", "a.svg")),
		`unknown chart format "gif"`:     Lines(one).Write(io.Discard, "gif"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that holds %q", err, want)
		}
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("failures left %v behind", left)
	}
}

func TestAnyNumbersCanBeDrawn(t *testing.T) {
	odd := []float64{0, 1, -1, 0.1, 0.1 + 1e-16, 1e-300, 5e-324, 1e17, 1e17 + 16, -1e99, math.NaN(), math.Inf(-1)}
	for _, a := range odd {
		for i, b := range odd {
			s := XY("", []float64{b, a}, []float64{a, b})
			c := []*Chart{Bars(nil, s), Lines(s), Columns(s), HistogramOf(s.Y), HeatMap(nil, nil, [][]float64{s.Y}),
				StackedBars(nil, s, s)}[(i+int(math.Float64bits(a)%7))%6]
			for range 2 {
				if svg := written(t, c, SVG); bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf")) {
					t.Errorf("%v of %v and %v (log: %v) holds a number that is not finite", c, a, b, c.log)
				}
				c.Log()
			}
		}
	}
}

func BenchmarkShow(b *testing.B) {
	charts := gallery()
	for _, name := range []string{"histogram", "lines-dense", "columns-dense", "points-dense", "heat"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				forms, err := charts[name].MIMEBundle()
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(len(forms["image/png"])), "png-bytes")
				b.ReportMetric(float64(len(forms["text/javascript"])), "svg-bytes")
			}
		})
	}
}
