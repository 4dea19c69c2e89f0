package draw

import (
	"fmt"
	"strings"
)

// A Button is a control of a clickable board. The widget's script sends its action to the cell.
type Button struct {
	Label    string
	Action   string
	Key      string // that presses it
	Chosen   bool
	Disabled bool

	name  string // for a screen reader, if the content does not say it
	class string
}

func (b Button) around(content string) string {
	attributes := fmt.Sprintf(`type="button" class="%s" data-action="%s"`, b.class, escape(b.Action))
	if b.name != "" {
		attributes += ` aria-label="` + escape(b.name) + `"`
	}
	if b.Key != "" {
		attributes += fmt.Sprintf(` data-key="%s" title="Key: %[1]s"`, escape(b.Key))
	}
	if b.Chosen {
		attributes += ` aria-pressed="true"`
	}
	if b.Disabled {
		attributes += ` aria-disabled="true"` // a really disabled button would drop the keyboard's focus
	}
	return "<button " + attributes + ">" + content + "</button>"
}

// Buttons is a row of buttons, after a label if there is one.
func Buttons(label string, buttons ...Button) Figure {
	var row strings.Builder
	if label != "" {
		row.WriteString("<span>" + escape(label) + "</span>")
	}
	for _, b := range buttons {
		b.class = "pb-button " + b.class
		row.WriteString(b.around(escape(b.Label)))
	}
	return Figure{HTML: `<div class="pb-row">` + row.String() + "</div>"}
}

// Field is a box for a typed move. Enter sends the action and the text, and empties the box.
func Field(label, action, example string) Figure {
	box := fmt.Sprintf(`<input class="pb-field" data-action="%s" placeholder="%s" autocomplete="off" spellcheck="false">`,
		escape(action), escape(example))
	return Figure{HTML: `<label class="pb-row">` + escape(label) + box + "</label>"}
}

// Reply is the game's answer to the last action, which a screen reader speaks.
func Reply(text string) Figure {
	return Figure{HTML: `<div class="pb-reply" role="status">` + escape(text) + "</div>"}
}

// Code is a line of Go to copy, after what it is for.
func Code(purpose, code string) Figure {
	style := "font-size:12px;margin:4px 0;overflow-wrap:anywhere;max-width:760px"
	line := styled("code", "font-family:"+mono+";user-select:all;white-space:pre-wrap", escape(code))
	return Figure{styled("div", style, styled("span", "opacity:.75", escape(purpose))+" "+line), purpose + " " + code}
}
