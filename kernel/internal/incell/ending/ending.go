// Package ending points out what a cell leaves unfinished, and reports how it has changed its process.
// Nearly every cell links it, so it imports little.
package ending

import (
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"puzzlebook/internal/base/manifest"
	"puzzlebook/internal/base/number"
)

// Notes go to the standard error that the cell started with. The kernel turns places in them into cells and lines.
var stderr = os.Stderr

func note(text string) { _, _ = stderr.WriteString(text + "\n") }

var dropped sync.Map // of places

// Drop1 takes the result of a statement that ignores an error, and tells of one that is not nil.
func Drop1(err error) {
	if err != nil {
		tellDropped(err)
	}
}

// Drop2 is Drop1 for two results.
func Drop2[T any](_ T, err error) {
	if err != nil {
		tellDropped(err)
	}
}

// DropMore is Drop1 for any more results.
func DropMore(results ...any) {
	if err, ok := results[len(results)-1].(error); ok {
		tellDropped(err)
	}
}

// tellDropped tells only of a line's first error, as the line may be in a loop.
func tellDropped(err error) {
	_, file, line, _ := runtime.Caller(2)
	place := file[strings.LastIndexByte(file, '/')+1:] + ":" + strconv.Itoa(line)
	if _, told := dropped.LoadOrStore(place, true); !told {
		note(place + " drops an error: " + errorText(err))
	}
}

func errorText(err error) (text string) {
	defer func() {
		if recover() != nil {
			text = "its Error method panics"
		}
	}()
	return err.Error()
}

// Goroutines tells of those that the cell has started and that still run.
// It gives them a moment, since a goroutine ends a little after it has said that it is done.
func Goroutines() {
	places, busy := running()
	for pause := 100 * time.Microsecond; len(places) > 0 && (pause < 5*time.Millisecond || busy && pause < time.Second/8); pause *= 2 {
		time.Sleep(pause)
		places, busy = running()
	}
	if count := len(places); count > 0 {
		slices.Sort(places)
		note("The cell has ended with " + number.Of(count, "goroutine") + " still running (" + strings.Join(slices.Compact(places), "; ") +
			"). Goroutines end with their cell: wait for them in it.")
	}
}

// Alone reports whether no goroutine of the cell's is running but the caller.
func Alone() bool {
	places, _ := running()
	return len(places) == 0
}

// running returns, for each other goroutine that is in a cell's code or was started there, the outermost such place.
func running() (places []string, busy bool) {
	if runtime.NumGoroutine() == 1 {
		return nil, false
	}
	buffer := make([]byte, min(runtime.NumGoroutine()<<12+1<<16, 1<<26))
	stacks := strings.Split(string(buffer[:runtime.Stack(buffer, true)]), "\n\n")
	for _, stack := range stacks[1:] {
		at := strings.LastIndex(stack, "cell_")
		if at < 0 || !strings.HasPrefix(stack[min(at+len("cell_01234567"), len(stack)):], ".go:") {
			continue
		}
		header, _, _ := strings.Cut(stack, "\n")
		places = append(places, strings.Fields(stack[at:])[0])
		busy = busy || strings.Contains(header, "[runn") || strings.Contains(header, "[syscall")
	}
	return places, busy
}

var (
	valuesDir   = os.Getenv(manifest.EnvDir)
	startEnv    = os.Environ()
	startDir, _ = os.Getwd()
)

// Surroundings leaves the kernel any changes to the working folder and the environment.
func Surroundings() {
	var changes manifest.Surroundings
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
