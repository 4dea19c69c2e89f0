// Package keep copies variables from one Go program to the next, with their
// unexported fields, their cycles and all the memory that they share.
//
// [Split] finds the memory that each variable reaches, and groups the variables
// that share some. [Group.Write] saves a group, and [Read] restores it. Saved
// bytes are only good for the same machine and the same Go.
package keep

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
	// Holds names, for each variable, the types of the values that it holds in interfaces.
	Holds map[string][]string
	// Types and Shared name what the restoring program must give to its [Catalog].
	Types, Shared []string

	catalog *Catalog
	roots   map[string]reflect.Value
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
// in groups, and for each of the others what it holds that cannot.
func Split(catalog *Catalog, variables map[string]any) (groups []*Group, lost map[string]string) {
	lost = map[string]string{}
	var scans []*scan
	var extents []extent
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		s := scanVariable(catalog, name, reflect.ValueOf(variables[name]))
		if s.obstacle != "" {
			lost[name] = s.obstacle
			continue
		}
		scans, extents = append(scans, s), append(extents, s.extents...)
	}
	regions := merge(extents)
	for _, members := range connected(scans, regions) {
		g := &Group{Holds: map[string][]string{}, catalog: catalog, roots: map[string]reflect.Value{}, regions: regions}
		types, shared := map[string]bool{}, map[string]bool{}
		for _, s := range members {
			g.roots[s.name], g.Holds[s.name] = s.root, nil
			types[spell(s.root.Type().Elem())] = true
			for held := range s.held {
				g.Holds[s.name], types[held.name] = append(g.Holds[s.name], held.name), true
			}
			maps.Copy(shared, s.shared)
		}
		g.Types, g.Shared = slices.Sorted(maps.Keys(types)), slices.Sorted(maps.Keys(shared))
		groups = append(groups, g)
	}
	return groups, lost
}

// merge joins overlapping extents into regions. In safe Go one extent
// either lies within another, or both are slices of the same array.
func merge(extents []extent) (regions []extent) {
	slices.SortFunc(extents, func(a, b extent) int {
		return cmp.Or(cmp.Compare(a.address(), b.address()), cmp.Compare(b.end(), a.end()), cmp.Compare(b.elem.size, a.elem.size))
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

// regionAt returns the index of the region that holds an address, or -1.
func regionAt(regions []extent, p unsafe.Pointer) int {
	i := sort.Search(len(regions), func(i int) bool { return regions[i].end() > uintptr(p) })
	if i == len(regions) || regions[i].address() > uintptr(p) {
		return -1
	}
	return i
}

// connected groups the scans that reach a common region or map.
func connected(scans []*scan, regions []extent) [][]*scan {
	group := make([]int, len(scans))
	join := func(a, b int) {
		if from, to := group[a], group[b]; from != to {
			for i := range group[:max(a, b)+1] {
				if group[i] == from {
					group[i] = to
				}
			}
		}
	}
	regionUser, mapUser := slices.Repeat([]int{-1}, len(regions)), map[unsafe.Pointer]int{}
	for i, s := range scans {
		group[i] = i
		for _, e := range s.extents {
			r := regionAt(regions, e.start)
			if regionUser[r] >= 0 {
				join(i, regionUser[r])
			}
			regionUser[r] = i
		}
		for m := range s.maps {
			if other, used := mapUser[m]; used {
				join(i, other)
			}
			mapUser[m] = i
		}
	}
	members := make([][]*scan, len(scans))
	for i, s := range scans {
		members[group[i]] = append(members[group[i]], s)
	}
	return slices.DeleteFunc(members, func(scans []*scan) bool { return scans == nil })
}
