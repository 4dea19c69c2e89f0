package hooks

// ViewServer is set by a cell that has made a live view.
var ViewServer func()

// ServeViews is the last call of a cell's main, once its values are saved. It keeps the process running for as long
// as the cell has live views. If the cell uses kept values, pin makes them safe from later cells; otherwise it is nil.
func ServeViews(pin func()) {
	if ViewServer == nil {
		return
	}
	if pin != nil {
		pin()
	}
	ViewServer()
}
