package draw

import (
	"fmt"
	"strings"
)

// The controls of a view with sliders. Each sends its action and its value whenever it moves.

// Controls lays out controls beside their labels, over a line of status.
func Controls(controls []string, status string) Figure {
	return Figure{HTML: `<div class="pb-controls">` + strings.Join(controls, "") + `</div>` +
		`<div class="pb-status" role="status">` + escape(status) + "</div>"}
}

func labelled(label, control string) string {
	return "<span>" + escape(label) + "</span><div>" + control + "</div>"
}

func controlAttributes(class, label, action string) string {
	return fmt.Sprintf(`class="%s" aria-label="%s" data-action="%s"`, class, escape(label), escape(action))
}

// SliderControl is a slider, with a box in which to type an exact value. The last four arguments are numbers.
func SliderControl(label, action, least, most, step, value string) string {
	slider := fmt.Sprintf(`<input type="range" %s min="%s" max="%s" step="%s" value="%s">`,
		controlAttributes("pb-control", label, action), least, most, step, value)
	box := fmt.Sprintf(`<input %s value="%s" style="width:%dch" title="Type a number and press Enter" autocomplete="off">`,
		controlAttributes("pb-readout", label+", exactly", action), value, max(len(least), len(most), len(step), len(value), 5))
	return labelled(label, slider+box)
}

// ChoiceControl is a menu, whose value is the index of an option.
func ChoiceControl(label, action string, options []string, chosen int) string {
	var menu strings.Builder
	for i, option := range options {
		fmt.Fprintf(&menu, `<option value="%d"%s>%s</option>`, i, flag("selected", i == chosen), escape(option))
	}
	return labelled(label, "<select "+controlAttributes("pb-control", label, action)+">"+menu.String()+"</select>")
}

// SwitchControl is a check box, whose value is "true" or "false".
func SwitchControl(label, action string, on bool) string {
	return labelled(label, `<input type="checkbox" `+controlAttributes("pb-control", label, action)+flag("checked", on)+">")
}

// TextControl is a box for a line of text.
func TextControl(label, action, text string) string {
	return labelled(label, fmt.Sprintf(`<input type="text" %s value="%s" autocomplete="off" spellcheck="false">`,
		controlAttributes("pb-control", label, action), escape(text)))
}

func flag(attribute string, set bool) string {
	if set {
		return " " + attribute
	}
	return ""
}

// Failure is an error, shown in the place of a picture.
func Failure(text string) Figure {
	style := "margin:4px 0;padding:6px 10px;white-space:pre-wrap;background:rgba(229,96,42,.14);border-left:4px solid " + vermilion
	return Frame("failure", Figure{styled("div", style, "✗ "+escape(text)), "✗ " + text})
}
