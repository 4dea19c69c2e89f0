package library

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"slices"
	"sync"
	"sync/atomic"
)

type counter struct {
	n     int
	inner *counter
}

func (c *counter) add()     { c.n++ }
func (c counter) addCopy()  { c.n++ }
func (c counter) addInner() { c.inner.n++ }
func double[T any](s *[]T)  { *s = append(*s, *s...) }

var (
	n         int
	value     counter
	pointer   = &counter{}
	lazy      *counter
	list      []int
	array     [2]int
	names     = map[string]*counter{}
	nameCache = map[string]int{}
	queue     = make(chan int, 1)
	text      bytes.Buffer
	hits      atomic.Int64
	current   atomic.Pointer[counter]
	shared    sync.Map
	mu        sync.Mutex
	once      sync.Once
	pool      sync.Pool
)

// n
func Increment() { n++ }

// n
func Recursive(depth int) { Recursive(depth - 1); Increment() }

// n
func Deferred() { defer func() { n = 0 }() }

// value
func Method() { value.add() }

// value
func ThroughACopysPointer() { value.addInner() }

// pointer
func Alias() { c := Default(); c.add() }

// list
func Generic() { double(&list) }

// list
func Sort() { slices.Sort(list) }

// array
func Sliced() { array[:][0] = 1 }

// names
func Delete() { delete(names, "") }

// names
func Ranged() {
	for _, c := range names {
		c.n = 0
	}
}

// queue
func Send() { queue <- 1 }

// text
func Write() { text.WriteString("a") }

// hits
func Atomic() { hits.Add(1) }

// current
func Loaded() { current.Load().add() }

func Cached() { shared.Store(1, 1); nameCache[""] = 1 }

// log.SetFlags
func Setter() { log.SetFlags(0) }

// lends
func Default() *counter { return pointer }

// lends
func Lazy() *counter {
	once.Do(func() { lazy = &counter{} })
	return lazy
}

func Fresh() *counter { c := value; return &c }

func Copies() { c, a := *pointer, array; c.n++; a[0]++; value.addCopy() }

func Shadow() { n := n; n++ }

func Locked() int { mu.Lock(); defer mu.Unlock(); return n + text.Len() }

func Pooled() { b := pool.Get().(*bytes.Buffer); b.Reset(); pool.Put(b) }

func Print() { fmt.Fprintln(os.Stderr, list); log.Print(n) }

func Argument(c *counter) { c.add() }
