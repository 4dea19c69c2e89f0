package library

import (
	"go/version"
	"runtime/debug"
	"strings"
)

// inherited is set by VersionFlag, as Go stamps no version on a build outside a checkout.
var inherited string

// VersionFlag is the linker's flag that gives a program the Version of this one.
func VersionFlag() string { return "-X=puzzlebook/internal/library.inherited=" + Version() }

// Version returns the version that Go stamped on this binary, or "(devel)".
func Version() string {
	if inherited != "" {
		return inherited
	}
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
