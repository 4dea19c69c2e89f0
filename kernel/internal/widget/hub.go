// Package widget carries HTML from a running cell to the browser, and clicks back.
package widget

import "puzzlebook/internal/pipe"

// Publish sends one message on the IOPub channel, as part of the request in hand.
type Publish func(msgType string, content, metadata map[string]any)

// A Hub holds the open widgets of one kernel. It is safe for concurrent use.
type Hub struct{}

// NewHub returns a Hub with no widgets.
func NewHub() *Hub { return &Hub{} }

// FromCell handles a value that the running cell sent to an address.
func (h *Hub) FromCell(v pipe.CommValue, reply func(pipe.CommValue), publish Publish) {}

// FromBrowser handles comm_open, comm_msg or comm_close. It may be called while a cell runs.
func (h *Hub) FromBrowser(msgType string, content []byte, publish Publish) {}

// Comms maps the ID of each open comm to its target name, for comm_info_reply.
func (h *Hub) Comms() map[string]string { return nil }

// CellEnded turns any widget that the cell left open into static output.
func (h *Hub) CellEnded(publish Publish) {}
