// Package generated spells the names that the kernel makes up, for the code that writes them and the code that meets them in a stack.
// Cells link it, so it imports only strings.
package generated

import "strings"

const (
	// Prefix starts every identifier of the kernel's, so that no name of a user's can hide one.
	Prefix = "_pb"
	// ImportPrefix starts the name under which generated code imports a package.
	ImportPrefix = Prefix + "_"
	// Body is the function that holds a cell's statements and the lines after %%, or is the cell's own main.
	Body = Prefix + "Cell"
	// OwnPrefix starts the name of a declaration that would hide one of Go's own from a lesson.
	OwnPrefix = Prefix + "Own_"
	// LessonDirective starts a comment that lists a lesson's declarations. A final * stands for any ending.
	// In them, a name such as max is Go's, whatever the notebook declares.
	LessonDirective = "//puzzlebook:lesson "
	// KeptUse matches a use of a variable from another cell, and captures the user's name for it.
	KeptUse = `\(\*` + Prefix + `[A-Za-z]+_([\pL\pN_]+)\.Get\(\)\)`

	// FilePrefix starts the name that line directives give to a cell.
	FilePrefix = "cell_"
	// FilePattern matches that name.
	FilePattern = FilePrefix + `[0-9a-f]{8}\.go`
)

// IsName reports whether an identifier is the kernel's.
func IsName(name string) bool { return strings.HasPrefix(name, Prefix) }

// InFunction reports whether a function, by its name in a stack, is or lies in one of the kernel's.
func InFunction(function string) bool { return strings.Contains("."+function, "."+Prefix) }

// File returns the name of a cell, given eight hexadecimal digits of the hash of its text.
func File(hash string) string { return FilePrefix + hash + ".go" }

// Hash returns the digits in the name of a cell, at the end of a path. It returns "" for any other file.
func Hash(path string) string {
	name, isCell := strings.CutPrefix(path[strings.LastIndexByte(path, '/')+1:], FilePrefix)
	hash, isGo := strings.CutSuffix(name, ".go")
	if !isCell || !isGo || len(hash) != 8 || strings.Trim(hash, "0123456789abcdef") != "" {
		return ""
	}
	return hash
}

// IsFile reports whether a path names a cell.
func IsFile(path string) bool { return Hash(path) != "" }
