// Package hooks points out what a cell leaves unfinished, and reports how it has changed its process.
// Nearly every cell links it, so it imports little.
package hooks

import (
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"puzzlebook/internal/protocol/manifest"
)

// Notes go to the standard error that the cell started with. The kernel turns places in them into cells and lines.
var stderr = os.Stderr

func note(text string) { _, _ = stderr.WriteString(text + "\n") }

var dropped sync.Map // of places

// CheckError1 takes the result of a statement that ignores an error, and tells of one that is not nil.
func CheckError1(err error) {
	if err != nil {
		tellDropped(err)
	}
}

// CheckError2 is CheckError1 for two results.
func CheckError2[T any](_ T, err error) {
	if err != nil {
		tellDropped(err)
	}
}

// CheckErrorN is CheckError1 for any more results.
func CheckErrorN(results ...any) {
	if err, ok := results[len(results)-1].(error); ok {
		tellDropped(err)
	}
}

// tellDropped tells only of a line's first error, as the line may be in a loop.
func tellDropped(err error) {
	place := callersPlace(2)
	if _, told := dropped.LoadOrStore(place, true); !told {
		note(place + " drops an error: " + errorText(err))
	}
}

func callersPlace(skip int) string {
	_, file, line, _ := runtime.Caller(skip + 1)
	return file[strings.LastIndexByte(file, '/')+1:] + ":" + strconv.Itoa(line)
}

func errorText(err error) (text string) {
	defer func() {
		if recover() != nil {
			text = "its Error method panics"
		}
	}()
	return err.Error()
}

var (
	valuesDir   = os.Getenv(manifest.EnvDir)
	startEnv    = os.Environ()
	startDir, _ = os.Getwd()
)

// SaveEnvironment leaves the kernel any changes to the working folder and the environment.
func SaveEnvironment() {
	var changes manifest.Environment
	if dir, err := os.Getwd(); err == nil && dir != startDir {
		changes.Dir = dir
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
