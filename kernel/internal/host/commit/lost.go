package commit

// This file finds the variables that a cell's end has made unlike those of one program.

import (
	"maps"
	"slices"

	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/resolve"
	"puzzlebook/kernel/internal/host/state"
)

// lose takes a variable's value for good, unless the program has dropped its changes anyway.
func lose(r *resolve.Resolution, next state.State, name, reason string) {
	if v, exists := next.Vars[name]; exists && r.Vars[name] != resolve.Dropped && r.Vars[name] != resolve.Watched {
		next.Vars[name] = v.LoseForGood(reason)
	}
}

// loseToLeaks loses what goroutines and timers might have changed had they gone on, and all that shares memory with that.
func loseToLeaks(r *resolve.Resolution, next state.State, leaks manifest.Leaks) {
	groups := slices.AppendSeq(slices.Clone(leaks.Sharing), maps.Values(byFile(next)))
	for _, names := range byFile(r.Before) { // they may have parted since the goroutine started
		groups = append(groups, slices.DeleteFunc(names, func(name string) bool {
			return slices.ContainsFunc(r.Definitions, func(d resolve.Definition) bool { return d.Name == name })
		}))
	}
	for _, place := range slices.Compact(slices.Sorted(slices.Values(leaks.Places))) {
		names, line := r.ChangedFrom(place)
		spread(names, groups)
		for name := range names {
			lose(r, next, name, "a goroutine from "+line+" might still have changed it when its cell ended. "+
				"Wait for the goroutine before the cell ends")
		}
	}
}

// spread adds to a set all the groups that it touches.
func spread(set map[string]bool, groups [][]string) {
	for size := 0; size != len(set); {
		size = len(set)
		for _, names := range groups {
			if slices.ContainsFunc(names, func(name string) bool { return set[name] }) {
				for _, name := range names {
					set[name] = true
				}
			}
		}
	}
}

func byFile(s state.State) map[string][]string {
	groups := map[string][]string{}
	for name, v := range s.Vars {
		groups[v.File] = append(groups[v.File], name)
	}
	delete(groups, "")
	return groups
}

// loseOutdated stops a var from running again once what it reads has changed.
func loseOutdated(r *resolve.Resolution, next state.State, values manifest.Manifest) {
	for name, v := range next.Vars {
		if v.Decl == nil || v.Lost == "" || values[name].Definition > 0 {
			continue
		}
		v.Final = v.Final || slices.ContainsFunc(v.Decl.Inputs, func(input string) bool {
			was, is := r.Before.Vars[input], next.Vars[input]
			return was.File != is.File || was.Decl != is.Decl
		})
		next.Vars[name] = v
	}
}
