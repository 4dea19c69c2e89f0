// Package plain shows a last expression whose type has no picture. It leaves the text in a file
// for the kernel, so that its cell links neither the pictures nor the display pipe's encoder.
package plain

import (
	"fmt"
	"os"

	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/incell/pretty"
)

var dir = os.Getenv(manifest.EnvDir)

// Show makes a value's text the cell's result. If it cannot, as on a full disk, it prints the text.
//
//go:noinline
func Show(value any) {
	text := pretty.Sprint(value)
	if dir == "" || manifest.WriteResult(dir, text) != nil {
		fmt.Println(text)
	}
}
