package program

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// A setting is a change to a package's own state, which the next cell's process has afresh.
type setting struct{ name, place string }

var (
	// Nothing says which functions change a package's own state, so this goes by their names.
	setter    = regexp.MustCompile(`^(Set([A-Z].*)?|Register.*|Seed|Handle|HandleFunc|GOMAXPROCS|AddExtensionType)$`)
	notSetter = regexp.MustCompile(`^(runtime\.SetFinalizer|net/http\.SetCookie)$`)
)

// settingCalled returns the function of a statement such as log.SetFlags(0), or nil.
func settingCalled(p *probe, statement ast.Expr) types.Object {
	call, ok := statement.(*ast.CallExpr)
	if !ok {
		return nil
	}
	f, ok := typeutil.Callee(&p.info, call).(*types.Func)
	if !ok || f.Signature().Recv() != nil || f.Pkg() == p.pkg || !setter.MatchString(f.Name()) || notSetter.MatchString(f.FullName()) {
		return nil
	}
	return f
}

// settingAssigned returns the variable of a target such as plot.DefaultFont.Size, or nil.
func settingAssigned(p *probe, target ast.Expr) types.Object {
	switch target := ast.Unparen(target).(type) {
	case *ast.IndexExpr:
		return settingAssigned(p, target.X)
	case *ast.SelectorExpr:
		if v, ok := p.info.Uses[target.Sel].(*types.Var); ok && !v.IsField() {
			return v
		}
		return settingAssigned(p, target.X)
	}
	return nil
}

// addSetting records what a statement sets, if anything.
func (c *composer) addSetting(p *probe, statement ast.Node, set types.Object) {
	at := p.site(statement.Pos())
	if set == nil || !c.isOwn(at.piece) {
		return
	}
	s := setting{set.Pkg().Name() + "." + set.Name(), c.cell.Place(at.offset)}
	if c.isStatement(at) {
		c.settings = append(c.settings, s)
	} else if at.decl != nil {
		at.decl.settings = append(at.decl.settings, s)
	}
}

// noteSettings tells of those of the cell's statements, and once of those in the functions that they use.
func (c *composer) noteSettings() {
	if c.kind != statementCell {
		return
	}
	all, called := lasting(c.settings), c.reachFrom(c.body()...)
	c.next.toldSettings = maps.Collect(maps.All(c.next.toldSettings))
	for _, p := range c.pieces {
		if p.decl == nil || !called.pieces[p] {
			continue
		}
		for _, s := range lasting(p.decl.settings) {
			if !c.next.toldSettings[s] {
				c.next.toldSettings[s] = true
				all = append(all, s)
			}
		}
	}
	for _, s := range all {
		c.notes = append(c.notes,
			fmt.Sprintf("%s: %s holds only until this cell ends. To have it in every cell, put the line in a func init.", s.place, s.name))
	}
}

// lasting leaves out os.Stdout and its kin where they are set twice, which is to put them back.
func lasting(settings []setting) []setting {
	times := map[string]int{}
	for _, s := range settings {
		times[s.name]++
	}
	return slices.DeleteFunc(slices.Clone(settings), func(s setting) bool { return strings.HasPrefix(s.name, "os.") && times[s.name] > 1 })
}
