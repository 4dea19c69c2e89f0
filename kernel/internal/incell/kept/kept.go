// Package kept is how a cell's generated code reaches the values of earlier cells, and leaves its own.
// A value is read from disk when it is first used, so a cell pays only for what it uses.
package kept

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"puzzlebook/kernel/internal/incell/keep"
)

var (
	mu      sync.Mutex
	dir     = os.Getenv(EnvDir)
	catalog = keep.NewCatalog()
	before  = sync.OnceValues(func() (Manifest, error) { return ReadManifest(dir, Before) })

	// Pointers to variables, by name.
	restored = map[string]any{}
	defined  = map[string]any{}
	// definitions gives the Entry.Definition of each defined name.
	definitions = map[string]int{}
	// followers are told when a name is defined anew.
	followers = map[string]func(){}
	// anchored keeps the linker from dropping code that makes values of unexported types.
	anchored []any
)

// Known is what restored values may refer to.
type Known struct {
	Types   []any // a nil pointer to each
	Shared  map[string]any
	Anchors []any
}

// Learn adds to what is known. It has a result so that it can run as the first initialiser.
func Learn(known Known) bool {
	mu.Lock()
	defer mu.Unlock()
	for _, pointer := range known.Types {
		catalog.Link(pointer)
	}
	for name, value := range known.Shared {
		catalog.Share(name, value)
	}
	anchored = append(anchored, known.Anchors...)
	return true
}

// A Variable is a kept value of type T.
type Variable[T any] struct {
	name    string
	follows bool
	pointer atomic.Pointer[T]
}

// Earlier returns the variable that an earlier cell left under a name.
func Earlier[T any](name string) *Variable[T] { return &Variable[T]{name: name} }

// Latest returns whichever variable has the name at the time, as functions see it.
func Latest[T any](name string) *Variable[T] {
	v := &Variable[T]{name: name, follows: true}
	followers[name] = func() { v.pointer.Store(nil) }
	return v
}

// Get returns the variable's address. It panics if there is no such value.
func (v *Variable[T]) Get() *T {
	if p := v.pointer.Load(); p != nil {
		return p
	}
	return v.find()
}

func (v *Variable[T]) find() *T {
	p, ok := find(v.name, v.follows).(*T)
	if !ok {
		panic(v.name + " is used before the := that gives it its new type")
	}
	v.pointer.Store(p)
	return p
}

func find(name string, latest bool) any {
	mu.Lock()
	defer mu.Unlock()
	if latest && defined[name] != nil {
		return defined[name]
	}
	if restored[name] == nil {
		if err := restore(name); err != nil {
			panic(err.Error())
		}
	}
	return restored[name]
}

// restore reads a value, and all those that share memory with it.
func restore(name string) error {
	manifest, err := before()
	entry, exists := manifest[name]
	switch {
	case err != nil:
		return fmt.Errorf("%s is kept by the kernel, which cannot be reached: %w", name, err)
	case !exists:
		return fmt.Errorf("%s is used before its := has run. Each var and init of a cell runs before its statements", name)
	case entry.Lost != "":
		return fmt.Errorf("%s was not kept: %s", name, entry.Lost)
	}
	var names []string
	for other := range manifest {
		if manifest[other].File == entry.File {
			names = append(names, other)
		}
	}
	saved, err := readSaved(entry.File)
	if err == nil {
		var variables map[string]any
		variables, err = keep.Read(catalog, saved, names)
		maps.Copy(restored, variables)
	}
	if err != nil {
		return fmt.Errorf("%s cannot be restored: %w. Run its := again", name, err)
	}
	return nil
}

// Define makes a new variable the one that is kept under a name.
func Define(name string, definition int, pointer any) {
	mu.Lock()
	defer mu.Unlock()
	defined[name], definitions[name] = pointer, definition
	if tell := followers[name]; tell != nil {
		tell()
	}
}

// Save writes every value that the cell has used or defined. If it cannot, the cell fails.
func Save() {
	if err := save(); err != nil {
		fmt.Fprintln(os.Stderr, "The cell's values cannot be saved:", err)
		os.Exit(1)
	}
}

func save() error {
	mu.Lock()
	defer mu.Unlock()
	variables := maps.Clone(restored)
	maps.Copy(variables, defined)
	groups, lost := keep.Split(catalog, variables)
	after := Manifest{}
	for name, obstacle := range lost {
		after[name] = Entry{Definition: definitions[name], Lost: "it holds " + obstacle + ", which cannot outlive its cell. " +
			"Declare it with func or var, so that each cell makes it anew"}
	}
	for _, group := range groups {
		file, err := os.CreateTemp(dir, "group-")
		if err != nil {
			return err
		}
		if err := errors.Join(group.Write(file), file.Close()); err != nil {
			return err
		}
		for name, holds := range group.Holds {
			after[name] = Entry{
				Definition: definitions[name], File: filepath.Base(file.Name()), Holds: holds, Types: group.Types, Shared: group.Shared,
			}
		}
	}
	return after.Write(dir, After)
}
