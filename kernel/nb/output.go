package nb

import "puzzlebook/internal/protocol/pipe"

// An Output is one place in a cell's output whose content can be replaced, for an animation or a growing
// chart. The zero Output is ready for use, and takes its place at the first call of [Output.Show].
// It is not safe for concurrent use.
//
//	var out nb.Output
//	for n := range 10 {
//		out.Show(game.After(n))
//		time.Sleep(300 * time.Millisecond)
//	}
type Output struct{ id string }

// Show replaces what the Output shows. It takes what [Show] takes, and reports errors as that does.
// The notebook keeps only the last picture. Outside a notebook each one is printed.
func (o *Output) Show(values ...any) {
	var pictures []pipe.Bundle
	for _, value := range worthShowing(values) {
		data, err := bundle(value)
		if err != nil {
			fail(err)
			return
		}
		pictures = append(pictures, data)
	}
	if o.id == "" {
		o.id = pipe.NewID()
	}
	if err := display(pipe.Display{Data: paint(pictures, nil), DisplayID: o.id}); err != nil {
		fail(err)
	}
}
