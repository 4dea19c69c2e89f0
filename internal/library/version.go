package library

import (
	"go/version"
	"runtime/debug"
	"strings"
)

// Version returns the version that Go stamped on this binary, or "(devel)".
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// Language returns the language of a toolchain: go1.27 for "go1.27.3", "go1.27rc1" or "go1.27.3 X:jsonv2".
func Language(goVersion string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(goVersion), "devel "), " ")
	return version.Lang(name)
}
