// Package linger lets a cell's process live on after its cell, to serve the cell's live views.
// Every cell links it, so it imports nothing.
package linger

// Serve is set by a cell that has made a live view.
var Serve func()

// Run is the last call of a cell's main, once its values are saved. If the cell uses
// kept values, hold makes them safe from what later cells do; otherwise it is nil.
func Run(hold func()) {
	if Serve == nil {
		return
	}
	if hold != nil {
		hold()
	}
	Serve()
}
