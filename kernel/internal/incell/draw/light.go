package draw

import (
	_ "embed" // the script
	"fmt"
	"strings"
)

//go:embed light.js
var lightScript string

// stillNote is hidden by an attribute that goes wherever the script does.
const stillNote = `<div popover="" style="font-size:12px;opacity:.75">` +
	"Lighting up a word takes scripts: in Jupyter, trust the notebook or run the cell.</div>"

// withHighlight makes a figure light up the words under the pointer. The script is a handler in an attribute, which an
// untrusted notebook or an export drops without a trace, where a script or style element may be left as text.
func withHighlight(f Figure) Figure {
	var code []string
	for line := range strings.Lines(lightScript) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "//") {
			code = append(code, line)
		}
	}
	handler := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;").Replace(strings.Join(code, ""))
	const leave = "event.pointerType === 'touch' || this.onpointerover(event)" // a finger leaves as it lifts
	f.HTML = `<div onpointerover="` + handler + `" onpointerleave="` + leave + `">` + f.HTML + stillNote + "</div>"
	return f
}

// wordsAttribute tells that script which words an element belongs to. They count from 1.
func wordsAttribute(numbers ...int) string {
	if len(numbers) == 0 {
		return ""
	}
	return ` data-words="` + strings.Trim(fmt.Sprint(numbers), "[]") + `"`
}
