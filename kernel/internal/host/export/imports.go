package export

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"puzzlebook/kernel/internal/host/catalog"
)

// A packageName is a package under the name that a cell calls it by.
type packageName struct{ name, path string }

// use imports a package, and returns its name in the program.
func (f *file) use(imp packageName) string {
	if f.names.packages[imp] == "" {
		f.names.packages[imp] = f.names.claim(imp.name)
	}
	name := f.names.packages[imp]
	f.imports[packageName{name, imp.path}] = true
	return name
}

// pkg is use for code of our own making.
func (f *file) pkg(importPath string) string {
	return f.use(packageName{catalog.AssumedName(importPath), importPath})
}

// importBlock writes a file's imports: the standard library's, then the others.
func (f *file) importBlock() string {
	var preamble string
	var groups [2]string
	byPath := func(x, y packageName) int { return strings.Compare(x.path+" "+x.name, y.path+" "+y.name) }
	for _, imp := range slices.SortedFunc(maps.Keys(f.imports), byPath) {
		if imp.path == "C" {
			for _, written := range f.book.imports {
				if written.Path == "C" {
					preamble = written.Preamble + "import \"C\"\n\n"
				}
			}
			continue
		}
		first, _, _ := strings.Cut(imp.path, "/")
		group := 0
		if strings.Contains(first, ".") || first == libraryModule {
			group = 1
		}
		if imp.name == catalog.AssumedName(imp.path) && (group == 0 || imp.name == f.ownName(imp.path)) {
			imp.name = ""
		}
		groups[group] += fmt.Sprintf("%s %q\n", imp.name, imp.path)
	}
	switch lines := strings.TrimSpace(groups[0] + "\n" + groups[1]); {
	case lines == "":
		return preamble
	case strings.Contains(lines, "\n"):
		return preamble + "import (\n" + lines + "\n)\n"
	default:
		return preamble + "import " + lines + "\n"
	}
}

// ownName returns "" for a package that cannot be loaded. Checking the program then says why.
func (f *file) ownName(path string) string {
	if loaded, err := f.load([]string{path}); err == nil {
		if pkg, err := loaded.Import(path); err == nil {
			return pkg.Name()
		}
	}
	return ""
}
