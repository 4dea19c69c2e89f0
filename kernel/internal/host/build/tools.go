package build

// This file has what go build tells the compiler and the linker, for a Builder that calls them itself.

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
)

// CompileFlags compile a program of one package. config is the path of its import configuration.
func CompileFlags(language, config, object string) []string {
	return []string{
		"-o", object, "-p", "main", "-lang", language, "-complete", "-dwarf=false", "-nolocalimports", "-importcfg", config, "-pack",
	}
}

// LinkFlags link it. macOS takes a program's UUID from its build ID, and refuses to run one that has none.
func LinkFlags(id, config, program string) []string {
	return []string{"-o", program, "-importcfg", config, "-buildid", id, "-s", "-w"}
}

// ModInfo is the line of the linker's configuration from which debug.ReadBuildInfo tells a library of the modules.
// The compiler would not take it.
func ModInfo(packages []Package) string {
	info := debug.BuildInfo{Path: ModulePath, Main: debug.Module{Path: ModulePath, Version: "(devel)"}}
	for _, p := range packages {
		if p.Module != nil && !slices.ContainsFunc(info.Deps, func(m *debug.Module) bool { return m.Path == p.Module.Path }) {
			info.Deps = append(info.Deps, &debug.Module{Path: p.Module.Path, Version: p.Module.Version})
		}
	}
	margin := strings.Repeat(" ", 16) // which the runtime drops
	return fmt.Sprintf("modinfo %q\n", margin+info.String()+margin)
}
