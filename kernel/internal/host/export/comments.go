package export

import (
	"slices"
	"strings"
	"unicode/utf8"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/clip"
)

const commentWidth = 100

// attachComments gives each comment outside the pieces to the piece that it stands beside, or else above.
func (s *section) attachComments(code *cell.Code) {
	source, pieces := code.Cell.Go(), slices.Concat(s.decls, s.steps)
	slices.SortFunc(pieces, func(x, y *piece) int { return x.start() - y.start() })
	next := 0
	for start, text := range code.Cell.Comments() {
		for next < len(pieces) && pieces[next].start() <= start {
			next++
		}
		ofImport := func(imp cell.Import) bool {
			inPreamble := start < imp.Offset && strings.Contains(imp.Preamble, text)
			return inPreamble || code.Cell.Position(start).Line == code.Cell.Position(imp.Offset).Line
		}
		switch {
		case next > 0 && start < pieces[next-1].end() || slices.ContainsFunc(code.Imports, ofImport):
		case next > 0 && !strings.Contains(source[pieces[next-1].end():start], "\n"):
			pieces[next-1].beside += " " + text
		case next < len(pieces):
			p := pieces[next]
			p.spaced = p.spaced || p.above == "" && endsInEmptyLine(code.Cell.Text[:start])
			p.above += text + "\n"
			if strings.HasPrefix(source[start+len(text):], "\n\n") {
				p.above += "\n"
			}
		default:
			s.closing += text + "\n"
		}
	}
	for _, p := range pieces {
		p.spaced = p.spaced || p.above == "" && endsInEmptyLine(strings.TrimSuffix(code.Cell.Text[:p.start()], p.parts[0].Before))
	}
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
