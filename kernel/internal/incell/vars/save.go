package vars

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/incell/hooks"
	"puzzlebook/kernel/internal/incell/persist"
)

// watched holds the variables that start afresh in each cell, by name.
var watched = map[string]watchedVariable{}

type watchedVariable struct {
	definition int
	pointer    any
	snapshot   *persist.Snapshot
}

// guarded holds the variables that their var may make again, if they cannot be kept and are as it made them.
var guarded = map[string]*persist.Snapshot{}

// Guard is Define for a variable of which Save reports whether it is intact.
func Guard(name string, definition int, pointer any) {
	Define(name, definition, pointer)
	mu.Lock()
	defer mu.Unlock()
	if hooks.Alone() {
		guarded[name] = persist.Watch(catalog, pointer)
	}
}

// Watch is Define for a variable that is saved only if it comes to share memory with one that is, and has a definition.
// Otherwise Save reports whether it has changed.
func Watch(name string, definition int, pointer any) {
	mu.Lock()
	defer mu.Unlock()
	if hooks.Alone() { // looking into a map while it is written would crash the program
		watched[name] = watchedVariable{definition, pointer, persist.Watch(catalog, pointer)}
	}
}

// Save writes every value that the cell has changed or defined. If it cannot, the cell fails.
// It takes where the goroutines and timers that still run come from.
func Save(leaks []string) {
	persist.CellEnded.Store(true)
	if err := save(leaks); err != nil {
		fmt.Fprintln(os.Stderr, "The cell's values cannot be saved:", err)
		os.Exit(1)
	}
}

func save(leaks []string) error {
	after, variables, err := write(leaks)
	if err != nil {
		return err
	}
	// A String method may use kept values, so this waits until all is written and the lock is free.
	for name, pointer := range variables {
		if entry := after[name]; entry.File != "" && !strings.HasPrefix(name, manifest.SettingPrefix) {
			entry.Summary = summary(pointer, isSmall(entry.File))
			after[name] = entry
		}
	}
	return after.Write(dir, manifest.After)
}

func isSmall(file string) bool {
	info, err := os.Stat(filepath.Join(dir, file))
	return err == nil && info.Size() < 1<<14
}

// write returns what the cell did to each variable, and the pointers of those that it has written.
func write(leaks []string) (after manifest.Manifest, variables map[string]any, err error) {
	mu.Lock()
	defer mu.Unlock()
	endOperands()
	recordLibraries(func(_ string, s *persist.Snapshot) bool { return s.Changed() })
	defineSettings()
	variables, changed, lost := split()
	after = manifest.Manifest{}
	for name := range restored {
		entries, _ := before() // it has been read
		after[name] = entries[name]
	}
	for name, obstacle := range lost {
		after[name] = manifest.Entry{Lost: "it holds " + obstacle}
	}
	for _, group := range changed {
		if err := writeGroup(group, after); err != nil {
			return nil, nil, err
		}
	}
	loseLibrariesInside(changed)
	for name, reason := range unkept {
		after[name] = manifest.Entry{Lost: reason}
	}
	others := slices.DeleteFunc(changed, func(g *persist.Group) bool {
		return !slices.ContainsFunc(slices.Collect(maps.Keys(g.DynamicTypes)), func(name string) bool { return guarded[name] == nil })
	})
	for name, entry := range after {
		entry.Definition, entry.Used = definitions[name], used[name]
		entry.Intact = guarded[name] != nil && !guarded[name].Changed() && !guarded[name].ReachedBy(others)
		after[name] = entry
	}
	for name, v := range watched {
		if hooks.Alone() && v.snapshot.Changed() {
			after[name] = manifest.Entry{Discarded: true}
		}
	}
	if len(leaks) == 0 {
		return after, variables, nil
	}
	all := maps.Clone(restored)
	maps.Copy(all, defined)
	return after, variables, manifest.Leaks{Places: leaks, Sharing: persist.Sharing(catalog, all)}.Write(dir)
}

// split groups what must be written: new variables, restored groups that have changed, and the groups and libraries'
// variables that either kind now reaches. It goes round again if there are such, or if asking a literal restored more.
func split() (variables map[string]any, changed []*persist.Group, lost map[string]string) {
	variables = maps.Clone(defined)
	include := func(g restoredGroup) {
		for _, name := range g.names {
			if variables[name] == nil {
				variables[name] = restored[name]
			}
		}
	}
	var unchanged []restoredGroup
	for seen, settled := 0, false; !settled; {
		for _, g := range groups[seen:] {
			if anyEnded || g.snapshot.Changed() {
				include(g)
			} else {
				unchanged = append(unchanged, g)
			}
		}
		seen = len(groups)
		changed, lost = persist.Split(catalog, variables)
		settled = seen == len(groups)
		for i, g := range slices.Backward(unchanged) {
			if g.snapshot.ReachedBy(changed) {
				include(g)
				unchanged, settled = slices.Delete(unchanged, i, i+1), false
			}
		}
		// Each program is given its own arguments.
		if recordLibraries(func(name string, s *persist.Snapshot) bool { return name != "os.Args" && s.ReachedBy(changed) }) {
			defineSettings()
			maps.Copy(variables, defined)
			settled = false
		}
		for name, v := range watched {
			if v.definition > 0 && v.snapshot.ReachedBy(changed) {
				variables[name], definitions[name], settled = v.pointer, v.definition, false
				delete(watched, name)
			}
		}
	}
	return variables, changed, lost
}

func writeGroup(group *persist.Group, after manifest.Manifest) error {
	file, err := os.CreateTemp(dir, "group-")
	if err != nil {
		return err
	}
	err = errors.Join(group.Write(file), file.Close())
	if errors.Is(err, persist.ErrChanging) {
		for name := range group.DynamicTypes {
			after[name] = manifest.Entry{Lost: persist.ErrChanging.Error()}
		}
		return nil
	}
	if err != nil {
		return err
	}
	for name, holds := range group.DynamicTypes {
		after[name] = manifest.Entry{
			File: filepath.Base(file.Name()), DynamicTypes: holds, Types: group.Types, Shared: group.Shared, Functions: group.Functions,
		}
	}
	return nil
}
