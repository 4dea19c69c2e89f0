// Package commit works out what a notebook remembers once a cell has succeeded.
package commit

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"slices"

	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/resolve"
	"puzzlebook/kernel/internal/host/state"
	"puzzlebook/kernel/internal/host/typename"
)

// An Outcome is what a cell's program has left.
type Outcome struct {
	Values    manifest.Manifest // those that it used or defined, or nil if it exited before it could save
	Libraries manifest.Libraries
	Literals  map[string]*state.Literal // the program's own, which the values may hold
}

// Commit returns the state after a cell, and notes for the user.
func Commit(r *resolve.Resolution, outcome Outcome) (next state.State, notes []string) {
	next, notes = r.Next.Clone(), slices.Clone(r.Notes)
	next.HadMain = next.Decls["main"] != nil
	delete(next.Decls, "main")
	if outcome.Values == nil && touchesValues(r) {
		notes = append(notes, "The program exited before the end of the cell, so kept values are as they were before it.")
	}

	sources := r.Paths()
	for _, v := range r.Restorable() {
		sources = append(sources, v.Sources...)
	}
	slices.Sort(sources)
	sources = slices.Compact(sources)

	declared := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(outcome.Values)) {
		v, entry := next.Vars[name], outcome.Values[name]
		if entry.Discarded {
			if !v.ToldTransient {
				notes = append(notes, name+" starts anew in each %% or main cell, as on GoNB, so this change to it is lost. "+
					"To keep its changes, declare it with := or among statements.")
			}
			v.ToldTransient = true
			next.Vars[name] = v
			continue
		}
		if entry.Definition > 0 && entry.Definition <= len(r.Definitions) {
			d := r.Definitions[entry.Definition-1]
			if d.Storage == resolve.Watched {
				dropFile(next, v.File, outcome.Values)
			}
			v, declared[name] = d.Var, d.Unit.Own
			if d.Unusable != "" {
				entry.Lost = d.Unusable
			}
		}
		if r.Kind == resolve.Statements && (entry.Used || entry.Definition > 0) {
			v.Transient = false
		}
		if entry.File != v.File {
			v.Sources = sources
		}
		next.Vars[name] = next.WithValue(v, entry)
	}
	tieTogether(next, r.Inits)
	next.Literals = heldLiterals(next, outcome.Literals)
	notes = append(notes, libraryChanges(r, next, outcome.Libraries)...)
	return next, append(notes, next.LossNotes(r.Before, declared)...)
}

// touchesValues reports whether the cell's own steps declare a variable or use a saved one.
func touchesValues(r *resolve.Resolution) bool {
	usesSaved := slices.ContainsFunc(r.Draft.Saved, func(v resolve.SavedVar) bool { return !v.Latest })
	return usesSaved || r.Kind == resolve.Statements && len(r.Definitions) > 0
}

// dropFile has the variables of a file initialised again, since one that they point to has been, and was saved apart.
func dropFile(s state.State, file string, except manifest.Manifest) {
	for name, v := range s.Vars {
		if file != "" && v.File == file && except[name].File == "" {
			s.Vars[name] = v.Lose("")
		}
	}
}

// tieTogether gives one fate to variables that cannot be initialised apart. Those of one var a, b = f() are
// lost together. Those, and those that share memory or an init function, stop being Transient together.
func tieTogether(s state.State, inits []resolve.Init) {
	byFile, byDecl := map[string][]string{}, map[*state.Decl][]string{}
	for _, name := range slices.Sorted(maps.Keys(s.Vars)) {
		v := s.Vars[name]
		byFile[v.File] = append(byFile[v.File], name)
		byDecl[v.Decl] = append(byDecl[v.Decl], name)
	}
	delete(byFile, "")
	delete(byDecl, nil)
	for _, names := range byDecl {
		lost := slices.IndexFunc(names, func(name string) bool { return s.Vars[name].Lost != "" })
		for _, name := range names {
			if v := s.Vars[name]; lost >= 0 && v.Lost == "" && !standsAlone(v.Type) {
				s.Vars[name] = v.Lose("it is declared together with " + names[lost])
			}
		}
	}

	ties := slices.AppendSeq(slices.Collect(maps.Values(byFile)), maps.Values(byDecl))
	for _, i := range inits {
		ties = append(ties, slices.DeleteFunc(slices.Clone(i.Vars), func(name string) bool { return s.Vars[name].Decl == nil }))
	}
	for spreading := true; spreading; {
		spreading = false
		for _, names := range ties {
			if !slices.ContainsFunc(names, func(name string) bool { return !s.Vars[name].Transient }) {
				continue
			}
			for _, name := range names {
				if v := s.Vars[name]; v.Transient {
					v.Transient, spreading = false, true
					s.Vars[name] = v
				}
			}
		}
	}
}

// standsAlone is true of an error, a number and the like, which need not be made again with what they came with.
func standsAlone(typ string) bool { return typ != "any" && types.Universe.Lookup(typ) != nil }

// heldLiterals returns the code of the literals that saved values hold, and no other.
func heldLiterals(s state.State, own map[string]*state.Literal) map[string]*state.Literal {
	held := map[string]*state.Literal{}
	for _, v := range s.Vars {
		for _, function := range v.Functions {
			name, _ := state.SplitClosure(function)
			if l := cmp.Or(own[name], s.Literals[name]); l != nil {
				held[name] = l
			}
		}
	}
	return held
}

// libraryChanges has the cell's init functions run in every cell if they have set a library up, and tells of other changes.
func libraryChanges(r *resolve.Resolution, next state.State, report manifest.Libraries) (notes []string) {
	repeated := false // what the initialisers did is done in later cells too
	for _, i := range r.Inits {
		if i.Own && len(i.Vars) == 0 && len(report.ByInit) > 0 {
			next.SetUp[i.Decl] = true
		}
		repeated = repeated || i.SetsUp || i.Own && len(i.Vars) == 0
	}
	if r.Kind == resolve.Main {
		return nil
	}
	changed := report.Changed
	if !repeated {
		changed = slices.Concat(report.ByInit, changed)
	}
	for _, name := range changed {
		if name = typename.Short(name); !r.Settings[name] { // or resolve has told of it
			notes = append(notes, fmt.Sprintf("The change to %s holds only until this cell ends. %s", name, resolve.InitAdvice))
		}
	}
	return notes
}
