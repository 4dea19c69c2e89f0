// Package persist copies variables from one Go program to the next, with their
// unexported fields, their cycles and all the memory that they share.
//
// The technique is a heap image with pointer swizzling. It takes three steps.
//
// Scan. From each variable, follow every pointer, slice, map, channel and closure, as a garbage
// collector marks. Each pointer or slice gives an extent: a run of values of one type.
//
// Merge. Extents that overlap are joined into a region, which stands for one allocation.
// In safe Go two extents that overlap are parts of one array, or one lies within the other,
// so the outermost gives the region its type. Variables that reach a common region, map,
// channel or file form a group. Groups share nothing, so each is saved and restored alone.
//
// Write. Each region is written once, and a pointer becomes a region's number and an offset.
// [Read] allocates a region when it is first referred to and fills it later, so cycles need no care.
//
// For example, after
//
//	a := []int{1, 2, 3, 4}
//	b, p, n := a[1:3], &a[2], 7
//
// the scan finds the extents a[0:4], a[1:4] (b up to its capacity) and a[2:3]. They merge into
// one region R of four ints. So a, b and p are one group, saved as R+0, R+8 and R+16, and n is
// another. In the next program, *p = 0 still changes a and b.
//
// What belongs to a process is saved as the way to make it again: see function.go, channel.go
// and file.go. A [Snapshot] tells whether restored values have changed, and so need saving at all.
// Saved bytes are only good for the same machine and the same Go. runtime.go checks what is assumed of that Go.
//
// Addresses are compared throughout. That is sound because all that a variable reaches has escaped to the heap or is
// static, and Go moves neither; and because every address that is remembered is held as a pointer, so it is not freed.
package persist

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"sort"
	"unsafe"
)

// A Group is a set of variables that must be saved and restored together.
type Group struct {
	// DynamicTypes has every variable, and names the types of the values that it holds in interfaces and closures.
	DynamicTypes map[string][]string
	// Types, Shared and Functions name what the restoring program must give to its [Catalog].
	Types, Shared, Functions []string

	catalog *Catalog
	scans   []*scan
	regions []extent // of all groups, in order of address
}

// An extent is a run of values in memory.
type extent struct {
	start unsafe.Pointer
	elem  *layout
	count int
}

func (e extent) address() uintptr { return uintptr(e.start) }
func (e extent) end() uintptr     { return e.address() + uintptr(e.count)*e.elem.size }

// Split takes a pointer to each variable, by name. It returns those that can be kept,
// in groups, and for each of the others what it holds that cannot. It only reads them.
func Split(catalog *Catalog, variables map[string]any) (groups []*Group, lost map[string]string) {
	lost = map[string]string{}
	var scans []*scan
	var extents []extent
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		s := scanVariable(catalog, name, variables[name])
		if obstacle := cmp.Or(catalog.ended.ofScan(s), s.obstacle); obstacle != "" {
			lost[name] = obstacle
			continue
		}
		scans = append(scans, s)
		extents = append(extents, s.extents...)
	}
	regions := merge(extents)
	for _, members := range connected(scans, regions) {
		groups = append(groups, newGroup(catalog, members, regions))
	}
	return groups, lost
}

// Sharing returns the names of variables in groups that share memory, whether they can be kept or not.
func Sharing(catalog *Catalog, variables map[string]any) (groups [][]string) {
	var scans []*scan
	var extents []extent
	for name, pointer := range variables {
		scans = append(scans, scanVariable(catalog, name, pointer))
		extents = append(extents, scans[len(scans)-1].extents...)
	}
	for _, members := range connected(scans, merge(extents)) {
		var names []string
		for _, s := range members {
			names = append(names, s.name)
		}
		groups = append(groups, names)
	}
	return groups
}

func newGroup(catalog *Catalog, scans []*scan, regions []extent) *Group {
	g := &Group{DynamicTypes: map[string][]string{}, catalog: catalog, scans: scans, regions: regions}
	for _, s := range scans {
		var holds []string
		for held := range s.held {
			holds = append(holds, held.name)
		}
		g.DynamicTypes[s.name] = sortedSet(holds)
		g.Types = append(append(g.Types, s.root.elem.name), holds...)
		g.Shared = slices.AppendSeq(g.Shared, maps.Keys(s.shared))
		g.Functions = slices.AppendSeq(g.Functions, maps.Keys(s.functions))
	}
	g.Types, g.Shared, g.Functions = sortedSet(g.Types), sortedSet(g.Shared), sortedSet(g.Functions)
	return g
}

func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

// merge joins overlapping extents into regions, which are disjoint and in order of address.
// Of those that start together the longest comes first, and then the one of the larger type, so the outermost leads.
func merge(extents []extent) (regions []extent) {
	slices.SortFunc(extents, func(a, b extent) int {
		if a.start != b.start {
			return cmp.Compare(a.address(), b.address())
		}
		return cmp.Or(cmp.Compare(b.end(), a.end()), cmp.Compare(b.elem.size, a.elem.size))
	})
	for _, e := range extents {
		if len(regions) == 0 || e.address() >= regions[len(regions)-1].end() {
			regions = append(regions, e)
		} else if last := &regions[len(regions)-1]; e.end() > last.end() {
			last.count = int((e.end() - last.address()) / last.elem.size)
		}
	}
	return regions
}

// regionAfter returns the index of the first region that ends after an address.
func regionAfter(regions []extent, p unsafe.Pointer) int {
	return sort.Search(len(regions), func(i int) bool { return regions[i].end() > uintptr(p) })
}

// regionAt returns the index of the region that holds an address, or -1.
func regionAt(regions []extent, p unsafe.Pointer) int {
	i := regionAfter(regions, p)
	if i == len(regions) || regions[i].address() > uintptr(p) {
		return -1
	}
	return i
}

// connected groups the scans that reach a common region, map, channel or file.
// A function never changes, so it joins them only through what it has captured.
func connected(scans []*scan, regions []extent) [][]*scan {
	group := make([]int, len(scans)) // scans with one number are one group
	join := func(a, b int) {
		if from, to := group[a], group[b]; from != to {
			for i := range group[:max(a, b)+1] {
				if group[i] == from {
					group[i] = to
				}
			}
		}
	}
	regionUser := slices.Repeat([]int{-1}, len(regions))
	handleUser := map[unsafe.Pointer]int{}
	for i, s := range scans {
		group[i] = i
		for _, e := range s.extents {
			r := regionAt(regions, e.start)
			if regionUser[r] >= 0 {
				join(i, regionUser[r])
			}
			regionUser[r] = i
		}
		for handle, l := range s.handles {
			if other, used := handleUser[handle]; used && l.kind != reflect.Func {
				join(i, other)
			}
			handleUser[handle] = i
		}
	}
	members := make([][]*scan, len(scans))
	for i, s := range scans {
		members[group[i]] = append(members[group[i]], s)
	}
	return slices.DeleteFunc(members, func(scans []*scan) bool { return scans == nil })
}
