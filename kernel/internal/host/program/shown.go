package program

import (
	"go/types"
	"strings"
)

const (
	plainPackage  = "puzzlebook/kernel/internal/incell/result/plain"
	timeitPackage = "puzzlebook/kernel/internal/incell/timeit"
	// TimeitName is how a %timeit line names the package that runs it.
	TimeitName = packagePrefix + "timeit"
)

// showPackage returns the package whose Show takes a last expression of a type.
// Most values can only be text, and their cells need not link the pictures of all three puzzles.
func showPackage(t types.Type) string {
	if t != nil && onlyText(t, map[types.Type]bool{}) {
		return plainPackage
	}
	return resultPackage
}

// onlyText is true if neither a value nor what it lists or points to has a method or a type of ours.
// A picture inside a struct or a map is shown as text anyway.
func onlyText(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return true
	}
	seen[t] = true
	if named, ok := types.Unalias(t).(*types.Named); ok {
		if pkg := named.Obj().Pkg(); pkg == nil || strings.HasPrefix(pkg.Path(), "puzzlebook/") {
			return false
		}
	}
	if types.NewMethodSet(types.NewPointer(t)).Len() > 0 {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() != types.UntypedNil
	case *types.Struct, *types.Map:
		return true
	case interface{ Elem() types.Type }:
		return onlyText(t.Elem(), seen)
	}
	return false
}
