package kept

// A library's variables are not kept: each cell's process has them afresh.
// This file watches those that a cell's code can reach, so that the kernel can say when they have changed.

import (
	"maps"
	"slices"
	"sync"

	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/incell/ending"
	"puzzlebook/kernel/internal/incell/keep"
)

type libraryVariable struct {
	pointer  any
	lent     any // the value, if a function has returned it
	snapshot *keep.Snapshot
}

var (
	libraryMu sync.Mutex // not mu, which is held while a value that refers to a library's is restored
	libraries = map[string]libraryVariable{}
	setUp     []string // those that initialisers have changed
	// A catalog in which libraries' pointers are not shared, so that a snapshot follows them.
	libraryCatalog = sync.OnceValue(keep.NewCatalog)
)

func watchLibrary(name string, v libraryVariable) {
	if ending.Alone() { // looking into a map while it is written would crash the program
		v.snapshot = keep.Watch(libraryCatalog(), v.pointer)
	}
	libraries[name] = v
}

// Lent passes on the result of a function, such as log.Default, that returns what a variable of its package holds.
func Lent[T any](name string, value T) T {
	libraryMu.Lock()
	defer libraryMu.Unlock()
	if _, seen := libraries[name]; !seen {
		watchLibrary(name, libraryVariable{pointer: new(value), lent: value})
	}
	return value
}

// Begin parts what the initialisers have done to libraries from what the statements will do.
func Begin() {
	setUp = changedOwners(libraryLoans())
	libraryMu.Lock()
	defer libraryMu.Unlock()
	for _, name := range setUp {
		watchLibrary(name, libraries[name])
	}
}

func watchedLibraries() map[string]libraryVariable {
	libraryMu.Lock()
	defer libraryMu.Unlock()
	return maps.Clone(libraries)
}

func libraryLoans() (loans []keep.Loan) {
	for name, v := range watchedLibraries() {
		if v.snapshot != nil {
			loans = append(loans, keep.Loan{Owner: name, Snapshot: v.snapshot})
		}
	}
	return loans
}

// allLoans adds the copies that restored values hold.
func allLoans() []keep.Loan {
	loans := libraryLoans()
	for _, g := range groups {
		loans = append(loans, g.snapshot.Loans...)
	}
	return loans
}

func changedOwners(loans []keep.Loan) (owners []string) {
	for _, loan := range loans {
		if ending.Alone() && loan.Changed() {
			owners = append(owners, loan.Owner)
		}
	}
	slices.Sort(owners)
	return slices.Compact(owners)
}

func shareLent() {
	for name, v := range watchedLibraries() {
		catalog.Share(name, v.lent)
	}
}

func reportLibraries() error {
	changed := changedOwners(allLoans())
	if len(setUp)+len(changed) == 0 {
		return nil
	}
	return manifest.Libraries{SetUp: setUp, Changed: changed}.Write(dir)
}
