package trace

import (
	"fmt"
	"strings"

	"puzzlebook/internal/clip"
	"puzzlebook/internal/player"
	"puzzlebook/internal/protocol/steps"
)

// The colours of the boards, which colour-blind readers can tell apart.
const (
	blue      = "#2b8cd6"
	orange    = "#e69f00"
	vermilion = "#e5602a"
	grey      = "#888888"

	mono  = "ui-monospace,Menlo,Consolas,monospace"
	wash  = "background-color:rgba(128,128,128,.12);"
	panel = "background-color:rgba(128,128,128,.08);border-radius:6px;padding:4px 8px;"
	faint = "opacity:.65;"
	small = "font-size:11px;"

	changedStyle = "background-color:rgba(230,159,0,.38);font-weight:700;"
	currentStyle = "background-color:rgba(43,140,214,.25);"
	wrongStyle   = "background-color:rgba(229,96,42,.28);"
	pointerStyle = "color:" + blue + ";font-weight:700;white-space:nowrap;"
)

// How many characters a value may take as text.
const (
	shortText = 28
	callText  = 44
	longText  = 240
)

var escape = player.Escape

func element(tag, class, style, content string) string {
	if class != "" {
		class = ` class="` + strings.TrimSpace(class) + `"`
	}
	return "<" + tag + class + ` style="` + style + `">` + content + "</" + tag + ">"
}

func span(style, text string) string { return element("span", "", style, escape(text)) }

func heading(text string) string {
	return element("div", "", "font:12px/1.4 system-ui,sans-serif;margin:6px 0 3px;"+faint, escape(text))
}

// brief writes a value as text of at most limit characters.
func (d *renderer) brief(v steps.Value, limit int) string {
	text := d.text(v)
	if cut := clip.Text(text, limit); cut != text && strings.ContainsAny(text[len(text)-1:], `]}"`) {
		return clip.Text(text, limit-1) + text[len(text)-1:]
	}
	return clip.Text(text, limit)
}

func (d *renderer) joined(values []steps.Value) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = d.brief(v, callText)
	}
	return strings.Join(texts, ", ")
}

func (d *renderer) text(v steps.Value) string {
	var items []string
	switch v.Kind {
	case steps.List:
		next := 0
		for _, item := range v.Items {
			if item.At > next {
				items = append(items, "…")
			}
			items, next = append(items, d.text(item)), item.At+1
		}
		return "[" + strings.Join(items, " ") + "]"
	case steps.Map:
		if v.Text != "" {
			return fmt.Sprintf("map of %d (%s)", v.Len, v.Text)
		}
		for i := 1; i < len(v.Items); i += 2 {
			items = append(items, d.text(v.Items[i-1])+": "+d.text(v.Items[i]))
		}
		if len(items) < v.Len {
			items = append(items, "…")
		}
		return "{" + strings.Join(items, ", ") + "}"
	case steps.Struct:
		if v.Text == "&" {
			return "&" + d.joined(v.Items)
		}
		for _, item := range v.Items {
			items = append(items, item.Label+": "+d.text(item))
		}
		return v.Text + "{" + strings.Join(items, ", ") + "}"
	case steps.Pointer:
		if v.Items != nil {
			return d.joined(v.Items)
		}
		return "→" + v.Text
	case steps.String:
		if len(content(v)) < v.Len {
			return v.Text + "…"
		}
	}
	switch {
	case v.Char == "":
		return v.Text
	case d.numbersAreCharacters:
		return v.Char
	}
	return v.Text + " " + v.Char
}
