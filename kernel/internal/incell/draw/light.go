package draw

import (
	_ "embed" // the script
	"fmt"
	"strings"

	"puzzlebook/internal/inline"
)

//go:embed light.js
var lightScript string

// withHighlight makes a figure light up the words under the pointer. The script is a handler in an attribute, which an
// untrusted notebook or an export drops without a trace, where a script or style element may be left as text.
func withHighlight(f Figure) Figure {
	handler := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;").Replace(inline.Bare(lightScript))
	const leave = "event.pointerType === 'touch' || this.onpointerover(event)" // a finger leaves as it lifts
	opening := `<div onpointerover="` + handler + `" onpointerleave="` + leave + `">`
	f.HTML = opening + f.HTML + inline.StillNote("Lighting up a word") + "</div>"
	return f
}

// wordsAttribute tells that script which words an element belongs to. They count from 1.
func wordsAttribute(numbers ...int) string {
	if len(numbers) == 0 {
		return ""
	}
	return ` data-words="` + strings.Trim(fmt.Sprint(numbers), "[]") + `"`
}
