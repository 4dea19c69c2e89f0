package session

import (
	"regexp"

	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/pipe"
)

// placeInView is how a live view says where a function has panicked.
var placeInView = regexp.MustCompile(`\(` + generated.FilePattern + `:\d+\)`)

// Comm turns the places in a live view into cells and lines.
func (w *crashWatch) Comm(v pipe.CommValue, reply func(pipe.CommValue)) {
	switch text, _ := v.Value.(string); v.Address {
	case pipe.AddressPrinted:
		v.Value = w.sources.rename(text)
	case pipe.AddressOpen, pipe.AddressUpdate, pipe.AddressClose:
		v.Value = placeInView.ReplaceAllStringFunc(text, w.sources.rename)
	}
	w.output.Comm(v, reply)
}
