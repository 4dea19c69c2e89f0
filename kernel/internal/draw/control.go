package draw

import "fmt"

// A control is a button of a clickable board. The widget's script sends its action to the cell.
type control struct {
	action   string
	name     string // for a screen reader and the tooltip, if the content does not say it
	class    string
	keys     string // that press it, separated by spaces
	chosen   bool
	disabled bool
}

func (c control) around(content string) string {
	attributes := fmt.Sprintf(`type="button" class="%s" data-action="%s"`, c.class, escape(c.action))
	if c.name != "" {
		attributes += ` aria-label="` + escape(c.name) + `"`
	}
	if c.keys != "" {
		attributes += fmt.Sprintf(` data-keys="%s" title="Key: %[1]s"`, escape(c.keys))
	}
	if c.chosen {
		attributes += ` aria-pressed="true"`
	}
	if c.disabled {
		attributes += ` aria-disabled="true"` // a really disabled button would drop the keyboard's focus
	}
	return "<button " + attributes + ">" + content + "</button>"
}
