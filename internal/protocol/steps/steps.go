// Package steps holds what a traced program tells the kernel. Both are built from one source, so the form has no version.
package steps

const (
	// Address is where each Event goes, as JSON.
	Address = "#puzzlebook/step"
	// EnvLimit holds how many steps to record.
	EnvLimit = "PUZZLEBOOK_TRACE_STEPS"
	// EnvSkip holds how many steps to pass over before those.
	EnvSkip = "PUZZLEBOOK_TRACE_SKIP"
	// Stride is how many of them each Skipped event stands for.
	Stride = 50
)

// An EventKind says what happened.
type EventKind int

// The kinds. All but the first three are steps, and count towards the limit.
const (
	Enter   EventKind = iota // a call begins
	Full                     // a step was not recorded, and no later one will be
	Skipped                  // some steps were passed over
	Line                     // a line is about to run
	Return                   // a call ends
	Panic                    // a panic ends a call
	Goexit                   // runtime.Goexit ends a call
)

// An Event is one moment of a run.
type Event struct {
	Kind      EventKind
	Site      int  // its place in the source, as numbered by package instrument
	Call      int  // from 1
	Caller    int  `json:",omitzero"` // of an Enter, or 0 if none was recorded
	Late      bool `json:",omitzero"` // of an Enter: the call began among the steps that were passed over
	Goroutine int  // from 1, in the order in which they were first seen

	Variables []Value `json:",omitzero"` // those that the site names
	Kept      []Value `json:",omitzero"` // earlier cells' variables that the call has used, with their names as labels
	Results   []Value `json:",omitzero"`
	Objects   []Value `json:",omitzero"` // the structs that all these point to, with their names as labels
	Indexes   []Index `json:",omitzero"` // that the call has used since its last step
	Tests     []Test  `json:",omitzero"` // likewise
}

// A Test is the outcome of a condition.
type Test struct {
	Number int
	Held   bool
}

// An Index is the value that an index expression had.
type Index struct{ Number, Value int }

// A Kind says how a value is drawn.
type Kind int

// The kinds, with what Text holds for each.
const (
	Plain   Kind = iota // the value
	String              // the start of it, quoted
	List                // nothing
	Map                 // why entries are left out, if they all are
	Struct              // the name of the type
	Pointer             // the name of the object, such as "Cell 2"
	Picture             // a short description
)

// A Value is a copy of as much of a Go value as can be shown.
type Value struct {
	Kind  Kind    `json:",omitzero"`
	Text  string  `json:",omitzero"`
	Char  string  `json:",omitzero"` // the character that a byte or a rune stands for, quoted
	HTML  string  `json:",omitzero"` // of a Picture
	Label string  `json:",omitzero"` // the name of its field, variable or object
	At    int     `json:",omitzero"` // its index in a List, of which some items may be left out
	Len   int     `json:",omitzero"` // of a String, List or Map
	Items []Value `json:",omitzero"` // of a Map, each key and then its element; of a Pointer in a List, its plain fields
}
