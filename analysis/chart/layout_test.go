package chart

import (
	"maps"
	"math"
	"math/cmplx"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
)

// A proof is a canvas that notes where each text lands.
type proof struct {
	recorder.Canvas
	page   vg.Point
	angles []float64
	texts  []string
	boxes  []vg.Rectangle
}

func (p *proof) Size() (w, h vg.Length) { return p.page.X, p.page.Y }
func (p *proof) Push()                  { p.angles = append(p.angles, p.angles[len(p.angles)-1]) }
func (p *proof) Pop()                   { p.angles = p.angles[:len(p.angles)-1] }
func (p *proof) Rotate(by float64)      { p.angles[len(p.angles)-1] += by }

func (p *proof) FillString(face font.Face, at vg.Point, text string) {
	if text == " " || text == "" {
		return
	}
	turn := cmplx.Rect(1, p.angles[len(p.angles)-1])
	a := turn * complex(float64(at.X), float64(at.Y-0.2*face.Font.Size))
	b := turn * complex(float64(at.X+face.Width(text)), float64(at.Y+0.75*face.Font.Size))
	p.texts = append(p.texts, text)
	p.boxes = append(p.boxes, vg.Rectangle{
		Min: vg.Point{X: vg.Length(min(real(a), real(b))), Y: vg.Length(min(imag(a), imag(b)))},
		Max: vg.Point{X: vg.Length(max(real(a), real(b))), Y: vg.Length(max(imag(a), imag(b)))},
	})
}

func proofOf(t *testing.T, c *Chart) *proof {
	t.Helper()
	f, err := c.layOut()
	if err != nil {
		t.Fatal(err)
	}
	p := &proof{page: f.page, angles: []float64{0}}
	f.drawOn(p)
	return p
}

func (p *proof) checkLegible(t *testing.T) {
	t.Helper()
	for i, a := range p.boxes {
		if onPage := a.Min.X >= 0 && a.Min.Y >= 0 && a.Max.X <= p.page.X && a.Max.Y <= p.page.Y; !onPage {
			t.Errorf("%q at %v is off the page of %v", p.texts[i], a, p.page)
		}
		for j, b := range p.boxes[:i] {
			if a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y {
				t.Errorf("%q overlaps %q", p.texts[i], p.texts[j])
			}
		}
	}
}

// With PUZZLEBOOK_GALLERY set to a folder, the charts are saved there to be looked at.
func TestNoTextOverlaps(t *testing.T) {
	for name, c := range gallery() {
		t.Run(name, func(t *testing.T) {
			if dir := os.Getenv("PUZZLEBOOK_GALLERY"); dir != "" {
				if err := c.Save(filepath.Join(dir, name+".png")); err != nil {
					t.Error(err)
				}
			}
			proofOf(t, c).checkLegible(t)
			c.Width = 274 // as in a report on a phone
			proofOf(t, c).checkLegible(t)
		})
	}
}

func TestChartsSayWhatTheyShow(t *testing.T) {
	charts := gallery()
	for name, want := range map[string][]string{
		"bars-grouped": {"bars-grouped", "300 games", "Position", "Value of each", "X wins", "O wins", "95% interval", "size 4", "41.3%",
			"50%"},
		"bars-words":         {"word1", "word25", "90,000", "3,600"},
		"bars-seeds":         {"90000", "90001", "90004"},
		"bars-negative":      {"−3.00", "2.50"},
		"histogram":          {"theory", "seed 63", "mean", "60", "6,000"},
		"histogram-log":      {"1", "10", "100", "1,000"},
		"histogram-wide":     {"Position (bins of 2,000,000)"},
		"heat":               {"A", "J", "10", "Words a board"},
		"heat-one":           {"3"},
		"lines-band":         {"95% interval", "30%", "60%"},
		"empty":              {"empty", "Position", "No data"},
		"log-narrow":         {"2%", "5%", "10%", "20%", "Not on the logarithmic scale: 1 zero"},
		"histogram-small":    {"0", "2", "50%"},
		"heat-nothing":       {"0%", "100%"},
		"of-bars":            {"greedy", "95% interval", "60%"},
		"panels-points":      {"Size: 3", "Size: 6", "Won: true", "limit"},
		"highlight-points":   {"first", "last"},
		"highlight-bars":     {"the best", "even"},
		"highlight-sideways": {"ours"},
		"empty-heat":         {"No data"},
	} {
		texts := proofOf(t, charts[name]).texts
		for _, text := range want {
			if !slices.Contains(texts, text) {
				t.Errorf("%s lacks %q among %q", name, text, texts)
			}
		}
	}
}

func TestBarsAreAsTallAsTheirValues(t *testing.T) {
	heights := func(c *Chart, series int) (found []float64) {
		var ours bool
		for _, action := range proofOf(t, c).Actions {
			switch a := action.(type) {
			case *recorder.SetColor:
				ours = a.Color == colour(series)
			case *recorder.Fill:
				for box := range slices.Chunk(a.Path, 5) {
					if ours {
						found = slices.Insert(found, 0, float64(box[0].Pos.Y), float64(box[2].Pos.Y)) // drawn from the right
					}
				}
			}
		}
		return found
	}
	c := StackedBars(nil, Values("", []int{1, 4}), Values("", []int{2, 1}))
	edges := append(heights(c, 0), heights(c, 1)...)
	want := []float64{0, 1, 0, 4, 1, 3, 4, 5}
	if len(edges) != len(want) {
		t.Fatalf("the bars have edges at %v", edges)
	}
	for i, edge := range edges {
		if got := 5 * (edge - edges[0]) / (edges[7] - edges[0]); math.Abs(got-want[i]) > 0.01 {
			t.Errorf("edge %d is at %.2f, want %v", i, got, want[i])
		}
	}
}

func TestALogarithmicAxisHasNoBars(t *testing.T) {
	s := Values("", []int{1, 1000})
	for _, c := range []*Chart{Bars(nil, s), StackedBars(nil, s, s), Columns(s), Histogram(map[int]int{1: 1, 2: 1000})} {
		ours, heights := false, map[vg.Length]bool{}
		for _, action := range proofOf(t, c.Log()).Actions {
			switch a := action.(type) {
			case *recorder.SetColor:
				ours = a.Color == colour(0)
			case *recorder.Fill:
				for i, part := range a.Path {
					if ours && part.Type == vg.LineComp {
						heights[abs(part.Pos.Y-a.Path[i-1].Pos.Y)] = true
					}
				}
			}
		}
		if tallest := slices.Max(slices.Collect(maps.Keys(heights))); tallest > 8 {
			t.Errorf("%v has a shape %v tall", c, tallest)
		}
	}
}

func TestLabelsTellValuesApart(t *testing.T) {
	texts := proofOf(t, Bars(nil, Values("", []float64{24.21, 24.24, 3, 0.0011, 0.0012}))).texts
	for _, want := range []string{"24.21", "24.24", "3.00", "0.0011", "0.0012"} {
		if !slices.Contains(texts, want) {
			t.Errorf("%q is not among %q", want, texts)
		}
	}
}

func TestLinesAreNamedAtTheirEnds(t *testing.T) {
	p := proofOf(t, gallery()["lines-named"])
	box := func(text string) vg.Rectangle { return p.boxes[slices.Index(p.texts, text)] }
	if rising, even, falling := box("rising").Min, box("even").Min, box("falling").Min; rising.X < p.page.X*0.8 ||
		rising.Y <= even.Y || even.Y <= falling.Y {
		t.Errorf("the names are at %v, %v and %v", rising, even, falling)
	}
}
