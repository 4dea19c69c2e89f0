// Package sharp marks a PNG that has two pixels for each of a page's, so that it is shown at the size that was meant.
package sharp

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
)

// DPI is how many pixels such a PNG has to the inch.
const DPI = 192

const (
	// Where a PNG gives its width, and where its first chunk ends.
	widthAt, headerEnd = 16, 33
	// density is the chunk that says 7,559 pixels to the metre, both ways, with its length and checksum.
	density = "\x00\x00\x00\x09pHYs\x00\x00\x1d\x87\x00\x00\x1d\x87\x01\x8f\xe5\xf1\x65"
)

// Mark returns a PNG from image/png with its density stated, which word processors heed too.
func Mark(png []byte) []byte { return slices.Concat(png[:headerEnd], []byte(density), png[headerEnd:]) }

// Width returns the width at which to show a marked PNG, or 0 for any other picture.
func Width(png []byte) int {
	if len(png) < headerEnd || !bytes.HasPrefix(png[headerEnd:], []byte(density)) {
		return 0
	}
	return int(binary.BigEndian.Uint32(png[widthAt:])) / 2
}

// Attribute returns that width for an img element, after a space, or "".
func Attribute(png []byte) string {
	if width := Width(png); width > 0 {
		return fmt.Sprintf(` width="%d"`, width)
	}
	return ""
}
