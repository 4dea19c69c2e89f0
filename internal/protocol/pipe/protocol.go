// Package pipe speaks GoNB's display pipe, over which a running cell sends
// rich output to its kernel. It holds the messages, and the cell's end.
package pipe

import (
	"encoding/gob"
	"sync"
)

// The environment that a kernel gives to a cell. Stock GoNB sets only the first two.
const (
	EnvOut  = "GONB_PIPE"
	EnvBack = "GONB_PIPE_BACK"
	// EnvKernel is "1" under our kernel, which alone may be sent "#puzzlebook/" addresses.
	EnvKernel = "PUZZLEBOOK_KERNEL"
	// EnvNoInput is "1" when nobody can answer a prompt, as under nbconvert.
	EnvNoInput = "PUZZLEBOOK_NO_INPUT"
)

// InterruptDevice stands in for SIGINT in a browser: reading it returns at an interrupt.
const InterruptDevice = "/dev/interrupt"

// Keys of Display.Data that carry control values in place of output.
const (
	KeyInput     = "gonb/jupyter_input"
	KeyValue     = "gonb/comm_value"
	KeySubscribe = "gonb/comm_subscribe"
)

// Addresses of a CommValue.
const (
	AddressSync    = "#gonbui/sync"
	AddressSyncAck = "#gonbui/sync_ack"
	// AddressError carries a string, with which the cell fails once its program ends.
	AddressError = "#puzzlebook/error"
	// AddressResult says that the next display is the value of the cell's last expression.
	AddressResult = "#puzzlebook/result"
)

// Bundle maps a MIME type to a string, or to a []byte for a PNG image.
// It is a named type because a plain map[string]any collides with gonbui's encoder.
type Bundle map[string]any

// Display is one message from a cell. The first use of an ID displays; later ones update that output.
type Display struct {
	Data      Bundle
	Metadata  Bundle
	DisplayID string
}

// InputRequest asks the user for a line, which arrives on standard input.
type InputRequest struct {
	Prompt   string
	Password bool
}

// CommValue is a value sent to an address, in either direction.
type CommValue struct {
	Address string
	Request bool
	Value   any
}

// CommSubscription asks for the values that the browser sends to an address.
type CommSubscription struct {
	Address     string
	Unsubscribe bool
}

// RegisterTypes tells gob the control values under GoNB's names, and reports whether it could.
// It cannot in a program that also imports the real gonbui, which has taken those names.
var RegisterTypes = sync.OnceValue(func() (ok bool) {
	defer func() { ok = recover() == nil }()
	const prefix = "github.com/janpfeifer/gonb/gonbui/protocol."
	gob.RegisterName(prefix+"InputRequest", InputRequest{})
	gob.RegisterName(prefix+"CommValue", CommValue{})
	gob.RegisterName(prefix+"CommSubscription", CommSubscription{})
	return true
})
