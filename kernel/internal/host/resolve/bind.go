package resolve

import (
	"slices"

	"puzzlebook/internal/cell"
	"puzzlebook/kernel/internal/host/state"
)

// A scope binds names by the text and the assumptions alone. It makes each Unit once, when it is first asked for.
type scope struct {
	state.State
	added   []*state.Decl
	assumed *assumptions
	lesson  lessonCode

	steps     []*Unit
	firstStep map[string]int // the step that first declares each name
	units     map[source]*Unit
}

// A source is what a Unit is made from, if it is not a step.
type source struct {
	decl     *state.Decl
	function string
}

func newScope(code *cell.Code, next state.State, added []*state.Decl, assumed *assumptions) *scope {
	s := &scope{State: next, added: added, assumed: assumed, firstStep: map[string]int{}, units: map[source]*Unit{}}
	s.lesson = findLessonCode(next)
	for i := range code.Statements {
		u := &Unit{Step: i + 1, Statement: &code.Statements[i], Own: true, Fragments: []cell.Fragment{code.Statements[i].Fragment}}
		u.Hushed = u.Statement.Hushed && !s.hasName(u.Statement.Builtin)
		s.define(u)
		s.steps = append(s.steps, u)
	}
	if code.Main != nil {
		s.steps = append(s.steps, &Unit{Step: len(s.steps) + 1, Own: true, Fragments: []cell.Fragment{*code.Main}})
	}
	for _, u := range s.steps {
		s.bindAll(u, nil)
	}
	return s
}

// define tells, for each name left of a :=, whether it is declared or only assigned.
// As in Go, those that exist are assigned, provided that one is new and the types agree.
// A variable that this same code left when it last ran counts as new, so that running it again gives the same types.
func (s *scope) define(u *Unit) {
	isNew := func(name cell.Ref) bool {
		v := s.Vars[name.Name]
		hasValue := v.File != "" || v.Decl != nil && v.Lost == "" && !v.Decl.SetsUp()
		ranBefore := v.Origin.Is(state.OriginOf(u.Statement.Fragment))
		return !s.declares(name.Name) && (!hasValue || ranBefore)
	}
	assigns := !u.Statement.Var && !s.assumed.redeclaring[u.Step] && slices.ContainsFunc(u.Statement.Defines, isNew)
	for _, name := range u.Statement.Defines {
		if assigns && !isNew(name) {
			u.Assigns = append(u.Assigns, Use{Ref: name, Binding: s.bindVar(u, name.Name)})
		} else {
			u.Declares = append(u.Declares, name)
		}
	}
	for _, name := range u.Declares {
		if !s.declares(name.Name) {
			s.firstStep[name.Name] = u.Step
		}
	}
}

// declares reports whether one of the cell's steps declares a name.
func (s *scope) declares(name string) bool { return s.firstStep[name] > 0 }

func (s *scope) decl(d *state.Decl) *Unit {
	key := source{decl: d}
	if s.units[key] == nil {
		u := &Unit{Decl: d, Own: slices.Contains(s.added, d), broken: s.assumed.broken[key]}
		for _, part := range d.Parts {
			u.Fragments = append(u.Fragments, part.Fragment)
		}
		s.bindAll(u, d.Meanings)
		s.units[key] = u
	}
	return s.units[key]
}

func (s *scope) function(name string) *Unit {
	key := source{function: name}
	if s.units[key] == nil {
		literal, _ := state.SplitClosure(name)
		u := &Unit{Func: name, Literal: s.Literals[literal], broken: s.assumed.broken[key]}
		if u.Literal != nil {
			u.Fragments = []cell.Fragment{u.Literal.Fragment}
			s.bindAll(u, u.Literal.Meanings)
		}
		s.units[key] = u
	}
	return s.units[key]
}

func (s *scope) isBroken(d *state.Decl) bool { return s.assumed.broken[source{decl: d}] != "" }

// bindAll fills in a unit's Uses. An earlier cell's code comes with its meanings.
func (s *scope) bindAll(u *Unit, settled map[int]state.Meaning) {
	for _, f := range u.Fragments {
		for _, ref := range f.Refs {
			use := Use{Ref: ref, meaning: settled[ref.Offset]}
			if u.Own {
				use.meaning = s.meaning(u, ref)
			}
			use.Binding = s.bind(u, use)
			if s.lesson.meansBuiltin(f, ref) {
				use.meaning, use.Binding = state.MeansOther, Other
			}
			u.Uses = append(u.Uses, use)
		}
	}
}

// meaning is the uppermost thing of a name, unless a draft has shown that this use means one beneath.
func (s *scope) meaning(u *Unit, ref cell.Ref) state.Meaning {
	if ref.MaybeField && !s.assumed.notField[ref.Offset] {
		return state.MeansOther
	}
	_, isVar := s.Vars[ref.Name]
	if u.Step > 0 {
		isVar = isVar || s.bindVar(u, ref.Name) == Local
	} else if s.declares(ref.Name) && !slices.Contains(s.added, s.Decls[ref.Name]) {
		isVar = true
	}
	switch excluded := s.assumed.excluded[ref.Offset]; {
	case isVar && excluded == state.MeansOther:
		return state.MeansVar
	case s.Decls[ref.Name] != nil && excluded != state.MeansDecl:
		return state.MeansDecl
	}
	return state.MeansOther
}

// bind finds what has the name now. It gives Other for a package, whose path findImports has yet to find.
func (s *scope) bind(u *Unit, use Use) Binding {
	isDecl := s.Decls[use.Name] != nil
	replacedByVar := use.meaning == state.MeansDecl && !isDecl
	switch {
	case use.meaning == state.MeansCaptured:
		return Captured
	case s.hasVar(use.Name) && (use.meaning == state.MeansVar || replacedByVar):
		return s.bindVar(u, use.Name)
	case isDecl && !use.mayBePackage():
		return Decl
	}
	return Other
}

func (use Use) mayBePackage() bool { return use.meaning == state.MeansOther && use.Selector != "" }

func (s *scope) hasVar(name string) bool {
	_, exists := s.Vars[name]
	return exists || s.declares(name)
}

// hasName reports whether the notebook has taken a name, which then hides a package or a builtin from Go.
func (s *scope) hasName(name string) bool { return s.hasVar(name) || s.Decls[name] != nil }

func (s *scope) bindVar(u *Unit, name string) Binding {
	switch {
	case !s.declares(name):
		return Var
	case u.Step == 0:
		return Rebound
	case s.firstStep[name] < u.Step:
		return Local
	}
	return Var
}
