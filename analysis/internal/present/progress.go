package present

import "puzzlebook/analysis/sweep"

// Labelled names a study's progress bar, unless the caller's options do.
func Labelled(label string, options []sweep.Option) []sweep.Option {
	return append([]sweep.Option{sweep.Label(label)}, options...)
}
