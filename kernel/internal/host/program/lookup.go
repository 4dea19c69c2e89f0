package program

import (
	"context"
	"go/token"
)

// Imported is an import line.
type Imported struct{ Alias, Path string }

// FindPackage returns the path of the package that a name before a dot means, or "": for code that is
// not a cell's program, such as an export. imports come latest first, and ownName reads a package's clause.
func FindPackage(ctx context.Context, name string, members map[string]bool, imports []Imported, ownName func(path string) string) string {
	for _, imp := range imports {
		if imp.Alias == name || imp.Alias == "" && assumedName(imp.Path) == name {
			return imp.Path
		}
	}
	known := knownPackages()[name]
	if len(known) == 1 {
		return known[0]
	}
	for _, imp := range imports {
		if len(known) == 0 && imp.Alias == "" && imp.Path != "C" && ownName(imp.Path) == name {
			return imp.Path
		}
	}
	for member := range members {
		if !token.IsExported(member) {
			return ""
		}
	}
	return guess(ctx, name, members)
}
