package rewrite

// This file gives a program the address of a library's variable, though no cell can name it or its type.
// It declares the variable again under the linker's name for it, with a twin of its type: one that has the same layout.

import (
	"crypto/sha256"
	"fmt"
	"go/types"
	"strings"

	"puzzlebook/internal/protocol/generated"
	"puzzlebook/kernel/internal/host/globals"
	"puzzlebook/kernel/internal/host/typename"
)

// addresses passes over a variable whose type comes from C.
func (f file) addresses(k *known, variables []*types.Var) (entries []string) {
	t, seen := twins{file: f, names: map[string]string{}}, map[string]bool{}
	for _, v := range variables {
		name, path := globals.NameOf(v), v.Pkg().Path()
		if seen[name] {
			continue
		}
		seen[name] = true
		if (typename.Name{Path: path, Name: v.Name()}).Visible() {
			entries = append(entries, fmt.Sprintf("%q: &%s", name, f.mention(v)))
		} else if !comesFromC(v.Type(), map[types.Type]bool{}) {
			last := strings.LastIndexByte(path, '/') + 1
			symbol := path[:last] + strings.ReplaceAll(path[last:], ".", "%2e") + "." + v.Name()
			local, typ := fmt.Sprint(generated.Prefix, "Linked", len(entries)), t.spell(v.Type())
			fmt.Fprintf(&t.declarations, "//go:linkname %s %s\nvar %[1]s %[3]s\n", local, symbol, typ)
			entries, k.linked = append(entries, fmt.Sprintf("%q: &%s", name, local)), append(k.linked, "unsafe")
		}
	}
	k.head += t.declarations.String()
	return entries
}

// comesFromC reports whether the checker has failed to make out any of the memory that a type reaches.
func comesFromC(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] || typename.Nameable(t) {
		return !typename.Valid(t)
	}
	seen[t] = true
	switch t := t.Underlying().(type) {
	case *types.Map:
		return comesFromC(t.Key(), seen) || comesFromC(t.Elem(), seen)
	case interface{ Elem() types.Type }:
		return comesFromC(t.Elem(), seen)
	case *types.Struct:
		for field := range t.Fields() {
			if comesFromC(field.Type(), seen) {
				return true
			}
		}
	}
	return !typename.Valid(t.Underlying())
}

type twins struct {
	file
	names        map[string]string // by the spelling of a named type
	declarations strings.Builder
}

// spell returns a type itself where a cell can write it. A twin has the same name in each program, as values are saved with it.
func (t *twins) spell(typ types.Type) string {
	if typ = types.Unalias(typ); typename.Nameable(typ) {
		return t.qualify(typename.Of(typ))
	}
	switch typ := typ.(type) {
	case *types.Pointer:
		return "*" + t.spell(typ.Elem())
	case *types.Slice:
		return "[]" + t.spell(typ.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", typ.Len(), t.spell(typ.Elem()))
	case *types.Map:
		return "map[" + t.spell(typ.Key()) + "]" + t.spell(typ.Elem())
	case *types.Chan:
		return "chan " + t.spell(typ.Elem())
	case *types.Signature:
		return "func()"
	case *types.Struct:
		var fields []string
		for field := range typ.Fields() {
			fields = append(fields, field.Name()+" "+t.spell(field.Type()))
		}
		return "struct{" + strings.Join(fields, "; ") + "}"
	}
	if methods, ok := typ.Underlying().(*types.Interface); ok && !methods.Empty() {
		return t.aliases.Name(persistPackage) + ".Hidden"
	}
	key := typename.Of(typ)
	if strings.HasPrefix(key, "sync/atomic.Pointer[") { // which holds an unsafe pointer
		return t.aliases.Name("sync/atomic") + ".Pointer[" + t.spell(typ.(*types.Named).TypeArgs().At(0)) + "]"
	}
	if t.names[key] == "" {
		t.names[key] = fmt.Sprintf("%sTwin%.8x", generated.Prefix, sha256.Sum256([]byte(key)))
		underlying := t.spell(typ.Underlying())
		fmt.Fprintf(&t.declarations, "type %s %s\n", t.names[key], underlying)
	}
	return t.names[key]
}
