package nb

import (
	"errors"
	"fmt"

	"puzzlebook/internal/number"
	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/incell/draw"
	"puzzlebook/kernel/internal/incell/interact"
)

// Interact shows what a function returns, and redraws it as its controls move.
// The function takes one value from each control, in order:
//
//	nb.Interact(func(seed int) any {
//		return wordsearch.NewBoard(seed).Solve(nil)
//	}, nb.Slider("seed", 0, 999).Start(63))
//
// It may return anything that [Show] takes, and may print or call Show itself. Its errors and
// panics are shown in the view, and do not fail the cell. If its first parameter is a
// [context.Context], that ends when a later move makes the call needless. A call has 30 seconds.
//
// Interact returns at once. The function is first called when the cell ends, on the
// values that the cell then has, and what it changes in them stays in the view. The last
// eight views stay live while other cells run, each until its cell is run again or cleared.
//
// Where nothing can move, as under nbconvert, on stock GoNB or in a terminal, Interact calls
// the function once, and shows the result under its settings. Controls that do not fit
// the function are reported as [Show] reports errors.
func Interact(function any, controls ...Control) {
	if err := openView(function, controls); err != nil {
		fail(fmt.Errorf("nb.Interact: %w", err))
	}
}

func openView(function any, controls []Control) error {
	specs := make([]interact.Control, len(controls))
	for i, c := range controls {
		specs[i] = c.spec
	}
	view, err := interact.New(function, specs, paint)
	if err != nil {
		return err
	}
	if client, err := pipe.Open(); err == nil && pipe.OurKernel() && !nobodyCanAnswer() {
		return view.Open(client)
	}
	return view.DrawOnce(func(data pipe.Bundle) error { return display(pipe.Display{Data: data}) })
}

// paint makes one picture of what a view's function has shown and returned. A single one keeps all its forms.
func paint(pictures []pipe.Bundle, results []any) pipe.Bundle {
	for _, value := range worthShowing(results) {
		data, err := bundle(value)
		if err != nil {
			data = failure(err)
		}
		pictures = append(pictures, data)
	}
	if len(pictures) == 1 {
		return pictures[0]
	}
	figures := make([]draw.Figure, len(pictures))
	for i, data := range pictures {
		figures[i] = figureOf(data)
	}
	all := draw.Stack(figures...)
	return pipe.Bundle{mimeHTML: all.HTML, mimeText: all.Text}
}

func failure(err error) pipe.Bundle {
	figure := draw.Failure(fmt.Sprint(err)) // fmt survives an Error method that panics
	return pipe.Bundle{mimeHTML: figure.HTML, mimeText: figure.Text}
}

// figureOf returns a bundle as a block of HTML, and as text.
func figureOf(data pipe.Bundle) draw.Figure {
	text, _ := data[mimeText].(string)
	return draw.Figure{HTML: "<div>" + asHTML(rendered(data), text) + "</div>", Text: text}
}

// A Control gives one argument to the function of [Interact].
type Control struct{ spec interact.Control }

// Slider is a control for a number from least to most, which starts at least. The function's parameter
// decides what kind: any integer type moves by 1, and a float by a hundredth of the range.
func Slider[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64](
	label string, least, most T,
) Control {
	return Control{interact.Control{Kind: interact.Slider, Label: label, Min: float64(least), Max: float64(most)}}
}

// Choice is a menu of values, each named by its String method or in Go's notation. It starts at the first.
//
//	nb.Choice("size", 3, 4, 6)
//	nb.Choice[pousse.Player]("player", pousse.Random{}, pousse.Greedy{})
func Choice[T any](label string, options ...T) Control {
	spec := interact.Control{Kind: interact.Choice, Label: label}
	for _, option := range options {
		spec.Options = append(spec.Options, option)
	}
	return Control{spec}
}

// Switch is a control for a bool, which starts as false.
func Switch(label string) Control {
	return Control{interact.Control{Kind: interact.Switch, Label: label}}
}

// TextBox is a control for a string, which starts empty. The view is redrawn at each key.
func TextBox(label string) Control {
	return Control{interact.Control{Kind: interact.TextBox, Label: label}}
}

// Start returns the control set to another first value: a number, one of the options, true, or a text.
func (c Control) Start(value any) Control {
	c.spec.Start = value
	return c
}

// Step returns a slider that moves by the given amount, which must be above 0.
func (c Control) Step(size float64) Control {
	c.spec.Step = size
	switch {
	case c.spec.Kind != interact.Slider:
		c.spec.Err = errors.New("only a slider has a step")
	case size <= 0 || !number.Finite(size):
		c.spec.Err = fmt.Errorf("its step must be above 0, not %v", size)
	}
	return c
}
