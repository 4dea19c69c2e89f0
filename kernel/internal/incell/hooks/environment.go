package hooks

import (
	"os"
	"slices"
	"strings"
	"syscall"

	"puzzlebook/internal/protocol/manifest"
)

var (
	valuesDir   = os.Getenv(manifest.EnvDir)
	startEnv    = os.Environ()
	startDir, _ = syscall.Getwd() // os.Getwd would link os.FileInfo
)

// SaveEnvironment leaves the kernel any changes to the working folder and the environment.
func SaveEnvironment() {
	var changes manifest.Environment
	if dir, err := syscall.Getwd(); dir != startDir {
		changes.Dir = dir
		if err != nil {
			changes.Dir = manifest.RemovedDir
		}
	}
	changes.Set = slices.DeleteFunc(os.Environ(), func(entry string) bool { return slices.Contains(startEnv, entry) })
	for _, entry := range startEnv {
		name, _, _ := strings.Cut(entry, "=")
		if _, set := os.LookupEnv(name); !set {
			changes.Unset = append(changes.Unset, name)
		}
	}
	if changes.Dir == "" && len(changes.Set)+len(changes.Unset) == 0 {
		return
	}
	if err := changes.Write(valuesDir); err != nil {
		note("The working folder and the environment are not kept: " + err.Error())
	}
}
