package pipe

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
)

// MaxViews is how many views with sliders are live at a time.
const MaxViews = 8

// The addresses of a live view, between a cell and our kernel. Every value is a string.
const (
	// AddressOpen, AddressUpdate and AddressClose take a Screen, as JSON.
	AddressOpen   = "#puzzlebook/view/open"
	AddressUpdate = "#puzzlebook/view/update"
	AddressClose  = "#puzzlebook/view/close"
	// AddressEvent carries the events of a game to the cell.
	AddressEvent = "#puzzlebook/view/event"
	// AddressMove carries the events of a lasting view, each after the view's ID and a space.
	AddressMove = "#puzzlebook/view/move"
	// AddressInterrupted says that an interrupt has ended a game, so the cells that wait must not run.
	AddressInterrupted = "#puzzlebook/view/interrupted"
)

// The addresses of a process that outlives its cell, in the order of its life.
const (
	// AddressSaved says that the cell has succeeded. From here on, what the process puts out belongs to its views.
	AddressSaved = "#puzzlebook/background/saved"
	// AddressDrawing has the ID of a view whose function is about to be called. AddressPrinted is how the kernel passes on its prints.
	AddressDrawing = "#puzzlebook/background/drawing"
	AddressPrinted = "#puzzlebook/background/printed"
	// AddressLeave lets the cell end.
	AddressLeave = "#puzzlebook/background/leave"
	// AddressIdle says how many moves the process has dealt with. If that is all of them, it is suspended until the next.
	AddressIdle = "#puzzlebook/background/idle"
	// AddressEnd is a reply that kills the process, and AddressExited is how the kernel passes on that it has gone.
	AddressEnd    = "#puzzlebook/background/end"
	AddressExited = "#puzzlebook/background/exited"
)

// The events of one view: EventReady and any number of actions, or none of these, and then EventClosed.
const (
	EventReady  = "ready "  // followed, for a game, by Earlier as JSON
	EventAction = "action " // followed by the action of a button or a field
	EventClosed = "closed"
)

// A Screen is a view at one moment.
type Screen struct {
	ID    string // from NewID
	Live  string // HTML with controls
	Still string // HTML for a saved notebook, and for when the view has ended
	Text  string

	// Lasting is set for sliders, which outlive their cell.
	Lasting bool
	// Picture, if there is one, replaces the output under a lasting view. It has the form of a notebook file's outputs.
	Picture map[string]json.RawMessage
	// Record, if there is one, is kept for a later game in the same cell to resume from.
	Record json.RawMessage `json:",omitempty"`
}

// Earlier holds the records that a game may take up.
type Earlier struct {
	InCell json.RawMessage `json:",omitempty"` // the last of this cell, perhaps from an earlier kernel
	Latest json.RawMessage `json:",omitempty"` // the last of any cell of this kernel
}

// NewID returns a name for a view or a display that no other has.
func NewID() string {
	return fmt.Sprintf("%016x%016x", rand.Uint64(), rand.Uint64()) // crypto/rand would be linked into every cell
}

// SendScreen sends a Screen to AddressOpen, AddressUpdate or AddressClose.
func (c *Client) SendScreen(address string, s Screen) error {
	text, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return c.Send(address, string(text))
}
