package course

import (
	"cmp"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
)

// An edit replaces a stretch of a cell's text.
type edit struct {
	start, end int
	text       string
}

func (e edit) covers(offset int) bool { return e.start <= offset && offset < e.end }

// apply edits a text that starts at an offset of its cell. An edit inside an earlier one is dropped.
func apply(text string, offset int, edits []edit) string {
	edits = slices.SortedStableFunc(slices.Values(edits), func(a, b edit) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var out strings.Builder
	copied := 0
	for _, e := range edits {
		if start, end := e.start-offset, e.end-offset; start >= copied && end <= len(text) {
			out.WriteString(text[copied:start] + e.text)
			copied = end
		}
	}
	return out.String() + text[copied:]
}

func sourceOf(d *cell.Decl, edits []edit) (source string) {
	for _, part := range d.Parts {
		source += part.Before + apply(part.Text(), part.Start, edits)
	}
	return source
}

// cut removes a stretch of a list or a file, with the comma after it, and the comments that go with it.
func cut(text string, start, end int) edit {
	if rest := strings.TrimLeft(text[end:], " \t"); strings.HasPrefix(rest, ",") {
		end = len(text) - len(strings.TrimLeft(rest[1:], " "))
	}
	after, _, _ := strings.Cut(text[end:], "\n")
	lineStart := func(offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }
	isComment := func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "//") }
	if strings.TrimSpace(after) != "" && !isComment(after) {
		return edit{start: start, end: end}
	}
	end += len(after)
	if strings.TrimSpace(text[lineStart(start):start]) != "" {
		return edit{start: start, end: end}
	}
	start = lineStart(start)
	for start > 0 && isComment(text[lineStart(start-1):start]) && !strings.Contains(text[lineStart(start-1):start], "SOLUTION") {
		start = lineStart(start - 1)
	}
	return edit{start: start, end: min(end+1, len(text))}
}
