package interact

import (
	"slices"
	"sync"
	"sync/atomic"

	"puzzlebook/internal/protocol/pipe"
)

// maxShown is the most pictures that one call may show. An endless loop may try for more.
const maxShown = 100

// capturing takes what is shown while a view's function runs.
var capturing atomic.Pointer[buffer]

// A buffer holds what one call has shown.
type buffer struct {
	mu       sync.Mutex
	displays []pipe.Display
	overflow bool
}

// Capture takes a display into the picture that is being drawn. See [Drawing].
func Capture(d pipe.Display) {
	g := capturing.Load()
	if g == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	switch i := slices.IndexFunc(g.displays, func(other pipe.Display) bool { return other.DisplayID == d.DisplayID }); {
	case i >= 0 && d.DisplayID != "":
		g.displays[i] = d
	case len(g.displays) < maxShown:
		g.displays = append(g.displays, d)
	default:
		g.overflow = true
	}
}

// Drawing reports whether a view's function is running, or has run in a process that has outlived its cell.
func Drawing() bool { return capturing.Load() != nil }

func (g *buffer) pictures() (pictures []pipe.Bundle) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, d := range g.displays {
		pictures = append(pictures, d.Data)
	}
	if g.overflow {
		pictures = append(pictures, pipe.Bundle{"text/plain": "… and more, which a view has no room for."})
	}
	return pictures
}
