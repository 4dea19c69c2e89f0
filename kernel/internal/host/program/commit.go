package program

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/manifest"
)

// A definition is a variable that the program offers for saving.
type definition struct {
	name string
	variable
	unusable string // why no later cell can name its type
	again    bool   // an earlier cell declared it, and this one makes it anew
}

// Manifest tells the program where the values are that its own declarations leave standing.
func (p *Program) Manifest() manifest.Manifest { return p.next.Manifest() }

// Commit returns the state after the program has succeeded, and notes for the user.
// after is what the program saved, or nil if it exited before it could.
func (p *Program) Commit(after manifest.Manifest, libraries manifest.Libraries) (next State, notes []string) {
	next, notes = p.next.clone(), slices.Clone(p.notes)
	next.hadMain = next.decls["main"] != nil
	delete(next.decls, "main")
	if after == nil && p.touchesValues {
		notes = append(notes, "The program exited before the end of the cell, so kept values are as they were before it.")
	}
	declared := set{}
	for _, name := range slices.Sorted(maps.Keys(after)) {
		v, entry := next.variables[name], after[name]
		if entry.Discarded {
			if !v.toldAnew {
				notes = append(notes, name+" starts anew in each %% or main cell, as on GoNB, so this change to it is lost. "+
					"To keep its changes, declare it with := or among statements.")
			}
			v.toldAnew = true
			next.variables[name] = v
			continue
		}
		if entry.Definition > 0 && entry.Definition <= len(p.definitions) {
			d := p.definitions[entry.Definition-1]
			if d.again && p.kind == gonbCell && v.fresh {
				next.dropFile(v.File, after)
			}
			v, declared[name] = d.variable, !d.again
			if d.unusable != "" {
				entry.Lost = d.unusable
			}
		}
		if p.kind == statementCell && (entry.Used || entry.Definition > 0) {
			v.fresh = false
		}
		if entry.File != v.File {
			v.sources = p.sources
		}
		next.variables[name] = next.withValue(v, entry)
	}
	next.tieTogether(p.initialised)
	next.keepLiterals(p.literals)
	notes = append(notes, p.commitLibraries(&next, libraries)...)
	return next, append(notes, next.lossNotes(p.before, declared)...)
}

// dropFile has the variables of a file start anew, since one that they point to has been made again and saved apart.
func (s State) dropFile(file string, except manifest.Manifest) {
	for name, v := range s.variables {
		if except[name].File == "" && v.File == file && file != "" {
			s.variables[name] = v.lose("")
		}
	}
}

// withValue gives a variable its saved value, or says why it has none.
func (s State) withValue(v variable, entry manifest.Entry) variable {
	v.Entry, v.shapes = entry, map[string]string{}
	for _, used := range qualifiedNames(append([]string{v.typ}, v.DynamicTypes...)...) {
		if used.path != mainPath {
			continue
		}
		s.addShapes(v.shapes, used.name)
		if v.shapes[used.name] == "" && v.Lost == "" {
			v.Lost = fmt.Sprintf("it holds a %s, a type declared inside a function", used.name)
		}
	}
	if v.Lost != "" {
		return v.lose(v.Lost)
	}
	return v
}

func (v variable) lose(reason string) variable {
	v.Entry, v.shapes = manifest.Entry{Lost: reason}, nil
	return v
}

// tieTogether gives one fate to variables that cannot start anew apart. Those of one var a, b = f() are
// lost together. Those, and those that share memory or an init function, lose GoNB's meaning together.
func (s State) tieTogether(initialised [][]string) {
	ties, byFile, byRecipe := slices.Clone(initialised), map[string][]string{}, map[*decl][]string{}
	for _, name := range slices.Sorted(maps.Keys(s.variables)) {
		v := s.variables[name]
		byFile[v.File] = append(byFile[v.File], name)
		byRecipe[v.recipe] = append(byRecipe[v.recipe], name)
	}
	delete(byFile, "")
	delete(byRecipe, nil)
	for _, names := range byRecipe {
		lost := slices.IndexFunc(names, func(name string) bool { return s.variables[name].Lost != "" })
		for _, name := range names {
			if v := s.variables[name]; lost >= 0 && v.Lost == "" && !standsAlone(v.typ) {
				s.variables[name] = v.lose("it is declared together with " + names[lost])
			}
		}
	}

	ties = slices.AppendSeq(slices.AppendSeq(ties, maps.Values(byFile)), maps.Values(byRecipe))
	isFresh := func(name string) bool { return s.variables[name].fresh }
	for spreading := true; spreading; {
		spreading = false
		for _, names := range ties {
			if !slices.ContainsFunc(names, func(name string) bool { return !isFresh(name) }) {
				continue
			}
			for _, name := range names {
				if v := s.variables[name]; v.fresh {
					v.fresh, spreading = false, true
					s.variables[name] = v
				}
			}
		}
	}
}

// standsAlone is true of an error, a number and the like, which need not be made again with what they came with.
func standsAlone(typ string) bool { return typ != "any" && types.Universe.Lookup(typ) != nil }

// keepLiterals remembers the code of the literals that saved values hold, and no other.
func (s *State) keepLiterals(found map[string]*literal) {
	earlier := s.literals
	s.literals = map[string]*literal{}
	for _, v := range s.variables {
		for _, function := range v.Functions {
			name, _ := splitLiteralName(function)
			if l := found[name]; l != nil {
				s.literals[name] = l
			} else if l := earlier[name]; l != nil {
				s.literals[name] = l
			}
		}
	}
}

// lossNotes tells of each variable that is newly without a value. One that still has GoNB's meaning loses nothing by that.
func (s State) lossNotes(before State, declared set) (notes []string) {
	missed := func(v variable) bool { return v.Lost != "" && !v.fresh }
	for _, name := range slices.Sorted(maps.Keys(s.variables)) {
		v, was := s.variables[name], before.variables[name]
		switch {
		case !missed(v) || missed(was) && !declared[name] && was.recipe == v.recipe:
		case v.recipe != nil:
			const madeAgain = "Its var runs again in each cell that uses it, so changes to it are lost"
			notes = append(notes, fmt.Sprintf("%s is not kept: %s. %s.", name, v.Lost, madeAgain))
		default:
			notes = append(notes, fmt.Sprintf("%s is not kept: %s. %s.", name, v.Lost, advice(v.Lost)))
		}
	}
	return notes
}

const redefinedPrefix = "its type depends on "

// advice never suggests var, which would repeat whatever making the value does.
func advice(reason string) string {
	switch {
	case strings.HasPrefix(reason, redefinedPrefix):
		return "Run its := again"
	case strings.HasSuffix(reason, "inside a function"):
		return "Declare the type at the top level"
	case strings.HasPrefix(reason, "a goroutine"):
		return "Wait for the goroutine before the cell ends"
	case strings.HasSuffix(reason, "can name it"):
		return "Convert it to an exported type or an interface"
	}
	return "Make it in the cell that uses it"
}

// shape is what a saved value needs to stay the same of a type or a constant.
func (s State) shape(name string) string {
	switch d := s.decls[name]; {
	case d != nil && d.Kind == token.TYPE:
		return d.Shape
	case d != nil && d.Kind == token.CONST:
		return d.Parts[0].Slice(d.Parts[0].Start, d.Parts[0].End)
	}
	return ""
}

func (s State) addShapes(shapes map[string]string, name string) {
	if shapes[name] != "" || s.shape(name) == "" {
		return
	}
	shapes[name] = s.shape(name)
	for _, ref := range s.decls[name].Parts[0].Refs {
		s.addShapes(shapes, ref.Name)
	}
}

// loseRedefined gives up the values whose types are no longer what they were.
func (s State) loseRedefined() {
	for name, v := range s.variables {
		for _, used := range slices.Sorted(maps.Keys(v.shapes)) {
			if s.shape(used) == v.shapes[used] {
				continue
			}
			change := "redefined"
			if s.shape(used) == "" {
				change = "removed"
			}
			s.variables[name] = v.lose(redefinedPrefix + used + ", which was " + change)
			break
		}
	}
}
