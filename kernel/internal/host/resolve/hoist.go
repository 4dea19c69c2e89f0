package resolve

import (
	"errors"
	"go/token"
	"slices"

	"puzzlebook/internal/cell"
	"puzzlebook/kernel/internal/host/catalog"
	"puzzlebook/kernel/internal/host/state"
)

// errHoist says that the vars which open a cell of statements work only as declarations.
var errHoist = errors.New("the cell's first variables must be declared outside its statements")

// leadingVars returns the cell's statements up to the first that is not a var.
func leadingVars(code *cell.Code) []cell.Statement {
	first := slices.IndexFunc(code.Statements, func(s cell.Statement) bool { return !s.Var })
	return code.Statements[:max(first, 0)]
}

// needsHoisting reports whether the cell is written as a package is: an init function,
// or one of the first vars, uses a var that comes after it and that nothing else has declared.
func needsHoisting(code *cell.Code, next state.State, added []*state.Decl) bool {
	leading := leadingVars(code)
	if len(leading) > 0 && slices.ContainsFunc(added, (*state.Decl).IsInit) {
		return true
	}
	mentioned := map[string]bool{}
	var mention func(refs []cell.Ref)
	mention = func(refs []cell.Ref) {
		for _, ref := range refs {
			seen := mentioned[ref.Name]
			mentioned[ref.Name] = true
			if d := next.Decls[ref.Name]; !seen && d != nil {
				mention(d.Parts[0].Refs)
			}
		}
	}
	for _, s := range leading {
		for _, name := range s.Defines {
			v, exists := next.Vars[name.Name]
			isNew := next.Decls[name.Name] == nil && (!exists || v.Origin.Is(state.OriginOf(s.Fragment)))
			if isNew && mentioned[name.Name] {
				return true
			}
		}
		mention(slices.DeleteFunc(slices.Clone(s.Refs), func(ref cell.Ref) bool {
			return ref.MaybeField || token.IsExported(ref.Selector) && catalog.Lookup(ref.Name) != nil
		}))
	}
	return false
}

// hoist makes declarations of the vars that open a cell. They still run once, before its other statements.
func hoist(code *cell.Code) *cell.Code {
	hoisted := *code
	hoisted.Statements = code.Statements[len(leadingVars(code)):]
	hoisted.Decls = slices.Clone(code.Decls)
	for i, d := range code.Decls {
		if d.InPlace && d.Parts[0].Start < hoisted.Statements[0].Start {
			hoisted.Decls[i] = new(*d)
			hoisted.Decls[i].InPlace = false
		}
	}
	return &hoisted
}
