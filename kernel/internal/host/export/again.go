package export

// In a notebook a var may start anew, and an init function run again: package resolve says in which cells.
// The program repeats them only where that can be seen.

import (
	"go/token"
	"maps"
	"slices"
	"strings"

	"puzzlebook/kernel/internal/host/resolve"
)

// again is what a cell's program does with the var declarations and init functions of the notebook.
type again struct {
	used      map[*piece]bool // the cell may come to them
	transient map[*piece]bool // it sees them without the changes of earlier %% cells
	runs      map[*piece]int  // it runs their initialisers, in this order
	outdated  map[*piece]bool // what their initialisers read may not be what it was in their own cells
	inits     []initCall
}

// compare puts var declarations in the order in which the cell's program runs them.
func (a again) compare(x, y *piece) int { return a.runs[x] - a.runs[y] }

type initCall struct {
	name      string
	vars      map[*piece]bool
	own, runs bool
	setsFlags bool
	setsUp    bool // it runs only to set up a package, which one program need not do twice
}

func (r *reader) findAgain(resolved *resolve.Resolution) again {
	a := again{transient: map[*piece]bool{}, runs: map[*piece]int{}, outdated: map[*piece]bool{}}
	roots := slices.Clone(resolved.Steps)
	for _, u := range resolved.Units {
		switch {
		case u.Decl == nil:
		case u.Decl.Kind == token.VAR && r.pieces[u.Decl] != nil:
			a.runs[r.pieces[u.Decl]] = initRank(resolved, u)
			a.outdated[r.pieces[u.Decl]] = !u.Own && r.followInputs(resolved, u)
			if u.Own && resolved.Kind == resolve.Declarations {
				roots = append(roots, u)
			}
		case u.Decl.IsInit() || u.Decl.Name() == "main":
			roots = append(roots, u)
		}
	}
	for _, i := range resolved.Inits {
		if i.Decl.Kind == token.FUNC {
			a.inits = append(a.inits, initCall{
				name: i.Decl.Name(), vars: r.declarationsOf(resolved.Reach(i.Unit)), own: i.Own, runs: resolved.Reached.Units[i.Unit],
				setsFlags: i.Decl.SetsUp(), setsUp: i.SetsUp,
			})
		}
	}
	for _, v := range resolved.Before.Vars {
		if v.Transient && r.pieces[v.Decl] != nil {
			a.transient[r.pieces[v.Decl]] = true
		}
	}
	// A value may hold on to those that it was made from.
	a.used = r.declarationsOf(resolved.Reach(roots...))
	for queue := slices.Collect(maps.Keys(a.used)); len(queue) > 0; queue = queue[1:] {
		for p := range queue[0].reaches {
			if !a.used[p] && queue[0].mayShare() && p.mayShare() {
				a.used[p], queue = true, append(queue, p)
			}
		}
	}
	return a
}

// followInputs marks the names in an earlier cell's var that have been declared again since.
// It reports whether the initialiser may read such a variable, or one that a statement may have changed.
func (r *reader) followInputs(resolved *resolve.Resolution, u *resolve.Unit) bool {
	p := r.pieces[u.Decl]
	for _, use := range u.Uses {
		if n := p.names[use.Offset]; n.variable != nil && n.variable.replaced {
			n.late = true
			p.names[use.Offset] = n
		}
	}
	for name := range resolved.Reach(u).Vars {
		if v := r.live[name]; v != nil && (v.by.cell.number > p.cell.number || resolved.Vars[name] == resolve.Saved) {
			return true
		}
	}
	return false
}

// declarationsOf returns the var declarations of the variables that are reached.
func (r *reader) declarationsOf(reach resolve.Reach) map[*piece]bool {
	pieces := map[*piece]bool{}
	for name := range reach.Vars {
		if v := r.live[name]; v != nil && v.by.kind == varDecl {
			pieces[v.by] = true
		}
	}
	return pieces
}

// prints reports whether working out a var's value may print something.
func prints(reach resolve.Reach, own *resolve.Unit) bool {
	for u, use := range resolve.UsesIn(slices.Collect(maps.Keys(reach.Units))) {
		otherVar := u != own && u.Decl != nil && u.Decl.Kind == token.VAR
		if !otherVar && use.Path == "fmt" && strings.HasPrefix(use.Selector, "Print") {
			return true
		}
	}
	return false
}

func (p *piece) mayShare() bool {
	return slices.ContainsFunc(p.declares, func(v *variable) bool { return !v.isPlain || v.typ == "error" })
}

// A prologue is what the program does again before a cell's own steps.
type prologue struct {
	newFlags bool     // it starts with a new set of flags, and parses its arguments
	resets   []*piece // the var declarations that start anew
	inits    []string // the init functions that are called
}

func (p *plan) planPrologues() {
	usesFlags := slices.ContainsFunc(p.pieces, func(each *piece) bool { return each.uses("flag", "") })
	var earlier []*piece
	changed, hadArgs := map[*piece]bool{}, false
	for _, s := range p.cells {
		var before prologue
		if runs := slices.ContainsFunc(s.steps, func(step *piece) bool { return step.kind != varDecl }); runs {
			before.newFlags = usesFlags && (s.kind == resolve.Main || hadArgs || len(s.args) > 0)
			hadArgs = len(s.args) > 0
		}
		if len(s.steps) > 0 {
			before.resets = p.resets(s, earlier, changed, before.newFlags)
		}
		for _, d := range before.resets {
			changed[d] = false
			p.outliveCell(d)
		}
		for d := range s.again.used {
			changed[d] = changed[d] || s.kind == resolve.Main && p.mayChange(d)
		}
		for _, i := range s.again.inits {
			wasReset := slices.ContainsFunc(before.resets, func(d *piece) bool { return i.vars[d] })
			repeats := i.runs && !s.isTest && (s.kind == resolve.Main || len(i.vars) == 0 && !i.setsUp)
			if i.setsFlags {
				wasReset, repeats = false, before.newFlags
			}
			if p.declared[i.name] != nil && s.leftOut == "" && (i.own || wasReset || repeats) {
				before.inits = append(before.inits, i.name)
			}
		}
		p.prologues[s] = before
		earlier = append(earlier, s.steps...)
	}
}

// resets returns the earlier var declarations that the program must run again for a cell.
func (p *plan) resets(s *section, earlier []*piece, changed map[*piece]bool, newFlags bool) (resets []*piece) {
	a := s.again
	candidates := slices.DeleteFunc(slices.Clone(earlier), func(d *piece) bool {
		_, runs := a.runs[d]
		return !runs && (!a.transient[d] || !a.used[d])
	})
	slices.SortStableFunc(candidates, a.compare)
	for _, d := range candidates {
		_, runs := a.runs[d]
		initialisedAgain := slices.ContainsFunc(a.inits, func(i initCall) bool { return i.runs && !i.own && i.vars[d] })
		changedByInit := s.kind == resolve.Main && initialisedAgain && p.mayChange(d)
		isStale := a.used[d] && (changed[d] || a.outdated[d] || changedByInit)
		follows := slices.ContainsFunc(resets, func(other *piece) bool { return d.reaches[other] })
		startsAnew := a.transient[d] || len(d.declares) == 0
		shows := (isStale || follows || runs && d.prints) && !d.decl.SetsUp()
		definesFlags := runs && newFlags && d.uses("flag", "")
		if startsAnew && shows || definesFlags {
			resets = append(resets, d)
		}
	}
	return resets
}

// mayChange is false for numbers, strings, errors and named functions that nothing assigns to.
func (p *plan) mayChange(d *piece) bool {
	return slices.ContainsFunc(d.declares, func(v *variable) bool {
		isConstant := v.isPlain || v.isFunc && d.inert
		return p.homes[v].written || !isConstant
	})
}

// outliveCell makes global what a declaration names, if it is written again outside the cell that could see that.
func (p *plan) outliveCell(d *piece) {
	for _, n := range d.names {
		if n.variable != nil && n.variable.by.cell.isWrapped() {
			p.homes[n.variable].global = true
		}
	}
}
