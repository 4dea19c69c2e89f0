package nb

import (
	"rsc.io/markdown"

	"puzzlebook/internal/protocol/pipe"
)

// rendered turns Markdown into HTML, for where it is only part of an output. Show must
// not call it: the notebook renders a whole output, and most cells then need not link this.
func rendered(data pipe.Bundle) pipe.Bundle {
	source, isMarkdown := data[mimeMarkdown].(string)
	if !isMarkdown || data[mimeHTML] != nil {
		return data
	}
	parser := markdown.Parser{Table: true, Strikethrough: true, TaskListItems: true, AutoLinkText: true} // as in a notebook
	return pipe.Bundle{mimeHTML: markdown.ToHTML(parser.Parse(source)), mimeText: data[mimeText]}
}
