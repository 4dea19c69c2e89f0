// Package manifest is what the kernel and a cell's program tell each other of kept values,
// through files in one folder. The files last for one cell.
//
// A file is lines of quoted words. Gob or JSON would add to the time that every cell takes to link.
package manifest

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// EnvDir names the folder, which also holds the values themselves.
const EnvDir = "PUZZLEBOOK_KEPT"

// The two manifests in that folder.
const (
	Before = "before" // written by the kernel: every value
	After  = "after"  // written by a cell that ran to its end: the values that it used or defined
)

// The names of functions that are not simply named, and the folder that line directives give to literals that can be asked.
const (
	LiteralPrefix = "literal " // then its place in a cell, a hash, and any type arguments, parted by line breaks
	MethodPrefix  = "method "  // then the receiver's type, a dot and the method's name
	LiteralFolder = "literal"
)

// FunctionWords names a function for the user.
func FunctionWords(name string) string {
	if place, ok := strings.CutPrefix(name, LiteralPrefix); ok {
		place, _, _ = strings.Cut(place, "\n")
		return "the function literal of " + place
	}
	return strings.ReplaceAll(strings.TrimPrefix(name, MethodPrefix), "main.", "")
}

// Closes reports whether a method, by its name, ends its receiver.
func Closes(method string) bool { return strings.HasPrefix(method, "Close") || method == "Shutdown" }

// NamesPath reports whether a field of a library's struct, by its name, holds paths of files.
func NamesPath(field string) bool {
	endsIn := func(word string) bool { return strings.HasSuffix(strings.ToLower(field), word) }
	return slices.ContainsFunc([]string{"path", "paths", "file", "files", "filename", "dir", "dirs", "root", "args", "fsys"}, endsIn)
}

// PathDepth is the number of pointers through which such a field is looked for.
const PathDepth = 3

// A change to a package's state is kept under a name that no variable can have: the prefix, the path and name
// of a setter or a variable, and perhaps a space and what tells it from others of that name.
const (
	SettingPrefix = "="
	RemovedPrefix = SettingPrefix + "os.Remove " // then the absolute path that a defer has removed
)

// Setting returns the setter or variable in the name of a setting, as in "net/http.Handle".
func Setting(name string) (subject string, ok bool) {
	name, ok = strings.CutPrefix(name, SettingPrefix)
	subject, _, _ = strings.Cut(name, " ")
	return strings.TrimSuffix(subject, "()"), ok
}

// A Manifest says, by name, where values are.
type Manifest map[string]Entry

// An Entry is one value: either in a file, which it may share with others, or lost.
type Entry struct {
	File    string
	Lost    string // why, as words to follow "it was not kept:"
	Summary string // the value in a few words

	AfterFailure bool // a cell that may have used it has failed since it was saved

	// As in persist.Group.
	DynamicTypes, Types, Shared, Functions []string

	// What the cell that wrote After did.
	Definition int  // which of its definitions made the variable, counted from 1, or 0 for none
	Used       bool // it used the variable, and not only another in the same file
	Intact     bool // it is as its var made it, and shares no memory with what is saved
	Discarded  bool // it changed a variable that it does not save; nothing else is set
}

// Write puts the manifest in a folder.
func (m Manifest) Write(dir, name string) error {
	var lines [][]string
	for variable, e := range m {
		head := []string{
			variable, e.File, e.Lost, e.Summary,
			strconv.Itoa(e.Definition), strconv.FormatBool(e.Used), strconv.FormatBool(e.Discarded),
			strconv.FormatBool(e.Intact), strconv.FormatBool(e.AfterFailure),
		}
		lines = append(lines, head, e.DynamicTypes, e.Types, e.Shared, e.Functions)
	}
	return writeLines(filepath.Join(dir, name), lines)
}

// Read reads what Write wrote.
func Read(dir, name string) (Manifest, error) {
	lines, err := readLines(filepath.Join(dir, name))
	if err != nil {
		return nil, err
	}
	m := Manifest{}
	for ; len(lines) > 0; lines = lines[5:] {
		if len(lines) < 5 || len(lines[0]) != 9 {
			return nil, strconv.ErrSyntax
		}
		head := lines[0]
		definition, _ := strconv.Atoi(head[4]) // 0 is none
		m[head[0]] = Entry{
			File: head[1], Lost: head[2], Summary: head[3],
			Definition: definition, Used: head[5] == "true", Discarded: head[6] == "true",
			Intact: head[7] == "true", AfterFailure: head[8] == "true",
			DynamicTypes: lines[1], Types: lines[2], Shared: lines[3], Functions: lines[4],
		}
	}
	return m, nil
}

func writeLines(path string, lines [][]string) error {
	var text []byte
	for _, words := range lines {
		for _, word := range words {
			text = strconv.AppendQuote(text, word)
		}
		text = append(text, '\n')
	}
	// Every cell links this, and in a browser os.WriteFile would bring os.FileInfo and time.Time with it.
	fd, err := 0, error(syscall.EINTR)
	for errors.Is(err, syscall.EINTR) {
		fd, err = syscall.Open(path, syscall.O_WRONLY|syscall.O_CREAT|syscall.O_TRUNC|syscall.O_CLOEXEC, 0o600)
	}
	if err != nil {
		return &os.PathError{Op: "open", Path: path, Err: err}
	}
	file := os.NewFile(uintptr(fd), path)
	_, err = file.Write(text)
	return cmp.Or(err, file.Close())
}

func readLines(path string) (lines [][]string, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(text)) {
		var words []string
		for line != "\n" {
			quoted, err := strconv.QuotedPrefix(line)
			if err != nil {
				return nil, err
			}
			word, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
			words = append(words, word)
			line = line[len(quoted):]
		}
		lines = append(lines, words)
	}
	return lines, nil
}
