// Package commit works out what a notebook remembers once a cell has succeeded.
package commit

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/host/resolve"
	"puzzlebook/kernel/internal/host/state"
)

// An Outcome is what a cell's program has left.
type Outcome struct {
	Values   manifest.Manifest // those that it used or defined, or nil if it exited before it could save
	Leaks    manifest.Leaks
	Literals map[string]*state.Literal // the program's own, which the values may hold
}

// Commit returns the state after a cell, and notes for the user.
func Commit(r *resolve.Resolution, outcome Outcome) (next state.State, notes []string) {
	next, notes = r.Next.Clone(), slices.Clone(r.Notes)
	next.HadMain = next.Decls["main"] != nil
	delete(next.Decls, "main")
	thisCell := fmt.Sprintf("Cell [%d]", r.Code.Cell.Count)
	if outcome.Values == nil {
		for name := range r.MayChange() {
			lose(r, next, name, "a library ended the program of "+thisCell+", which may have changed it")
		}
	}
	maps.DeleteFunc(next.Vars, func(name string, v state.Var) bool {
		return slices.Contains(r.Replaced, name) && outcome.Values[name].Definition == 0 || v.Lost != "" && r.Remakes(name)
	})

	sources := r.Paths()
	for _, v := range r.Restorable() {
		sources = append(sources, v.Sources...)
	}
	slices.Sort(sources)
	sources = slices.Compact(sources)

	inits := r.LoneInits()
	for _, name := range slices.Sorted(maps.Keys(outcome.Values)) {
		v, entry := next.Vars[name], outcome.Values[name]
		if _, isSetting := manifest.Setting(name); isSetting {
			_, exists := next.Vars[name]
			if isNewLoss := !exists && entry.Lost != "" && !strings.HasPrefix(name, manifest.RemovedPrefix); isNewLoss && inits != nil {
				for _, d := range inits {
					d.Sets = true // so later programs run it first, and make the change again
				}
			} else if exists || entry.Definition > 0 || entry.Lost != "" {
				commitSetting(r, &next, name, entry, sources)
			}
			continue
		}
		if entry.Discarded && v.Decl.SetsUp() {
			next.Vars[name] = v.LoseForGood("it is a flag, which each cell defines anew, and " + thisCell + " changed it. " +
				"Copy it to a variable of your own, or give it with %args")
			continue
		}
		if entry.Discarded {
			if !v.ToldTransient {
				notes = append(notes, name+" starts anew in each %% or main cell, as on GoNB, so this change to it is lost. "+
					"To keep its changes, declare it with := or among statements.")
			}
			v.ToldTransient = true
			next.Vars[name] = v
			continue
		}
		place := thisCell
		if entry.Definition > 0 && entry.Definition <= len(r.Definitions) {
			d := r.Definitions[entry.Definition-1]
			if d.Storage == resolve.Watched {
				dropFile(next, v.File, outcome.Values)
			}
			v, place = d.Var, d.Unit.Fragments[0].Cell.Place(d.Unit.Fragments[0].Start)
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
		v = next.WithValue(v, entry)
		v.Lost = placed(v.Lost, place)
		next.Vars[name] = v
	}
	loseToLeaks(r, next, outcome.Leaks)
	loseOutdated(r, next, outcome.Values)
	tieTogether(next, r.Inits)
	next.Literals = heldLiterals(next, outcome.Literals)
	return next, append(notes, next.LossNotes(r.Before)...)
}

// Failure returns the state after a cell whose program has failed. Only the files that it had open may have changed.
func Failure(r *resolve.Resolution) state.State {
	next, groups := r.Before.Clone(), byFile(r.Before)
	for reached := range r.Vars {
		for _, name := range groups[next.Vars[reached].File] {
			v := next.Vars[name]
			v.AfterFailure = true
			next.Vars[name] = v
		}
	}
	return next
}

// commitSetting gives a setting its value, or else the place that is to blame.
func commitSetting(r *resolve.Resolution, next *state.State, name string, entry manifest.Entry, sources []string) {
	v := next.Vars[name]
	if entry.Definition > 0 {
		v.Order = r.Next.Declared + entry.Definition
		next.Declared = max(next.Declared, v.Order)
	}
	if entry.File != v.File {
		v.Type, v.Sources = "[]any", sources
	}
	subject, _ := manifest.Setting(name)
	if i := slices.IndexFunc(r.Settings, func(s resolve.Setting) bool { return s.Name() == subject }); i >= 0 {
		entry.Lost = placed(entry.Lost, r.Settings[i].Place)
	}
	entry.Lost = placed(entry.Lost, fmt.Sprintf("Cell [%d]", r.Code.Cell.Count))
	next.Vars[name] = next.WithValue(v, entry)
}

// placed adds a place to the reason for a loss, unless it names one.
func placed(lost, place string) string {
	reason, _ := state.SplitLoss(lost)
	if reason == "" || strings.Contains(reason, generated.FilePrefix) {
		return lost
	}
	return reason + " (" + place + ")" + lost[len(reason):]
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
// made again together, or none is. Those, and those that share memory or an init function, stop being Transient together.
func tieTogether(s state.State, inits []resolve.Init) {
	byDecl := map[*state.Decl][]string{}
	for _, name := range slices.Sorted(maps.Keys(s.Vars)) {
		byDecl[s.Vars[name].Decl] = append(byDecl[s.Vars[name].Decl], name)
	}
	delete(byDecl, nil)
	for _, names := range byDecl {
		lost := slices.IndexFunc(names, func(name string) bool { return s.Vars[name].Lost != "" })
		final := slices.ContainsFunc(names, func(name string) bool {
			v := s.Vars[name]
			return v.Final || v.Lost == "" && !v.Intact && !standsAlone(v.Type)
		})
		for _, name := range names {
			switch v := s.Vars[name]; {
			case final && v.Lost != "":
				s.Vars[name] = v.LoseForGood(v.Lost)
			case !final && lost >= 0 && v.Lost == "" && !standsAlone(v.Type):
				s.Vars[name] = v.Lose("it is declared together with " + names[lost])
			}
		}
	}

	ties := slices.AppendSeq(slices.Collect(maps.Values(byFile(s))), maps.Values(byDecl))
	for _, i := range inits {
		ties = append(ties, slices.DeleteFunc(slices.Clone(i.Vars), func(name string) bool { return s.Vars[name].Decl == nil }))
	}
	lasting := map[string]bool{}
	for name, v := range s.Vars {
		if !v.Transient {
			lasting[name] = true
		}
	}
	spread(lasting, ties)
	for name := range lasting {
		v := s.Vars[name]
		v.Transient = false
		s.Vars[name] = v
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
