// Package plain shows a last expression whose type has no picture. It links far less than package result.
package plain

import (
	"fmt"
	"os"

	"puzzlebook/internal/base/pipe"
	"puzzlebook/kernel/internal/incell/pretty"
)

// Show shows a value as text, as the cell's result.
//
//go:noinline
func Show(value any) {
	client, err := pipe.Open()
	if err == nil {
		err = client.Send(pipe.AddressResult, true)
	}
	text := pretty.Sprint(value)
	if err == nil {
		err = client.Show(pipe.Display{Data: pipe.Bundle{"text/plain": text}})
	}
	if err != nil {
		fmt.Println(text)
		fmt.Fprintln(os.Stderr, "error:", err)
	}
}
