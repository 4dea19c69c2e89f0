package persist

// A channel's contents are read from the runtime's own buffer. Receiving them would be
// the plain way, but would wake its senders, and could not be undone once the channel is closed.

import (
	"reflect"
	"unsafe"
)

func (c *channel) obstacle() string {
	if assumeChannels.holds() && c.timer != nil {
		return "a timer"
	}
	return assumeChannels.obstacle()
}

// queued yields the address of each element that waits to be received, in order.
func (c *channel) queued(yield func(unsafe.Pointer) bool) {
	first, length := c.first, c.length
	for i := range length {
		if !yield(unsafe.Add(c.ring, (first+i)%c.capacity*uint(c.elemSize))) {
			return
		}
	}
}

func bothWays(l *layout) reflect.Type { return reflect.ChanOf(reflect.BothDir, l.elem.typ) }

func (w *writer) channel(l *layout, live *channel) {
	c := *live // so that the length that is written is the length that is used
	w.number(int(c.capacity))
	w.number(int(c.length))
	for element := range c.queued {
		w.values(l.elem, element, 1)
	}
	w.number(int(c.closed))
}

func (r *reader) channel(l *layout, handle unsafe.Pointer) {
	c := reflect.NewAt(bothWays(l), unsafe.Pointer(&handle)).Elem()
	for range r.number() {
		element := reflect.New(l.elem.typ)
		r.values(l.elem, element.UnsafePointer(), 1)
		c.TrySend(element.Elem())
	}
	if r.number() != 0 {
		c.Close()
	}
}
