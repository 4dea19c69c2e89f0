// Package result shows the value of a cell's last expression.
// It is a package of its own so that only a cell whose result may be a picture links nb.
package result

import (
	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/nb"
)

// Show is nb.Show, with the first display marked as the cell's result.
func Show(values ...any) {
	if client, err := pipe.Open(); err == nil {
		_ = client.Send(pipe.AddressResult, true) // nb.Show reports a broken pipe
	}
	nb.Show(values...)
}
