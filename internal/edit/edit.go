// Package edit applies a list of changes to a text. All that the kernel does to users' source goes through it.
package edit

import (
	"cmp"
	"fmt"
	"go/token"
	"iter"
	"slices"
	"strings"
)

// An Edit replaces the bytes from Start up to End, which may be none.
type Edit struct {
	Start, End int
	Text       string
	// Closes marks the end of something that was opened further left. It goes before all else at its offset.
	Closes bool
}

// Insert returns the edit that puts text at an offset.
func Insert(offset int, text string) Edit { return Edit{Start: offset, End: offset, Text: text} }

// Replace returns the edit that puts text in place of old, which stands at an offset.
func Replace(offset int, old, text string) Edit {
	return Edit{Start: offset, End: offset + len(old), Text: text}
}

// Wrap returns the edits that put text round a stretch.
func Wrap(start, end int, before, after string) []Edit {
	return []Edit{Insert(start, before), {Start: end, End: end, Text: after, Closes: true}}
}

// A Piece is a part of an edited text: a stretch of the original, which may be empty, or an edit's text.
type Piece struct {
	Offset   int // in the original
	Text     string
	Original bool
}

// Pieces yields text[start:end] with the edits that lie in it, as originals with one edit between each two.
// At one offset, insertions go before a replacement, and keep their order. Edits must not overlap.
func Pieces(text string, start, end int, edits []Edit) iter.Seq[Piece] {
	rank := func(e Edit) int {
		if e.Closes {
			return -1
		}
		return e.End - e.Start
	}
	edits = slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool { return e.Start < start || e.End > end })
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, rank(a)-rank(b)) })
	return func(yield func(Piece) bool) {
		from := start
		for _, e := range edits {
			if !yield(Piece{from, text[from:e.Start], true}) || !yield(Piece{e.Start, e.Text, false}) {
				return
			}
			from = e.End
		}
		yield(Piece{from, text[from:end], true})
	}
}

// Apply returns text[start:end] with the edits that lie in it.
func Apply(text string, start, end int, edits []Edit) string {
	var result strings.Builder
	for piece := range Pieces(text, start, end, edits) {
		result.WriteString(piece.Text)
	}
	return result.String()
}

// Directive returns the comment that gives the text after it a position, in errors and stacks.
func Directive(position token.Position) string { return fmt.Sprintf("/*line %s*/", position) }

// ApplyInPlace edits the source of a parsed file. A line directive follows each edit,
// so that errors and stacks name the same columns as before.
func ApplyInPlace(source string, file *token.File, edits []Edit) string {
	var result strings.Builder
	for piece := range Pieces(source, 0, len(source), edits) {
		// Where there is no column, the lines are not a cell's. A line's end or a directive needs no position.
		position := file.Position(file.Pos(piece.Offset))
		isPlaced := strings.HasPrefix(piece.Text, "\n") || strings.HasPrefix(piece.Text, "/*line ")
		if piece.Original && position.Column > 0 && position.Filename != file.Name() && !isPlaced {
			result.WriteString(Directive(position))
		}
		result.WriteString(piece.Text)
	}
	return result.String()
}
