package nb

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"puzzlebook/internal/inline"
	"puzzlebook/internal/number"
	"puzzlebook/internal/player"
	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/internal/sharp"
)

// maxListed is the most pictures or charts shown for one slice.
const maxListed = 24

// listed returns the forms of each element of a slice or an array, or none unless all have more than text.
func listed(value any) (parts []pipe.Bundle, err error) {
	list := reflect.ValueOf(value)
	if list.Kind() != reflect.Slice && list.Kind() != reflect.Array {
		return nil, nil
	}
	for i := range min(list.Len(), maxListed) {
		part, err := richBundle(list.Index(i).Interface())
		if part == nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	if more := list.Len() - maxListed; more > 0 {
		parts = append(parts, pipe.Bundle{mimeText: "… and " + number.Count(more) + " more"})
	}
	return parts, nil
}

// sideBySide puts HTML pictures in rows, as one output. It leaves any others an output
// each, since an image inside HTML is lost in an export, and the notebook's own Markdown has formulas.
func sideBySide(parts []pipe.Bundle) []pipe.Bundle {
	standsApart := func(part pipe.Bundle) bool {
		isImageOrMarkdown := part[mimeHTML] == nil && len(part) > 1
		return isImageOrMarkdown || offersParts(part)
	}
	if len(parts) < 2 || slices.ContainsFunc(parts, standsApart) {
		return parts
	}
	return []pipe.Bundle{joined(parts)}
}

// joined makes one output of several.
func joined(parts []pipe.Bundle) pipe.Bundle {
	if len(parts) == 1 {
		return parts[0]
	}
	var page strings.Builder
	texts := make([]string, len(parts))
	for i, part := range parts {
		text, _ := part[mimeText].(string)
		texts[i] = strings.TrimRight(text, "\n")
		page.WriteString(`<div style="display:inline-block;vertical-align:top;max-width:100%;margin:0 16px 12px 0">`)
		page.WriteString(asHTML(part, text) + "</div>")
	}
	return pipe.Bundle{mimeHTML: "<div>" + page.String() + "</div>", mimeText: strings.Join(texts, "\n\n")}
}

func asHTML(data pipe.Bundle, text string) string {
	return cmp.Or(richHTML(data, text), "<pre>"+player.Escape(text)+"</pre>")
}

// richHTML returns a bundle's HTML, or else its best image as HTML, or else "".
func richHTML(data pipe.Bundle, description string) string {
	if page, _ := data[mimeHTML].(string); page != "" {
		return page
	}
	for _, mime := range []string{mimeSVG, mimePNG, "image/jpeg", "image/gif"} {
		if data[mime] != nil {
			content := fmt.Appendf(nil, "%s", data[mime])
			return themed(data, fmt.Sprintf(`<img alt="%s"%s style="max-width:100%%" src="data:%s;base64,%s">`,
				player.Escape(description), sharp.Attribute(content), mime, base64.StdEncoding.EncodeToString(content)))
		}
	}
	return ""
}

// themed swaps light and dark in a chart's image under a dark theme, as its script cannot run inside another output.
func themed(data pipe.Bundle, image string) string {
	if script, _ := data[mimeScript].(string); !strings.Contains(script, "light-dark(") {
		return image
	}
	const sheet = "@media screen { [data-jp-theme-light=false] .pb-themed { filter: invert(.933) hue-rotate(180deg) } }"
	return `<div class="pb-themed">` + image + "</div>" + inline.Style(sheet)
}
