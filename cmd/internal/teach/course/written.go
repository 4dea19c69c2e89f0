package course

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"puzzlebook/cmd/internal/notebook"
)

// writtenAnswers returns what a notebook says to each of the lesson's questions. Students write in the cell that is meant for it,
// but also under the question's own text and in new cells, so an answer runs from its question to the lesson's next cell.
func (c *Course) writtenAnswers(n *notebook.Notebook) []string {
	answers := make([]string, len(c.Questions))
	current := -1
	hasIDs := slices.ContainsFunc(n.Cells, func(cell notebook.Cell) bool { return c.cellIDs[cell.ID] })
	for _, cell := range n.Cells {
		text := strings.ReplaceAll(string(cell.Source), notebook.AnswerPrompt, "")
		asks := slices.IndexFunc(c.Questions, func(q notebook.Question) bool {
			return cell.ID != "" && cell.ID == q.Cell.ID || cell.Heading() == q.Cell.Heading()
		})
		switch answering := slices.IndexFunc(c.Questions, func(q notebook.Question) bool { return q.Name == cell.Answers() }); {
		case answering >= 0:
			current = answering
		case asks >= 0:
			current, text = asks, withoutLines(text, string(c.Questions[asks].Cell.Source))
		case cell.Answers() != "" || strings.TrimSpace(text) == "": // the question has been renamed, or the cell is empty
		case c.prose[string(cell.Source)] || c.cellIDs[cell.ID] || !hasIDs && cell.Type == "code" && c.isLessonsCode(text):
			current = -1
		}
		if current < 0 {
			continue
		}
		if len(cell.Attachments) > len("{ }") && text != "" { // the digest shows when a picture has changed
			pictures := strings.Join(strings.Fields(string(cell.Attachments)), "")
			text += fmt.Sprintf("\n[The notebook has a picture here: %.4x]", sha256.Sum256([]byte(pictures)))
		}
		answers[current] = strings.TrimSpace(answers[current] + "\n\n" + strings.TrimSpace(text))
	}
	return answers
}

func withoutLines(text, of string) string {
	lines := strings.Split(text, "\n")
	for line := range strings.Lines(of) {
		if i := slices.IndexFunc(lines, func(own string) bool { return strings.TrimSpace(own) == strings.TrimSpace(line) }); i >= 0 {
			lines = slices.Delete(lines, i, i+1)
		}
	}
	return strings.Join(lines, "\n")
}

// isLessonsCode tells the lesson's cells from the examples in an answer, where there are no IDs to go by.
func (c *Course) isLessonsCode(text string) bool {
	own := readCell(0, withoutCommands(text))
	return own.Scores || slices.ContainsFunc(c.given, func(given Cell) bool {
		return own.Text == given.Text || slices.ContainsFunc(given.Decls, func(d Decl) bool { return own.Declares(d.Name()) })
	})
}
