package vars

// One program would still have the files that an earlier cell's defer has removed. The kernel passes
// the paths that libraries are given through these functions, which refuse a call that would miss one.

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"puzzlebook/internal/protocol/manifest"
	"puzzlebook/kernel/internal/incell/persist"
)

// Reading passes on a path that is to be read or looked at.
func Reading(path string) string {
	return checkPath(path, isWithin)
}

// Writing passes on a path that is to be made anew or removed, for which only its folder matters.
func Writing(path string) string {
	return checkPath(path, func(given, removed string) bool { return isWithin(filepath.Dir(given), removed) })
}

// Listing passes on a folder that is to be listed.
func Listing(path string) string {
	return checkPath(path, func(given, removed string) bool { return isWithin(given, removed) || given == filepath.Dir(removed) })
}

// Walking passes on a folder that is to be listed to any depth.
func Walking(path string) string {
	return checkPath(path, func(given, removed string) bool { return isWithin(given, removed) || isWithin(removed, given) })
}

// Matching passes on a pattern of paths.
func Matching(pattern string) string {
	return checkPath(pattern, func(given, removed string) bool {
		for strings.Count(given, "/") > strings.Count(removed, "/") {
			given = filepath.Dir(given)
		}
		matches, _ := filepath.Match(given, removed) // the call itself reports a bad pattern
		return matches
	})
}

func checkPath(path string, needs func(given, removed string) bool) string {
	given, _ := filepath.Abs(path) // empty without a working folder
	entries, _ := before()         // without it, nothing is known to be removed
	for name, entry := range entries {
		if removed, ok := strings.CutPrefix(name, manifest.RemovedPrefix); ok && path != "" && needs(given, removed) && isGone(removed) {
			persist.Refuse(removed + " is gone: " + entry.Lost +
				". A defer runs when its cell ends: remove it in the last cell that needs it, or go on without it after %rm os.Remove")
		}
	}
	return path
}

func isWithin(path, folder string) bool {
	return strings.HasPrefix(path+"/", strings.TrimSuffix(folder, "/")+"/")
}

func isGone(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
