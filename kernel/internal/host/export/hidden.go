package export

// In the probe, a variable hides all else of its name. In a notebook it does not hide a later
// declaration, nor a function or type that fits where it does not, as in sum := sum(1, 2) run twice.
// Such a variable is respelled, as sum#0, wherever it is meant.

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// isHidden reports whether a name that the probe takes for a variable means something else.
func (b *book) isHidden(p *piece, name *ast.Ident) bool {
	v := b.meaning[name]
	if v == nil {
		return false
	}
	complaint := b.complaints[name.Pos()]
	misfits := strings.Contains(complaint, "is not a type") || strings.Contains(complaint, "cannot call")
	hasRival := b.declaredIn[v.declared] != nil || types.Universe.Lookup(v.declared) != nil
	return misfits && hasRival || b.declaredBetween(v.declared, v.by.number, p.number)
}

// uncover mends the first hidden name, and reports whether there was one.
func (b *book) uncover() bool {
	for p := range b.steps {
		for name := range p.idents {
			if !b.isHidden(p, name) {
				continue
			}
			if v := b.meaning[name]; name.Name == v.declared {
				b.respell(v)
			} else {
				name.Name = v.declared // respell had to guess
			}
			return true
		}
	}
	return false
}

func (b *book) respell(v *variable) {
	b.retired[v.declared] = true
	for p := range b.steps {
		isUsed := false
		for name := range p.idents {
			isUsed = isUsed || b.meaning[name] == v
			// The type checker passes over the arguments of what it cannot call.
			_, isDefined := b.info.Defs[name]
			isUnread := isUsed && name.Name == v.declared && b.info.Uses[name] == nil && !isDefined && !isMember(p, name)
			if isUnread || b.meaning[name] == v && !b.isHidden(p, name) {
				name.Name = fmt.Sprint(v.declared, "#", slices.Index(b.variables, v))
			}
		}
	}
}
