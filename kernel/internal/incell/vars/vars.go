// Package vars is how a cell's generated code reaches the values of earlier cells, and leaves its own.
// A value is read from disk when it is first used, and written only if it has changed,
// so a cell pays only for what it uses.
package vars

import (
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"sync"

	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/incell/persist"
)

// mu guards all of these. A variable is restored with its whole group, and only once, so its address never changes.
// A name may be in both restored and defined: pointers and closures keep the old variable, and the new one is saved.
var (
	mu      sync.Mutex
	dir     = os.Getenv(manifest.EnvDir)
	catalog = persist.NewCatalog()
	before  = sync.OnceValues(func() (manifest.Manifest, error) { return manifest.Read(dir, manifest.Before) })

	// Pointers to variables, by name.
	restored = map[string]any{}
	defined  = map[string]any{}
	blanks   = map[string]any{}

	groups      []restoredGroup
	used        = map[string]bool{}
	definitions = map[string]int{}    // the Entry.Definition of each defined name
	onDefine    = map[string]func(){} // to call when the name is defined again
)

// A restoredGroup is the variables of one file.
type restoredGroup struct {
	names    []string
	snapshot *persist.Snapshot
}

// Known is what saved values may refer to.
type Known struct {
	Types   []any          // a nil pointer to each
	Shared  []Named        // whose pointers must stay themselves
	Getters map[string]any // functions that always return one pointer
	Watched map[string]any // the addresses of libraries' variables, and of what log.Default and the like return
	Unkept  []string       // the setters that the program may call, and that no later one can call for it
	Makers  map[string]any // see [persist.Catalog.Make]
	Anchors []any          // only mentioned, so that the linker keeps the code that makes values of unexported types
}

// Named is a library's variable.
type Named struct {
	Name    string
	Address any
}

// Register adds to what is known. It must run as the program's first initialiser, so it has a result,
// and takes an interface, through which Go does not see that the makers depend on other variables.
func Register(source interface{ Known() Known }) bool {
	known := source.Known()
	for _, pointer := range known.Types {
		catalog.Link(pointer)
	}
	for _, variable := range known.Shared {
		catalog.Share(variable.Name, reflect.ValueOf(variable.Address).Elem().Interface())
	}
	for name, getter := range known.Getters {
		catalog.ShareResult(name, getter)
	}
	for name, maker := range known.Makers {
		catalog.Make(name, maker)
	}
	for name, pointer := range known.Watched {
		registerLibrary(name, pointer)
	}
	for _, name := range known.Unkept {
		unkept[manifest.SettingPrefix+name] = "it belongs to one process"
	}
	return true
}

func find(name string, latest bool) any {
	if !persist.IsInspector() { // Save holds the lock while it inspects a literal, whose captures may be kept values
		mu.Lock()
		defer mu.Unlock()
	}
	if latest && defined[name] != nil {
		return defined[name]
	}
	if restored[name] == nil {
		if clock != nil {
			clock.StopTimer()
			defer clock.StartTimer()
		}
		if err := restore(name); err != nil {
			persist.Refuse(err.Error())
		}
	}
	used[name] = true
	return restored[name]
}

// A Clock is a benchmark's.
type Clock interface {
	StartTimer()
	StopTimer()
}

var clock Clock

// StopWhileReading keeps the reading of values off a clock, or off none if it is nil.
func StopWhileReading(c Clock) {
	mu.Lock()
	defer mu.Unlock()
	clock = c
}

// restore reads a value, and all those that share memory with it.
func restore(name string) error {
	entries, err := before()
	entry := entries[name]
	switch {
	case err != nil:
		return fmt.Errorf("%s is kept by the kernel, which cannot be reached: %w", name, err)
	case entry.Lost != "":
		return fmt.Errorf("%s was not kept: %s", name, entry.Lost)
	case entry.File == "":
		return fmt.Errorf("%s is used before the line that declares it has run", name)
	}
	names := slices.DeleteFunc(slices.Collect(maps.Keys(entries)), func(other string) bool { return entries[other].File != entry.File })
	catalog.AfterFailure = entry.AfterFailure
	if err = restoreGroup(entry.File, names); err == nil {
		return nil
	}
	if setting, ok := manifest.Setting(name); ok {
		return fmt.Errorf("what an earlier cell did to %s cannot be restored: %w. Forget it with %%rm %[1]s", setting, err)
	}
	return fmt.Errorf("%s cannot be restored: %w. Declare it again", name, err)
}

func restoreGroup(file string, names []string) error {
	saved, err := readSaved(file)
	if err != nil {
		return err
	}
	variables, snapshot, err := persist.Read(catalog, saved, names)
	if err != nil {
		return err
	}
	maps.Copy(restored, variables)
	groups = append(groups, restoredGroup{names, snapshot})
	return nil
}

// blank returns the variable that an assignment to a lost one fills.
func blank(name string, zero any) any {
	mu.Lock()
	defer mu.Unlock()
	if blanks[name] == nil {
		blanks[name] = zero
	}
	return blanks[name]
}

// Assigned makes a lost variable good again, once its blank has been assigned to.
func Assigned(name string) {
	mu.Lock()
	defer mu.Unlock()
	restored[name], defined[name] = blanks[name], blanks[name]
}

// Define makes a new variable the one that is kept under a name.
func Define(name string, definition int, pointer any) {
	mu.Lock()
	defer mu.Unlock()
	defined[name], definitions[name] = pointer, definition
	if notify := onDefine[name]; notify != nil {
		notify()
	}
}
