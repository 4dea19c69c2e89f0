package nb

import (
	"bytes"
	"fmt"
	"html"
	"image"
	"image/png"
	"reflect"
	"strings"

	"puzzlebook/internal/parts"
	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/kernel/internal/incell/pretty"
	"puzzlebook/puzzles/pousse"
)

const (
	mimeText     = "text/plain"
	mimeHTML     = "text/html"
	mimeMarkdown = "text/markdown"
	mimePNG      = "image/png"
	mimeSVG      = "image/svg+xml"
	mimeScript   = "text/javascript"
)

type bundler interface {
	MIMEBundle() (map[string][]byte, error)
}

// bundle returns the forms in which a value can be shown as one output. Plain text is always one.
func bundle(value any) (pipe.Bundle, error) {
	outputs, err := bundles(value)
	if err != nil {
		return nil, err
	}
	for i := 0; len(outputs) > 1 && i < len(outputs); i++ {
		outputs[i] = rendered(outputs[i])
	}
	whole := joined(outputs)
	delete(whole, parts.MIME)
	return whole, nil
}

// bundles returns the outputs that show a value: one, or one for each chart in a slice. An error is returned as such.
func bundles(value any) (outputs []pipe.Bundle, err error) {
	if err, ok := value.(error); ok {
		return nil, err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("showing a %T panicked: %v", value, cause)
		}
	}()
	if data, err := richBundle(value); data != nil || err != nil {
		return []pipe.Bundle{data}, err
	}
	if items, err := listed(value); items != nil || err != nil {
		return sideBySide(items), err
	}
	return []pipe.Bundle{{mimeText: pretty.Sprint(value)}}, nil
}

// richBundle returns nil for a value that has only text.
func richBundle(value any) (pipe.Bundle, error) {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Pointer && v.IsNil() {
		return nil, nil
	} else if isPlot(v) {
		return plotBundle(v)
	}
	switch v := value.(type) {
	case bundler:
		return ownBundle(v)
	case HTML:
		return pipe.Bundle{mimeHTML: string(v), mimeText: withoutTags(string(v))}, nil
	case Markdown:
		return pipe.Bundle{mimeMarkdown: string(v), mimeText: string(v)}, nil
	case htmlWriter, markdownWriter:
		return markupBundle(v), nil
	case image.Image:
		return imageBundle(v)
	case *pousse.Review:
		film := draw.ReviewFilm(v)
		return pipe.Bundle{mimeHTML: film.HTML, mimeText: film.Text}, nil
	}
	if kind, figure := draw.Of(value, nil); kind != "" {
		return pipe.Bundle{mimeHTML: draw.Frame(kind, figure).HTML, mimeText: figure.Text}, nil
	}
	return nil, nil
}

type (
	htmlWriter     interface{ HTML() string }
	markdownWriter interface{ Markdown() string }
)

// markupBundle takes its text from String, or else from Markdown, or else from HTML.
func markupBundle(value any) pipe.Bundle {
	data := pipe.Bundle{}
	if v, ok := value.(htmlWriter); ok {
		page := v.HTML()
		data[mimeHTML], data[mimeText] = page, withoutTags(page)
	}
	if v, ok := value.(markdownWriter); ok {
		text := v.Markdown()
		data[mimeMarkdown], data[mimeText] = text, text
	}
	if _, ok := value.(fmt.Stringer); ok {
		data[mimeText] = pretty.Sprint(value)
	}
	return data
}

func ownBundle(value bundler) (pipe.Bundle, error) {
	forms, err := value.MIMEBundle()
	if err != nil {
		return nil, err
	}
	data := asBundle(forms)
	if data[mimeText] == nil {
		data[mimeText] = pretty.Sprint(value)
	}
	return data, nil
}

func asBundle(forms map[string][]byte) pipe.Bundle {
	data := pipe.Bundle{}
	for mime, content := range forms {
		if isBinary(mime) {
			data[mime] = content
		} else {
			data[mime] = string(content)
		}
	}
	// Beside a script and a PNG, as in a chart, an SVG would only hide the script and make a PDF export need Inkscape.
	if data[mimeScript] != nil && data[mimePNG] != nil {
		delete(data, mimeSVG)
	}
	return data
}

// isBinary reports whether Jupyter expects this type in base64, which kernels apply to a []byte.
func isBinary(mime string) bool {
	return mime == "application/pdf" || strings.HasPrefix(mime, "image/") && mime != mimeSVG
}

// maxPixels keeps out images with no real bounds, such as an image.Uniform.
const maxPixels = 1 << 26

func imageBundle(picture image.Image) (pipe.Bundle, error) {
	size := picture.Bounds().Size()
	text := fmt.Sprintf("image of %d×%d pixels", size.X, size.Y)
	if size.X <= 0 || size.Y <= 0 {
		return pipe.Bundle{mimeText: text}, nil
	}
	if size.X > maxPixels/size.Y {
		return nil, fmt.Errorf("an %s is too large to show: the limit is %d pixels", text, maxPixels)
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return nil, err
	}
	return pipe.Bundle{mimePNG: encoded.Bytes(), mimeText: text}, nil
}

// withoutTags is a rough plain form of HTML, with a line for each block.
func withoutTags(source string) string {
	var text strings.Builder
	for source != "" {
		before, rest, _ := strings.Cut(source, "<")
		text.WriteString(before)
		var tag string
		tag, source, _ = strings.Cut(rest, ">")
		switch name, _, _ := strings.Cut(strings.ToLower(tag), " "); name {
		case "style", "script":
			_, source, _ = strings.Cut(source, "</"+name+">")
		case "br", "br/", "/p", "/div", "/li", "/tr", "/summary", "/h1", "/h2", "/h3", "/h4":
			text.WriteString("\n")
		case "/td", "/th":
			text.WriteString(" ")
		}
	}
	return strings.TrimSpace(html.UnescapeString(text.String()))
}
