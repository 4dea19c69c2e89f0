package course

import (
	"cmp"
	"slices"
	"strings"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/edit"
)

func covers(e edit.Edit, offset int) bool { return e.Start <= offset && offset < e.End }

// apply edits a text that starts at an offset of its cell. An edit inside an earlier one is dropped.
func apply(text string, offset int, edits []edit.Edit) string {
	var outer []edit.Edit
	from := 0
	replaces := func(e edit.Edit) int { return min(e.End-e.Start, 1) } // an insertion goes before what is replaced
	outerFirst := func(a, b edit.Edit) int { return cmp.Or(a.Start-b.Start, replaces(a)-replaces(b), b.End-a.End) }
	for _, e := range slices.SortedStableFunc(slices.Values(edits), outerFirst) {
		if e.Start, e.End = e.Start-offset, e.End-offset; e.Start >= from && e.End <= len(text) {
			outer, from = append(outer, e), e.End
		}
	}
	return edit.Apply(text, 0, len(text), outer)
}

func sourceOf(d *cell.Decl, edits []edit.Edit) (source string) {
	for _, part := range d.Parts {
		source += part.Before + apply(part.Text(), part.Start, edits)
	}
	return source
}

// cut removes a stretch of a list or a file, with the comma after it, and the comments that go with it.
func cut(text string, start, end int) edit.Edit {
	if rest := strings.TrimLeft(text[end:], " \t"); strings.HasPrefix(rest, ",") {
		end = len(text) - len(strings.TrimLeft(rest[1:], " "))
	}
	after, _, _ := strings.Cut(text[end:], "\n")
	lineStart := func(offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }
	isComment := func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "//") }
	if strings.TrimSpace(after) != "" && !isComment(after) {
		return edit.Edit{Start: start, End: end}
	}
	end += len(after)
	if strings.TrimSpace(text[lineStart(start):start]) != "" {
		return edit.Edit{Start: start, End: end}
	}
	start = lineStart(start)
	for start > 0 && isComment(text[lineStart(start-1):start]) && !strings.Contains(text[lineStart(start-1):start], "SOLUTION") {
		start = lineStart(start - 1)
	}
	return edit.Edit{Start: start, End: min(end+1, len(text))}
}
