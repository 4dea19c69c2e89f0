package persist

import (
	"reflect"
	"sync"
	"unsafe"
)

// A channel is the head of the runtime's hchan. Receiving from a channel would be the plain way to
// see its contents, but would wake its senders, and could not be undone once the channel is closed.
type channel struct {
	length, capacity uint
	ring             unsafe.Pointer
	elemSize         uint16
	closed           uint32
	timer            unsafe.Pointer
	_                unsafe.Pointer // the type of an element
	_                uint           // where the next one is sent
	first            uint
}

// channelsAreKnown checks that this Go lays channels out as above.
var channelsAreKnown = sync.OnceValue(func() bool {
	sample := make(chan int32, 5)
	for n := range int32(3) {
		sample <- n
	}
	<-sample
	close(sample)
	c := *(**channel)(unsafe.Pointer(&sample))
	return c.length == 2 && c.capacity == 5 && c.elemSize == 4 && c.closed == 1 && c.timer == nil && c.first == 1
})

func (c *channel) obstacle() string {
	switch {
	case !channelsAreKnown():
		return "a channel of a newer Go than Puzzlebook knows"
	case c.timer != nil:
		return "a timer"
	}
	return ""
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
