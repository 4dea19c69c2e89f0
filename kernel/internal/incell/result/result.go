// Package result shows the value of a cell's last expression.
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
