package nb

import (
	"iter"

	"puzzlebook/internal/progress"
)

// Progress counts from 0 to n-1, as range n does. If the loop takes long, it
// shows a bar with the time left, and removes it at the end.
//
//	for seed := range nb.Progress("Solving boards", 100_000) {
func Progress(label string, n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		bar := progress.Start(label, n)
		defer bar.Stop()
		for i := 0; i < n && yield(i); i++ {
			bar.Add(1)
		}
	}
}
