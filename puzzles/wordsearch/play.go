package wordsearch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"puzzlebook/puzzles/console"
)

const (
	prompt    = "Enter the starting position and the word (or l, s, or x): "
	listWidth = 68 // where the handout's lists wrap

	introduction = `Compare: a word search

Words of %d or more letters from %s are hidden below. They run
across, down or diagonally, forwards or backwards. To claim one, type the row
and column of its first letter and then the word, like this: d 3 den
Type l to list your words, s to see those that are left, or x to exit.
`
	duplicatesNote = "Some words appear more than once. The computer counts every copy; you get one.\n"
)

// PlayContext runs the handout's game until it is over, or the player exits or has no more input.
// If ctx ends, so does the game, before the next question.
func PlayContext(ctx context.Context, c console.Console, g *Game) error {
	if c == nil || g.Board().Rows() == 0 {
		return illegal("playing takes a console and a game with a board")
	}
	c.Say(fmt.Sprintf(introduction, g.minLength, g.dictionary))
	if !g.everyCopy && len((&Solution{Words: g.words}).Distinct()) < len(g.words) {
		c.Say(duplicatesNote)
	}
	for ctx.Err() == nil {
		c.Draw(g, "\n"+g.String()+"\n")
		if g.Over() {
			c.Say(g.Ending() + "\n")
			return nil
		}
		answer, err := c.Ask(prompt)
		if errors.Is(err, io.EOF) {
			answer = "x"
		} else if err != nil {
			return err
		}
		switch strings.ToLower(strings.TrimSpace(answer)) {
		case "x", "q", "quit", "exit":
			c.Say("Exiting...\n")
			return nil
		case "?", "help":
			c.Say(fmt.Sprintf(introduction, g.minLength, g.dictionary))
		case "l":
			c.Say(wrap(wordsOf(g.Found())) + "\n")
		case "s":
			c.Say(wrap(wordsOf(g.Remaining())) + "\n")
		default:
			c.Say(respond(g.Guess(answer)))
		}
	}
	return ctx.Err()
}

// respond lays a reply out as the handout does, which congratulates a repeated word too.
func respond(reply Reply, err error) string {
	congratulation := fmt.Sprintf("\n %v \n", Reply{Correct, reply.Word})
	switch {
	case err != nil:
		return "Sorry, " + err.Error() + "\n"
	case reply.Outcome == Correct:
		return congratulation
	case reply.Outcome == Repeated:
		return congratulation + reply.String() + "\n"
	}
	return reply.String() + "\n"
}

// wrap writes words in lines, each followed by a space.
func wrap(words []string) string {
	var text strings.Builder
	used := 0
	for _, word := range words {
		width := textWidth(word) + 1
		if used > 0 && used+width > listWidth {
			text.WriteByte('\n')
			used = 0
		}
		text.WriteString(word + " ")
		used += width
	}
	return text.String() + "\n"
}
