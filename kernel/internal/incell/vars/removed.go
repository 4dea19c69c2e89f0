package vars

// One program would still have the files that an earlier cell's defer has removed. The kernel passes
// the paths that libraries are given through these functions, which refuse a call that would miss one.

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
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

// Holding passes on a library's value, such as an exec.Cmd or the result of os.DirFS, or a list of paths.
func Holding[T any](value T) T {
	checkHeld(reflect.ValueOf(value), true, manifest.PathDepth)
	return value
}

// checkHeld takes a string for a path if its field or its type is called one.
func checkHeld(v reflect.Value, isPath bool, depth int) {
	switch v.Kind() {
	case reflect.String:
		if name := v.Type().String(); name == "os.dirFS" || name == "http.Dir" {
			Walking(v.String())
		} else if isPath {
			Reading(v.String())
		}
	case reflect.Slice:
		for i := 0; isPath && v.Type().Elem().Kind() == reflect.String && i < v.Len(); i++ {
			Reading(v.Index(i).String())
		}
	case reflect.Pointer, reflect.Interface:
		if depth > 0 {
			checkHeld(v.Elem(), false, depth-1)
		}
	case reflect.Struct:
		for field, part := range v.Fields() {
			// A goroutine may be writing to any other interface, in two steps.
			if isPath := manifest.NamesPath(field.Name); isPath || part.Kind() != reflect.Interface {
				checkHeld(part, isPath, depth)
			}
		}
	}
}

// contentsOf lists a path and all within it, since a folder that is made again still lacks that.
// Past a limit, one name stands for the rest.
func contentsOf(path string) (contents []string) {
	root, err := filepath.Abs(path)
	if path == "" || err != nil {
		return nil
	}
	_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error { // nothing is removed that cannot be listed
		if len(contents) == 1000 {
			contents = append(contents, root+theRest)
			return fs.SkipAll
		}
		if err == nil {
			contents = append(contents, path)
		}
		return nil
	})
	return contents
}

const theRest = "/…"

func checkPath(path string, needs func(given, removed string) bool) string {
	given, _ := filepath.Abs(path) // empty without a working folder
	entries, _ := before()         // without it, nothing is known to be removed
	first := ""
	for name := range entries {
		removed, ok := strings.CutPrefix(name, manifest.RemovedPrefix)
		if ok && path != "" && (first == "" || removed < first) && needs(given, strings.TrimSuffix(removed, theRest)) && isGone(removed) {
			first = removed
		}
	}
	if first != "" {
		persist.Refuse(first + " is gone: " + entries[manifest.RemovedPrefix+first].Lost +
			". A defer runs when its cell ends: remove it in the last cell that needs it, or go on without it after %rm os.Remove")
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
