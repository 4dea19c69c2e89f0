package chart

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"puzzlebook/analysis/internal/markup"
	"puzzlebook/internal/atomicfile"
)

// A Format is a kind of picture file.
type Format string

// The formats.
const (
	SVG Format = "svg"
	PNG Format = "png"
	PDF Format = "pdf"
	// HTML is a part of a web page. It follows the page's color-scheme, and gives the values of the mark nearest the pointer.
	HTML Format = "html"
)

// Write draws the chart.
func (c *Chart) Write(w io.Writer, format Format) error {
	encoders := map[Format]encoder{SVG: (*figure).svg, PNG: (*figure).png, PDF: (*figure).pdf, HTML: (*figure).html}
	if encoders[format] == nil {
		return fmt.Errorf("unknown chart format %q: use svg, png, pdf or html", format)
	}
	pictures, err := c.render(encoders[format])
	if err != nil {
		return err
	}
	_, err = w.Write(pictures[0])
	return err
}

// Save writes the chart to a file, in the format that its name ends with: .svg, .png or .pdf.
func (c *Chart) Save(path string) error {
	format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	if format != SVG && format != PNG && format != PDF {
		return fmt.Errorf("save %s: the name must end in .svg, .png or .pdf", path)
	}
	return atomicfile.Save(path, func(w io.Writer) error { return c.Write(w, format) })
}

// MIMEBundle returns the chart as text, a PNG, an SVG, and a script that draws the SVG.
//
// JupyterLab runs the script in a trusted notebook, and the marks can then be pointed at. Everything else takes
// the PNG. As HTML the SVG would be lost to an export's sanitiser, and as an image it would need Inkscape for a PDF,
// so package nb does not pass it on.
func (c *Chart) MIMEBundle() (map[string][]byte, error) {
	pictures, err := c.render((*figure).script, (*figure).svg, (*figure).png)
	if err != nil {
		return nil, err
	}
	return map[string][]byte{
		"text/plain": []byte(c.String()), "text/javascript": pictures[0], "image/svg+xml": pictures[1], "image/png": pictures[2],
	}, nil
}

type encoder func(*figure) ([]byte, error)

func (c *Chart) render(encoders ...encoder) (pictures [][]byte, err error) {
	defer func() {
		if cause := recover(); cause != nil { // gonum panics on a plot that it cannot draw
			pictures, err = nil, fmt.Errorf("draw the chart: %v", cause)
		}
	}()
	f, err := c.layOut()
	if err != nil {
		return nil, err
	}
	for _, encode := range encoders {
		picture, err := encode(f)
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, picture)
	}
	return pictures, nil
}

func (f *figure) drawOn(canvas vg.CanvasSizer) {
	page, p := draw.New(canvas), *f.plot
	if p.BackgroundColor != nil {
		fill(page, p.BackgroundColor, page.Path())
		p.BackgroundColor = nil
	}
	p.Draw(draw.Crop(page, margin, -margin, margin, -margin))
}

// svg names fonts with the metrics of Liberation Sans, which few machines have, and names them only once.
func (f *figure) svg() ([]byte, error) {
	if f.drawnSVG != nil {
		return f.drawnSVG, nil
	}
	canvas := &tipCanvas{Canvas: vgsvg.New(f.page.X, f.page.Y)}
	f.drawOn(canvas)
	var drawn bytes.Buffer
	if _, err := canvas.WriteTo(&drawn); err != nil {
		return nil, err
	}
	_, picture, _ := strings.Cut(drawn.String(), "<svg ")
	attributes, body, _ := strings.Cut(picture, ">")
	body = strings.NewReplacer(
		"\n\tstyle=", " style=",
		`xlink:href="data:image/jpg;`, `preserveAspectRatio="none" xlink:href="data:image/png;`, // an image fills its area
		`style="font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`, `style="`,
		`style="font-family:Liberation Sans;`, `style="`,
		`style="font-family:Liberation Serif;`, `style="font-family:Liberation Serif,Times New Roman,Times,serif;`,
		`style="font-family:Liberation Mono;`, `style="font-family:Liberation Mono,Courier New,monospace;`,
		"</svg>", canvas.shapes()+"</svg>",
	).Replace(body)
	f.drawnSVG = fmt.Appendf(nil, `<svg %s role="img" font-family="Liberation Sans,Arial,Helvetica,Arimo,sans-serif"><title>%s</title>%s`,
		strings.Join(strings.Fields(attributes), " "), markup.HTML(f.String()), body)
	return f.drawnSVG, nil
}
