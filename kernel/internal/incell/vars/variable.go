package vars

import (
	"sync/atomic"
	"unsafe"

	"puzzlebook/kernel/internal/incell/persist"
)

// A Variable is a kept value of type T.
type Variable[T any] struct {
	Nil     *T // stands for the variable in a constant, such as the length of an array
	name    string
	pointer unsafe.Pointer
	find    func() unsafe.Pointer
}

func newVariable[T any](name string, latest bool) *Variable[T] {
	v := &Variable[T]{name: name}
	v.find = func() unsafe.Pointer {
		p, ok := find(name, latest).(*T)
		if !ok {
			persist.Refuse(name + " is used before the line that gives it its new type")
		}
		atomic.StorePointer(&v.pointer, unsafe.Pointer(p))
		return unsafe.Pointer(p)
	}
	if latest {
		onDefine[name] = func() { atomic.StorePointer(&v.pointer, nil) }
	}
	return v
}

// Earlier returns the variable that an earlier cell left under a name.
func Earlier[T any](name string) *Variable[T] { return newVariable[T](name, false) }

// Latest returns whichever variable has the name at the time, as functions see it.
func Latest[T any](name string) *Variable[T] { return newVariable[T](name, true) }

// Like is Earlier or Latest for a type that its package does not export, but has a variable of.
func Like[T any](_ *T, name string, latest bool) *Variable[T] { return newVariable[T](name, latest) }

// Get returns the variable's address. It panics if there is no such value.
// Every use of the variable calls it, so it must stay small enough to be inlined.
func (v *Variable[T]) Get() *T { return (*T)(orElse(atomic.LoadPointer(&v.pointer), v.find)) }

// Blank returns the address to assign to, for a variable that was lost. A call of [Assigned] must follow.
func (v *Variable[T]) Blank() *T { return blank(v.name, new(T)).(*T) }

// orElse takes find as a parameter, as the inliner counts a call of one as cheap.
func orElse(p unsafe.Pointer, find func() unsafe.Pointer) unsafe.Pointer {
	if p == nil {
		return find()
	}
	return p
}
