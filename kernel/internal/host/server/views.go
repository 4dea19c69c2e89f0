package server

import (
	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/kernel/internal/host/session"
)

func (f *frontend) Comm(v pipe.CommValue, reply func(pipe.CommValue)) {
	if v.Address == pipe.AddressInterrupted {
		f.interrupted.Store(true)
		return
	}
	f.server.logPanic(func() { f.server.parts.Widgets.FromCell(f.views, v, reply) })
}

// publishView sends a view's message in order with the cell's output, or on its own once the cell has ended.
func (f *frontend) publishView(msgType string, content, metadata object) {
	if f.ended.Load() {
		f.server.publish(f.request, msgType, content, metadata)
	} else {
		f.sendNow(msgType, content, metadata)
	}
}

// endViews takes how the cell has ended, and returns what to report. A cell whose game
// was interrupted has kept its values, but is reported as failed, which stops Run All.
func (f *frontend) endViews(err error) error {
	f.server.logPanic(func() { f.server.parts.Widgets.CellEnded(f.views, err != nil) })
	f.ended.Store(true)
	if err == nil && f.interrupted.Load() {
		return &session.Error{Name: "Interrupted", Value: "the game was stopped, and its moves are kept"}
	}
	return err
}
