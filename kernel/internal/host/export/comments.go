package export

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"puzzlebook/internal/clip"
)

const commentWidth = 100

// attachComments gives each comment outside the pieces to the piece that it stands beside, or else above.
func (u *unit) attachComments(bodies []*piece, layers ...layer) {
	pieces := slices.Concat(u.decls, u.steps, bodies)
	slices.SortFunc(pieces, func(x, y *piece) int { return x.start - y.start })
	comments := u.looseComments(layers)
	next := 0
	for _, start := range slices.Sorted(maps.Keys(comments)) {
		text := comments[start]
		for next < len(pieces) && pieces[next].start <= start {
			next++
		}
		switch {
		case next > 0 && start < pieces[next-1].end:
		case next > 0 && !strings.Contains(u.text[pieces[next-1].end:start], "\n"):
			pieces[next-1].beside += " " + text
		case next < len(pieces):
			p := pieces[next]
			p.spaced = p.spaced || p.above == "" && endsInEmptyLine(u.text[:start])
			p.above += text + "\n"
			if strings.HasPrefix(u.text[start+len(text):], "\n\n") {
				p.above += "\n"
			}
		default:
			u.closing += text + "\n"
		}
	}
	for _, p := range pieces {
		p.spaced = p.spaced || p.above == "" && endsInEmptyLine(strings.TrimSuffix(u.text[:p.start], p.keyword))
	}
}

// looseComments returns the comments by offset, but for those that go with the imports.
func (u *unit) looseComments(layers []layer) map[int]string {
	comments := map[int]string{}
	for _, l := range layers {
		for _, group := range l.Comments {
			for _, comment := range group.List {
				comments[int(comment.Pos()-l.base)] = comment.Text
			}
		}
		for _, spec := range l.Imports {
			maps.DeleteFunc(comments, func(offset int, _ string) bool {
				pos := l.base + token.Pos(offset)
				within := func(group *ast.CommentGroup) bool { return group != nil && group.Pos() <= pos && pos < group.End() }
				return within(spec.Doc) || within(spec.Comment)
			})
		}
	}
	return comments
}

func endsInEmptyLine(text string) bool {
	return strings.HasSuffix(strings.TrimRight(text, " \t"), "\n\n")
}

// proseComment turns text into a comment, with its long lines folded.
func proseComment(text string) string {
	var folded strings.Builder
	for line := range strings.Lines(strings.TrimSpace(text)) {
		if utf8.RuneCountInString(line) <= commentWidth {
			folded.WriteString(line)
			continue
		}
		width := 0
		for word := range strings.FieldsSeq(line) {
			word = clip.Text(word, 2*commentWidth) // an embedded image
			length := utf8.RuneCountInString(word)
			if width > 0 && width+length > commentWidth {
				folded.WriteString("\n")
				width = 0
			}
			folded.WriteString(word + " ")
			width += length + 1
		}
		folded.WriteString("\n")
	}
	return commentedOut(folded.String())
}

// sourceRunes drops what Go does not allow in a comment.
var sourceRunes = strings.NewReplacer("\x00", "", "\ufeff", "")

func commentedOut(text string) string {
	var comment strings.Builder
	for line := range strings.Lines(sourceRunes.Replace(text)) {
		comment.WriteString(strings.TrimRight("// "+line, " \t\r\n") + "\n")
	}
	return comment.String()
}
