package compare

import (
	"fmt"
	"slices"
	"strings"

	"puzzlebook/kernel/board"
	"puzzlebook/notebooks/check/internal/caseutil"
	"puzzlebook/notebooks/check/internal/literal"
	"puzzlebook/notebooks/check/lesson"
)

type guess struct {
	row, column int
	word        string
}

func judge(f func([]string, []string, []bool, int, int, string) string) []lesson.Case {
	rows, words := []string{"cat", "owe", "pen"}, []string{"cat", "cop", "owe", "pen", "ten"}
	var guesses []guess
	for _, run := range placedRuns(rows) {
		text := run.Letters(rows)
		guesses = append(guesses, guess{run.Row, run.Column, text}, guess{1, 1, text})
	}
	var all []lesson.Case
	for _, before := range []bool{false, true} {
		for _, g := range append(guesses, guess{0, 0, "dog"}, guess{0, 0, "cats"}) {
			found := slices.Repeat([]bool{before}, len(words))
			wantFlags := slices.Clone(found)
			want := Judge(rows, words, wantFlags, g.row, g.column, g.word)
			all = append(all, lesson.Case{
				Call: literal.Call("judge", theBoard, words, found, g.row, g.column, g.word), Want: withFlags(want, wantFlags),
				Picture: letters(rows, board.Square(g.row, g.column)),
				Run: func() *lesson.Failure {
					flags := slices.Clone(found)
					got := f(slices.Clone(rows), slices.Clone(words), flags, g.row, g.column, g.word)
					switch {
					case caseutil.Squeeze(got) != caseutil.Squeeze(want):
						return caseutil.Wrong(withFlags(got, flags),
							"Ask in this order: is it on the board there, is it in words, is it new? "+
								"Copy each reply to the letter.")
					case !slices.Equal(flags, wantFlags):
						return caseutil.Wrong(withFlags(got, flags), "The reply is right. "+
							"Set a flag when you congratulate the player, and only then.")
					}
					return nil
				},
			})
		}
	}
	return all
}

type gameLoop = func(board, words []string, ask func() string, say func(string))

func play(f gameLoop) []lesson.Case {
	rows, words := []string{"cat", "owe", "pen"}, []string{"cat", "owe", "ten"}
	var all []lesson.Case
	for _, script := range []string{
		"x", "a 0 cat,x", "s,x", "a 0 dog,x", "a 0 cop,x", "what?,x", ",x", "a 0 cat,l,x", "a 0 cat,s,x", "a 0 cat,a 0 cat,x",
		"a 2 ten,b 0 owe,l,s,x", "a 0 cat,b 0 owe,a 2 ten", "a 2 ten,a 2 ten,s,b 0 owe,c 0 cat,l,a 0 cat",
	} {
		all = append(all, gameTrial(f, rows, words, strings.Split(script, ",")))
	}
	return append(all, gameTrial(f, []string{"dog", "xxx", "xxx"}, []string{"dog", "god"}, []string{"a 2 god", "s", "a 0 dog"}))
}

func gameTrial(f gameLoop, rows, words, answers []string) lesson.Case {
	want := converse(Play, rows, words, answers)
	call := literal.Call("play", theBoard, words, literal.Name("ask"), literal.Name("say"))
	return lesson.Case{
		Call:    call + ", where the player types " + literal.Short(answers),
		Want:    "a game that ends after the last of those",
		Picture: letters(rows),
		Endless: "Call ask once in every turn of the loop, and leave the loop on x or when every word is found.",
		Run: func() *lesson.Failure {
			got := converse(f, rows, words, answers)
			for turn := range min(len(want), len(got)) {
				for _, line := range want[turn] {
					isLine := func(said string) bool { return caseutil.Squeeze(said) == caseutil.Squeeze(line) }
					if line == replyHowToGuess || slices.ContainsFunc(got[turn], isLine) {
						continue
					}
					return &lesson.Failure{Want: strings.Join(want[turn], "\n"), Got: literal.Clip(strings.Join(got[turn], "\n")),
						Advice: unsaid(line, answers[:turn], len(got[turn]) == 0)}
				}
			}
			switch {
			case len(got) > len(want):
				return caseutil.Wrong("a game that asked for more", "Return after x, and also as soon as every word is found.")
			case len(got) < len(want):
				return caseutil.Wrong(fmt.Sprintf("a game that ended after %d of them", len(got)-1),
					"Go on asking until x, or until every word is found.")
			}
			return nil
		},
	}
}

func unsaid(line string, typed []string, silent bool) string {
	when := "Before the first question"
	if len(typed) > 0 {
		when = "After " + literal.Short(typed[len(typed)-1])
	}
	advice := fmt.Sprintf("%s, the game should say the line %q.", when, line)
	if silent {
		advice += " The check hears only what you pass to say, not what you print."
	}
	return advice
}

// converse plays a game, and returns the lines said before the first question and after each one.
func converse(loop gameLoop, rows, words, answers []string) (turns [][]string) {
	type outOfAnswers struct{}
	turns = [][]string{nil}
	defer func() {
		// Recovering only when it is ours leaves the student's own panic, and its line, as they are.
		if len(turns) > len(answers)+1 {
			_ = recover()
		}
	}()
	ask := func() string {
		if turns = append(turns, nil); len(turns) > len(answers)+1 {
			panic(outOfAnswers{})
		}
		return answers[len(turns)-2]
	}
	loop(slices.Clone(rows), slices.Clone(words), ask, func(text string) {
		if last := len(turns) - 1; strings.TrimSpace(text) != "" && len(turns[last]) < 100 {
			turns[last] = append(turns[last], lines(text)...)
		}
	})
	return turns
}
