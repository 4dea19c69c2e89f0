package program

// A package's own state is not kept: the next cell's process has it afresh. This file tells of the changes
// that the code shows, by an assignment or a call. watch.go has the program look for the rest as it runs.

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// A setting is a change to a package's state.
type setting struct {
	name, place string // name is of the variable that is assigned to, or of the function that is called
	mayChange   string // the variable that the function's source assigns to, if it is not known for a setter
	undoes      string
}

func shortName(object types.Object) string { return object.Pkg().Name() + "." + object.Name() }

// noteFunction records the setting that a function makes, whether it is called here or only taken as a value.
func (c *composer) noteFunction(p *probe, name *ast.Ident, stack []ast.Node) {
	f, ok := p.info.Uses[name].(*types.Func)
	if !ok || f.Pkg() == p.pkg || !c.isOwn(p.site(name.Pos()).piece) || onlyAsks(p, f, stack[len(stack)-2]) {
		return
	}
	if effect := c.options.Globals().Effect(f); effect.Sets || effect.MayChange != "" || effect.Undoes != "" {
		c.addSetting(p, name, setting{name: shortName(f), mayChange: effect.MayChange, undoes: effect.Undoes})
	}
}

func onlyAsks(p *probe, f *types.Func, use ast.Node) bool {
	call, isCall := use.(*ast.CallExpr)
	if f.FullName() != "runtime.GOMAXPROCS" || !isCall || len(call.Args) != 1 {
		return false
	}
	count := p.info.Types[call.Args[0]].Value
	return count != nil && count.Kind() == constant.Int && constant.Sign(count) <= 0
}

// noteAssignment records a target such as plot.DefaultFont.Size.
func (c *composer) noteAssignment(p *probe, target ast.Expr) {
	switch part := ast.Unparen(target).(type) {
	case *ast.IndexExpr:
		c.noteAssignment(p, part.X)
	case *ast.StarExpr:
		c.noteAssignment(p, part.X)
	case *ast.SelectorExpr:
		if v := libraryVariable(p, part.Sel); v != nil {
			c.addSetting(p, part, setting{name: shortName(v)})
		} else {
			c.noteAssignment(p, part.X)
		}
	}
}

func libraryVariable(p *probe, name *ast.Ident) *types.Var {
	if v, ok := p.info.Uses[name].(*types.Var); ok && !v.IsField() && v.Pkg() != p.pkg {
		return v
	}
	return nil
}

func (c *composer) addSetting(p *probe, node ast.Node, s setting) {
	at := p.site(node.Pos())
	if !c.isOwn(at.piece) {
		return
	}
	s.place = c.cell.Place(at.offset)
	if c.isStatement(at) {
		c.settings = append(c.settings, s)
	} else if at.decl != nil {
		at.decl.settings = append(at.decl.settings, s)
	}
}

// settingsIn returns those of some declarations, in the program's order. Every program defines its flags again.
func (c *composer) settingsIn(r *reach) (settings []setting) {
	for _, p := range c.pieces {
		if p.decl != nil && r.pieces[p] && !p.decl.SetsUp() {
			settings = append(settings, lasting(p.decl.settings)...)
		}
	}
	return settings
}

// noteSettings tells of those of the cell's statements. It tells once of those that may not be made,
// and of those in the functions that are used by the statements, or by initialisers that will not run again.
func (c *composer) noteSettings() {
	if c.kind == gonbCell {
		return
	}
	runOnce := c.body()
	for _, d := range c.added {
		if !d.SetsUp() && (d.isVariables() || d.isInit() && len(c.variablesOfInit(d)) > 0) {
			runOnce = append(runOnce, piece{decl: d})
		}
	}
	c.next.toldSettings = maps.Collect(maps.All(c.next.toldSettings))
	own, mayChange := lasting(c.settings), set{}
	for i, s := range slices.Concat(own, c.settingsIn(c.reachFrom(runOnce...))) {
		key, tell := s, i < len(own) || !c.next.toldSettings[s]
		if s.mayChange != "" {
			key.place = ""
			tell = !c.next.toldSettings[key] && !mayChange[s.mayChange]
			mayChange.add(s.mayChange)
		}
		if tell {
			c.notes = append(c.notes, s.note())
		}
		c.next.toldSettings[key] = true
	}
}

const initAdvice = "To have it in every cell, do it in a func init that uses none of your variables."

func (s setting) note() string {
	switch {
	case s.mayChange != "":
		return fmt.Sprintf("%s: %s may change %s, which the next cell has afresh. "+
			"If that is more than a cache, make the call in the cell that needs it, or in a func init.", s.place, s.name, s.mayChange)
	case strings.HasPrefix(s.name, "flag.") && s.name != "flag.Set" && s.name != "flag.Usage":
		return fmt.Sprintf("%s: %s holds only until this cell ends. To have a flag in every cell, define it with var.", s.place, s.name)
	}
	return fmt.Sprintf("%s: %s holds only until this cell ends. %s", s.place, s.name, initAdvice)
}

// lasting leaves out what is undone, and os.Stdout and its kin where they are set twice, which is to put them back.
func lasting(settings []setting) []setting {
	times, undone := map[string]int{}, set{}
	for _, s := range settings {
		times[s.name]++
		undone.add(s.undoes)
	}
	return slices.DeleteFunc(slices.Clone(settings), func(s setting) bool {
		return s.undoes != "" || undone[s.name] || strings.HasPrefix(s.name, "os.") && times[s.name] > 1
	})
}
