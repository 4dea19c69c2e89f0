package pipe

// The addresses of a clickable board, between a cell and our kernel. Every value is a string.
const (
	// AddressOpen, AddressUpdate and AddressClose take a Screen, as JSON.
	AddressOpen   = "#puzzlebook/board/open"
	AddressUpdate = "#puzzlebook/board/update"
	AddressClose  = "#puzzlebook/board/close"
	// AddressEvent carries events to the cell.
	AddressEvent = "#puzzlebook/board/event"
)

// The events of one board: EventReady and any number of actions, or none of these, and then EventClosed.
const (
	EventReady  = "ready"
	EventAction = "action " // followed by the action of a button or a field
	EventClosed = "closed"
)

// A Screen is a game at one moment.
type Screen struct {
	Live  string // HTML with controls
	Still string // HTML for when play has ended
	Text  string
}
