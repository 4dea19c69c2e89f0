package server

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/internal/sharp"
)

const (
	plainText = "text/plain"
	// maxDisplay is the size in bytes beyond which one display is replaced by a note.
	maxDisplay = 32 << 20
)

// A display is rich output in the form that Jupyter wants.
type display struct {
	id             string
	data, metadata object
	size           int
}

func newDisplay(from pipe.Display) *display {
	d := &display{id: from.DisplayID, data: object{}, metadata: object{}}
	for mime, value := range from.Data {
		converted, size := convert(mime, value)
		d.data[mime] = converted
		d.size += len(mime) + size
	}
	if png, _ := from.Data["image/png"].([]byte); sharp.Width(png) > 0 {
		d.metadata["image/png"] = object{"width": sharp.Width(png)}
	}
	for key, value := range from.Metadata {
		if encoded, err := json.Marshal(value); err == nil {
			d.metadata[key] = json.RawMessage(encoded)
			d.size += len(key) + len(encoded)
		}
	}
	if d.size > maxDisplay {
		const leftOut = "[Left out: a display of %s, over the limit of %s. Write it to a file instead.]"
		note := fmt.Sprintf(leftOut, inBytes(d.size), inBytes(maxDisplay))
		return &display{id: d.id, data: object{plainText: note}, metadata: object{}, size: len(note)}
	}
	if d.data[plainText] == nil {
		d.data[plainText] = fallbackText(d.data)
	}
	return d
}

// convert gives a value the form that a notebook file needs for its MIME type: JSON, base64 or text.
func convert(mime string, value any) (converted any, size int) {
	isJSON := mime == "application/json" || strings.HasSuffix(mime, "+json")
	var text string
	binary := false
	switch value := value.(type) {
	case string:
		text = value
		binary = !utf8.ValidString(value) // else an image is taken to be in base64 already
	case []byte:
		text, binary = string(value), true
	default:
		text = fmt.Sprint(value)
		if encoded, err := json.Marshal(value); isJSON && err == nil {
			text = string(encoded)
		}
	}
	switch {
	case isJSON && utf8.ValidString(text) && json.Valid([]byte(text)):
		return json.RawMessage(text), len(text)
	case binary && !isJSON && !isText(mime):
		text = base64.StdEncoding.EncodeToString([]byte(text))
	}
	return text, len(text)
}

func isText(mime string) bool {
	return strings.HasPrefix(mime, "text/") || strings.HasSuffix(mime, "+xml") || mime == "application/javascript"
}

// fallbackText is the text for a client that can show nothing else.
func fallbackText(data object) any {
	for _, readable := range []string{"text/markdown", "text/latex"} {
		if text := data[readable]; text != nil {
			return text
		}
	}
	if len(data) == 0 {
		return ""
	}
	return "[" + strings.Join(slices.Sorted(maps.Keys(data)), ", ") + "]"
}

func (d *display) content() object {
	content := object{"data": d.data, "metadata": d.metadata}
	if d.id != "" {
		content["transient"] = object{"display_id": d.id}
	}
	return content
}
