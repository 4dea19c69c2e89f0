package draw

import (
	"fmt"
	"slices"
	"strconv"

	"puzzlebook/internal/player"
	"puzzlebook/puzzles/chiffres"
	"puzzlebook/puzzles/pousse"
)

// Replay draws a game or a solution step by step, and reports whether the value is one.
// It draws nothing if that would take more than the given number of frames.
func Replay(value any, most int) (frames []player.Frame, ok bool) {
	switch v := value.(type) {
	case *pousse.Game:
		return pousseFrames(v, v, most), true
	case pousse.Result:
		return pousseFrames(v.Game, v, most), true
	case *pousse.Result:
		return Replay(*orZero(v), most)
	case *pousse.Review:
		return reviewFrames(orZero(v)), len(orZero(v).Moves) > 0
	case chiffres.Solution:
		return chiffresFrames(v.Puzzle, v.Steps, Verdict(v)), true
	case *chiffres.Solution:
		return Replay(*orZero(v), most)
	case *chiffres.Game:
		return chiffresFrames(v.Puzzle(), v.Steps(), ChiffresWin(v)), true
	}
	return nil, false
}

func frame(kind, caption string, f Figure) player.Frame {
	return player.Frame{Caption: caption, HTML: Frame(kind, f).HTML, Text: f.Text}
}

// pousseFrames ends with the picture of whole, which may know more than the game does, such as a forfeit.
func pousseFrames(game *pousse.Game, whole any, most int) []player.Frame {
	count := len(game.Moves())
	if count >= most {
		return nil
	}
	frames := make([]player.Frame, count+1)
	then := game.Clone()
	for i := count; i >= 0; i-- {
		caption := "The start"
		if push, ok := then.LastPush(); ok {
			caption = fmt.Sprintf("Move %d: %v plays %v", i, push.Token, push.Move)
		}
		kind, figure := Of(whole, nil)
		frames[i] = frame(kind, caption, figure)
		_ = then.Undo() // fails only at the start
		whole = then
	}
	return frames
}

// chiffresFrames shows the numbers that are available after each line, with the newest marked.
func chiffresFrames(p chiffres.Puzzle, steps []chiffres.Step, verdict string) []player.Frame {
	var frames []player.Frame
	available := slices.Clone(p.Tiles)
	for done := range len(steps) + 1 {
		caption := "Make " + strconv.Itoa(p.Target)
		if done > 0 {
			step := steps[done-1]
			take(&available, step.A)
			take(&available, step.B)
			available = append(available, step.Result)
			caption = step.String()
		}
		items := []string{styled("span", "margin-right:4px", "Available:")}
		for _, number := range available {
			items = append(items, tile(number))
		}
		if done > 0 {
			items[len(available)] = styled("u", tileStyle+";outline:3px solid "+blue, strconv.Itoa(steps[done-1].Result))
		}
		lines, _ := workedLines(p, steps[:done])
		figure := Stack(deal(p, nil), Figure{rack(items), fmt.Sprint("Available: ", available)}, lines)
		if done == len(steps) {
			figure = Stack(figure, Heading(verdict))
		}
		frames = append(frames, frame("chiffres", caption, figure))
	}
	return frames
}
