package export

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"puzzlebook/kernel/internal/host/build"
)

const (
	libraryModule = "puzzlebook"
	// libraryFolder holds the packages of the library that the program uses: no proxy has them.
	libraryFolder = "third_party/puzzlebook"
)

var notInModulePath = regexp.MustCompile(`[^a-z0-9]+`)

// addModuleFiles adds go.mod, go.sum and the library's source, as far as the imports need them.
// The builder's module is in dir, and has loaded the packages.
func addModuleFiles(files map[string][]byte, notebook, dir string, imports []string, packages []build.Package) error {
	versions, direct := map[string]string{}, map[string]bool{}
	for _, p := range packages {
		if p.Module == nil {
			continue
		}
		versions[p.Module.Path] = p.Module.Version
		direct[p.Module.Path] = direct[p.Module.Path] || slices.Contains(imports, p.ImportPath)
		if p.Module.Path == libraryModule {
			if err := copyPackage(files, p); err != nil {
				return err
			}
		}
	}
	cells, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return err
	}
	parsed, err := modfile.Parse("go.mod", cells, nil)
	if err != nil {
		return err
	}
	// A bare name could be a standard package's.
	name := notInModulePath.ReplaceAllString(strings.ToLower(strings.TrimSuffix(notebook, ".ipynb")), "-")
	files["go.mod"] = goMod(path.Join("notebook", strings.Trim(name, "-")), parsed.Go.Version, versions, direct)
	if _, used := versions[libraryModule]; used {
		files["go.mod"] = append(files["go.mod"], "\nreplace "+libraryModule+" => ./"+libraryFolder+"\n"...)
		delete(versions, libraryModule)
		files[libraryFolder+"/go.mod"] = goMod(libraryModule, parsed.Go.Version, versions, direct)
	}
	if len(versions) > 0 {
		files["go.sum"], err = os.ReadFile(filepath.Join(dir, "go.sum"))
	}
	return err
}

func goMod(module, goVersion string, versions map[string]string, direct map[string]bool) []byte {
	text := "module " + module + "\n\ngo " + goVersion + "\n"
	if len(versions) == 0 {
		return []byte(text)
	}
	text += "\nrequire (\n"
	for _, required := range slices.Sorted(maps.Keys(versions)) {
		text += "\t" + required + " " + versions[required]
		if !direct[required] {
			text += " // indirect"
		}
		text += "\n"
	}
	return []byte(text + ")\n")
}

// copyPackage copies a package of the library for every system, with the licence and without its tests.
func copyPackage(files map[string][]byte, p build.Package) error {
	entries, err := os.ReadDir(p.Dir)
	if err != nil {
		return err
	}
	names := slices.Clone(p.EmbedFiles)
	for _, entry := range entries {
		if name := entry.Name(); slices.Contains([]string{".go", ".s", ".h"}, path.Ext(name)) && !strings.HasSuffix(name, "_test.go") {
			names = append(names, name)
		}
	}
	for _, name := range names {
		target := path.Join(libraryFolder, strings.TrimPrefix(p.ImportPath, libraryModule), name)
		if files[target], err = os.ReadFile(filepath.Join(p.Dir, name)); err != nil {
			return err
		}
	}
	files[libraryFolder+"/LICENSE"], err = os.ReadFile(filepath.Join(p.Module.Dir, "LICENSE"))
	return err
}
