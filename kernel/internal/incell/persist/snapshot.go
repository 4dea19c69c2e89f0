package persist

import (
	"hash/maphash"
	"math/bits"
	"reflect"
	"unsafe"
)

// A Snapshot tells whether values have changed since it was taken.
//
// It is a list of objects, and a hash of what is in them. A pointer counts by its address alone.
// That is enough, because what it pointed to is in the list too: so a change there is seen,
// and the address cannot be freed and used again for something else.
type Snapshot struct {
	catalog *Catalog
	objects []object
	hash    uint64
	texts   []extent // kept alive, like the objects, as long strings count by address
}

func newSnapshot(catalog *Catalog, objects []object) *Snapshot {
	s := &Snapshot{catalog: catalog, objects: objects}
	s.hash = s.sum()
	return s
}

// Watch takes the Snapshot of a variable. It passes over what could not be kept.
func Watch(catalog *Catalog, pointer any) *Snapshot {
	found := scanVariable(catalog, "", pointer)
	var objects []object
	for _, region := range merge(found.extents) {
		objects = append(objects, object{reflect.Array, region})
	}
	for handle, l := range found.handles {
		objects = append(objects, object{l.kind, extent{handle, l, 1}})
	}
	s := newSnapshot(catalog, objects)
	s.texts = found.texts
	return s
}

// Changed reports whether anything that the values reach has changed.
func (s *Snapshot) Changed() bool { return s.sum() != s.hash }

// ReachedBy reports whether groups from one [Split] share memory with the snapshot's values.
func (s *Snapshot) ReachedBy(groups []*Group) bool {
	if len(groups) == 0 {
		return false
	}
	regions, handles := groups[0].regions, map[unsafe.Pointer]bool{}
	for _, g := range groups {
		for _, found := range g.scans {
			for handle := range found.handles {
				handles[handle] = true
			}
		}
	}
	for _, o := range s.objects {
		switch o.kind {
		case reflect.Array:
			if i := regionAfter(regions, o.start); i < len(regions) && regions[i].address() < o.end() {
				return true
			}
		case reflect.Map, reflect.Chan, fileKind:
			if handles[o.start] {
				return true
			}
		}
	}
	return false
}

// PointInto reports whether groups from one [Split] hold a copy of any of the bytes that a pointer points to.
func PointInto(groups []*Group, pointer reflect.Value) bool {
	if len(groups) == 0 {
		return false
	}
	regions := groups[0].regions
	i := regionAfter(regions, pointer.UnsafePointer())
	return i < len(regions) && regions[i].address() < pointer.Pointer()+pointer.Type().Elem().Size()
}

var seed = maphash.MakeSeed()

// mix folds a word into a hash, by the multiplication that wyhash uses.
func mix(hash, word uint64) uint64 {
	high, low := bits.Mul64(hash^word^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
	return high ^ low
}

func (s *Snapshot) sum() (hash uint64) {
	for _, o := range s.objects {
		switch l := o.elem; o.kind {
		case reflect.Array:
			hash = s.values(hash, l, o.start, l.used(o.start, o.count))
		case reflect.Map:
			var entries uint64 // a sum, as they come in any order
			l.entries(o.start, func(key, value unsafe.Pointer) {
				entries += s.values(s.values(1, l.key, key, 1), l.elem, value, 1)
			})
			hash = mix(hash, entries)
		case reflect.Chan:
			hash = s.channel(hash, l, (*channel)(o.start))
		case fileKind:
			file, _ := s.catalog.describeFile(o.start)
			hash = mix(hash, maphash.Comparable(seed, file))
		}
	}
	return hash
}

func (s *Snapshot) channel(hash uint64, l *layout, c *channel) uint64 {
	if c.obstacle() != "" {
		return hash
	}
	for element := range c.queued {
		hash = s.values(hash, l.elem, element, 1)
	}
	return mix(mix(hash, uint64(c.length)), uint64(c.closed))
}

func (s *Snapshot) values(hash uint64, l *layout, start unsafe.Pointer, count int) uint64 {
	if l.flat {
		return mix(hash, maphash.Bytes(seed, l.bytes(start, count)))
	}
	for i := range count {
		hash = s.value(hash, l, l.nth(start, i))
	}
	return hash
}

func (s *Snapshot) value(hash uint64, l *layout, p unsafe.Pointer) uint64 {
	switch l.kind {
	case reflect.String:
		if text := *(*string)(p); len(text) < longString {
			return mix(hash, maphash.String(seed, text))
		}
	case reflect.Array:
		return s.values(hash, l.elem, p, l.typ.Len())
	case reflect.Struct:
		for _, f := range l.fields {
			hash = s.values(hash, f.layout, unsafe.Add(p, f.offset), 1)
		}
		return hash
	case reflect.Interface:
		held, value := s.catalog.unboxed(l, p)
		if held == nil {
			return mix(hash, 0)
		}
		return s.values(mix(hash, uint64(uintptr(unsafe.Pointer(held)))), held, value, 1)
	case syncMapKind:
		var sum uint64
		for entries := syncMapEntries(p); len(entries) > 0; entries = entries[2:] {
			elem, start, count := s.catalog.listOf(entries[:2])
			sum += s.values(1, elem, start, count)
		}
		return mix(hash, sum)
	}
	return mix(hash, maphash.Bytes(seed, l.bytes(p, 1)))
}
