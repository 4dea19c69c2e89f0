package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"puzzlebook/analysis/internal/markup"
)

const (
	// maxTips is the most marks that give their values when they are pointed at. More would make a file of megabytes.
	maxTips = 10_000
	// dotReach is how far from a lone dot the pointer may be, and leastReach from a crowded one.
	dotReach, leastReach vg.Length = 6, 0.5
	// maxMerged is the most dots in one place whose values are listed.
	maxMerged = 4
)

// A tip is what pointing at a mark shows. A dot's area is one point.
type tip struct {
	area vg.Rectangle
	text func() string
}

// A tipCanvas is an SVG that also gathers the tips of what is drawn on it.
type tipCanvas struct {
	*vgsvg.Canvas
	tips []tip
}

func (fr frame) tip(area vg.Rectangle, text func() string) {
	if c := fr.tips; c != nil && len(c.tips) <= maxTips {
		c.tips = append(c.tips, tip{area, text})
	}
}

// tipsOf returns nil unless the canvas is a part of a tipCanvas.
func tipsOf(canvas vg.Canvas) *tipCanvas {
	if part, ok := canvas.(draw.Canvas); ok {
		return tipsOf(part.Canvas)
	}
	tips, _ := canvas.(*tipCanvas)
	return tips
}

// shapes returns unseen rectangles, each with a title, to be laid over the drawing.
func (c *tipCanvas) shapes() string {
	if len(c.tips) == 0 || len(c.tips) > maxTips {
		return ""
	}
	var areas, dots []tip
	for _, t := range c.tips {
		if t.area.Min == t.area.Max {
			dots = append(dots, t)
		} else {
			areas = append(areas, t)
		}
	}
	_, height := c.Size()
	var b strings.Builder
	b.WriteString(`<g class="pb-tips" fill="none" stroke-width=".8" pointer-events="fill">` + "\n")
	for i, t := range append(areas, spreadOut(dots)...) {
		round := "" // by which live.js knows a dot
		if i >= len(areas) {
			round = ` rx="1"`
		}
		lines := strings.Split(t.text(), "\n")
		for i, line := range lines {
			lines[i] = markup.HTML(line)
		}
		fmt.Fprintf(&b, `<rect x="%.5g" y="%.5g" width="%.4g" height="%.4g"%s><title>%s</title></rect>`+"\n",
			t.area.Min.X, height-t.area.Max.Y, t.area.Size().X, t.area.Size().Y, round, strings.Join(lines, "\n"))
	}
	return b.String() + "</g>\n"
}

// spreadOut gives each dot a square that stops halfway to its nearest neighbour. Dots in one place share a tip.
func spreadOut(dots []tip) []tip {
	slices.SortStableFunc(dots, func(a, b tip) int { return cmp.Compare(a.area.Min.X, b.area.Min.X) })
	var squares []tip
	merged := make([]bool, len(dots))
	for i, dot := range dots {
		if merged[i] {
			continue
		}
		at, reach := dot.area.Min, dotReach
		var here []tip
		first, _ := slices.BinarySearchFunc(dots, at.X-2*dotReach, func(t tip, x vg.Length) int { return cmp.Compare(t.area.Min.X, x) })
		for j := first; j < len(dots) && dots[j].area.Min.X < at.X+2*dotReach; j++ {
			other := dots[j].area.Min
			if distance := max(abs(other.X-at.X), abs(other.Y-at.Y)); distance <= leastReach && !merged[j] {
				here, merged[j] = append(here, dots[j]), true
			} else {
				reach = min(reach, max(distance/2, leastReach))
			}
		}
		half := vg.Point{X: reach, Y: reach}
		squares = append(squares, tip{around(at.Sub(half), at.Add(half)), func() string { return listed(here) }})
	}
	return squares
}

func listed(tips []tip) string {
	var texts []string
	for _, t := range tips[:min(len(tips), maxMerged)] {
		texts = append(texts, t.text())
	}
	if len(tips) > maxMerged {
		texts = append(texts, fmt.Sprintf("and %d more", len(tips)-maxMerged))
	}
	return strings.Join(texts, "\n\n")
}

// describe reads "Target: 947" and, on a second line, "per set: 68.089%".
func (f *figure) describe(series int, d datum) string {
	return f.where(d.x-d.dodged) + "\n" + f.what(series, d)
}

func (f *figure) where(x float64) string {
	text := f.x.full(x)
	switch {
	case f.named() || f.kind == heat:
		text = labelAt(f.labels, int(x+0.5))
	case f.binned:
		text = f.binName(x)
	}
	text = labelled(f.XLabel, text)
	if f.isPanel {
		return markup.Line(f.Title) + "\n" + text
	}
	return text
}

func (f *figure) what(series int, d datum) string {
	text := labelled(f.seriesName(series), f.y.full(d.y))
	if d.hasInterval() {
		text += fmt.Sprintf(" (95%% interval %s to %s)", f.y.full(d.low), f.y.full(d.high))
	}
	return text
}

func (f *figure) seriesName(i int) string {
	if i >= len(f.series) {
		return f.curves[i-len(f.series)].Name
	}
	return cmp.Or(f.series[i].Name, f.YLabel, "Value")
}

func labelled(label, text string) string {
	if label == "" {
		return markup.Line(text)
	}
	return markup.Line(label + ": " + text)
}
