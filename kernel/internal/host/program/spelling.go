package program

import (
	"go/token"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// A type is spelled as in Go, but with whole paths: map[string]*puzzlebook/puzzles/pousse.Game.
// Both go/types in the kernel and package keep in a cell can write that.

const mainPath = "main"

// qualifiedPattern also matches a field's tag, so as to pass over it.
var qualifiedPattern = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\w[\w./~%+-]*\.[\pL_][\pL\pN_]*`)

type qualified struct{ path, name string }

func respell(spelling string, write func(qualified) string) string {
	return qualifiedPattern.ReplaceAllStringFunc(spelling, func(match string) string {
		if match[0] == '"' {
			return match
		}
		dot := strings.LastIndexByte(match, '.')
		path, _ := url.PathUnescape(match[:dot]) // the linker escapes dots in type arguments
		return write(qualified{path, match[dot+1:]})
	})
}

func qualifiedNames(spellings ...string) (names []qualified) {
	respell(strings.Join(spellings, " "), func(q qualified) string {
		names = append(names, q)
		return ""
	})
	return names
}

// shortSpelling writes a type as a user would.
func shortSpelling(spelling string) string {
	return respell(spelling, func(q qualified) string {
		if q.path == mainPath {
			return q.name
		}
		return assumedName(q.path) + "." + q.name
	})
}

// visible reports whether a cell may write the name.
func (q qualified) visible() bool {
	return q.path == mainPath || token.IsExported(q.name) && importable(q.path)
}

func importable(path string) bool {
	elements := strings.Split(path, "/")
	return !slices.Contains(elements, "internal") && !slices.Contains(elements, "vendor")
}
