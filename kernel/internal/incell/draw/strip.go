package draw

import (
	"strconv"

	"github.com/clipperhouse/displaywidth"

	"puzzlebook/internal/clip"
)

// Strip draws a row of items under their indexes.
func Strip(items []string, marks []Mark) Figure { return stripGrid(items, marks).figure() }

func stripGrid(items []string, marks []Mark) grid {
	const longest = 24
	letters := 1
	for _, item := range items {
		letters = max(letters, displaywidth.String(clip.Text(item, longest)))
	}
	return grid{
		rows: 1, columns: len(items), width: max(34, 16+letters*17/2), height: 34, marks: boxed(marks),
		font: "14px/1 " + mono, margins: margins{top: 1}, tiled: true,
		at: func(p Point) cell {
			switch {
			case p.Column < 0 || p.Column >= len(items) || p.Row > 0:
				return cell{}
			case p.Row < 0:
				return cell{text: strconv.Itoa(p.Column)}
			}
			return cell{text: clip.Text(items[p.Column], longest)}
		},
		name: func(p Point) string { return strconv.Itoa(p.Column) },
	}
}

// boxed turns lines along a row or a column into boxes, which suit tiled squares.
func boxed(marks []Mark) []Mark {
	out := make([]Mark, len(marks))
	for i, m := range marks {
		if m.Shape == Capsule && (m.From.Row == m.To.Row || m.From.Column == m.To.Column) {
			m.Shape = Box
		}
		out[i] = m
	}
	return out
}

// Tiles draws a row of Chiffres tiles under their indexes.
func Tiles(tiles []int, marks []Mark) Figure {
	items := make([]string, len(tiles))
	for i, number := range tiles {
		items[i] = strconv.Itoa(number)
	}
	g := stripGrid(items, marks)
	labels := g.at
	g.width, g.height = max(g.width+28, 62), 58
	g.at = func(p Point) cell {
		c := labels(p)
		if p.Row == 0 && c.text != "" {
			c.html = tile(tiles[p.Column])
		}
		return c
	}
	return g.figure()
}
