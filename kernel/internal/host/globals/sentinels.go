package globals

import (
	"go/types"
	"strings"
)

// A Sentinel is a package-level variable that holds an error, and that no cell can name.
// Its package may still compare an error with it, so a kept one must stay itself.
type Sentinel struct {
	Path, Name  string
	InInterface bool // or else it is a pointer
}

var errorInterface = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)

// Sentinels returns those of a module's package, and of the internal packages that it uses.
func (r *Reader) Sentinels(path string) (found []Sentinel) {
	seen := map[string]bool{}
	for queue := []string{path}; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] || r.isListed(queue[0]) {
			continue
		}
		seen[queue[0]] = true
		pkg := r.readPackage(queue[0])
		for _, name := range pkg.Scope().Names() {
			v, ok := pkg.Scope().Lookup(name).(*types.Var)
			if !ok || v.Exported() && pkg.Path() == path || !types.Implements(v.Type(), errorInterface) {
				continue
			}
			if _, isPointer := v.Type().Underlying().(*types.Pointer); isPointer || types.IsInterface(v.Type()) {
				found = append(found, Sentinel{pkg.Path(), name, !isPointer})
			}
		}
		for _, imported := range pkg.Imports() {
			if strings.Contains(imported.Path()+"/", "/internal/") {
				queue = append(queue, imported.Path())
			}
		}
	}
	return found
}

// Symbol returns the linker's name for a package-level variable.
func Symbol(path, name string) string {
	last := strings.LastIndexByte(path, '/') + 1
	return path[:last] + strings.ReplaceAll(path[last:], ".", "%2e") + "." + name
}
