// Package inline puts a script into a fragment of HTML, such as a notebook's output.
package inline

import "strings"

// hidden opens a block with the classes that Jupyter's pages hide. nbconvert's
// sanitiser turns a script into text, and leaves an element nothing but its classes.
const hidden = `<div class="lm-Widget lm-mod-hidden hidden">`

// Script returns the code as an element, in a scope of its own.
func Script(code string) string { return hidden + "<script>{ " + Bare(code) + " }</script></div>" }

// Style returns a style sheet as an element.
func Style(sheet string) string { return hidden + "<style>" + sheet + "</style></div>" }

// StillNote says how to make something live. It is hidden by an attribute, which a sanitiser takes out along with the scripts.
func StillNote(what string) string {
	return `<div popover="" style="font-size:12px;opacity:.75">` +
		what + " takes scripts: in Jupyter, trust the notebook or run the cell.</div>"
}

// Bare makes one line of a script or a style sheet, with no comments, since each output carries its own copy.
// So in the source a comment has a line to itself, and each statement its semicolon.
func Bare(source string) string {
	var lines []string
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "//") && !strings.HasPrefix(line, "/*") {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " ")
}
