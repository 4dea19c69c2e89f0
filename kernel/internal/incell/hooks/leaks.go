package hooks

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"puzzlebook/internal/number"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/internal/protocol/manifest"
)

// ReportLeaks tells of the goroutines, timers and processes that end with the cell. It returns where the first two come from.
func ReportLeaks() (places []string) {
	places = append(tellGoroutines(), tellTimers()...)
	if hasRunningChild() {
		note("The cell has ended while a process that it started still runs. Processes end with their cell: wait for them in it.")
	}
	return places
}

// tellGoroutines gives them a moment, since a goroutine ends a little after it has said that it is done.
func tellGoroutines() []string {
	const longestPause, longestIfBusy = 5 * time.Millisecond, time.Second / 8
	places, busy := otherGoroutines()
	for pause := 100 * time.Microsecond; len(places) > 0 && pause < longestIfBusy; pause *= 2 {
		if pause >= longestPause && !busy {
			break
		}
		time.Sleep(pause)
		places, busy = otherGoroutines()
	}
	if count := len(places); count > 0 {
		note("The cell has ended with " + number.Of(count, "goroutine") + " still running (" + list(places) +
			"). Goroutines end with their cell: wait for them in it.")
	}
	return places
}

func list(places []string) string {
	places = slices.Clone(places)
	slices.Sort(places)
	return strings.Join(slices.Compact(places), "; ")
}

// Alone reports whether no goroutine of the cell's is running but the caller.
func Alone() bool {
	places, _ := otherGoroutines()
	return len(places) == 0
}

// otherGoroutines returns where each other goroutine of the cell's comes from, and whether any is not blocked.
func otherGoroutines() (places []string, busy bool) {
	if runtime.NumGoroutine() == 1 {
		return nil, false
	}
	buffer := make([]byte, min(runtime.NumGoroutine()<<12+1<<16, 1<<26))
	return readStacks(string(buffer[:runtime.Stack(buffer, true)]))
}

// readStacks takes what runtime.Stack writes, whose form Go does not promise. The caller's own stack
// comes first, and is checked. If that is not as expected, the cell does not count as alone.
func readStacks(dump string) (places []string, busy bool) {
	stacks := strings.Split(dump, "\n\n")
	if !isBusy(stacks[0]) || !strings.Contains(stacks[0], "/leaks.go:") {
		return []string{"or perhaps none: this Puzzlebook cannot read the stacks of " + runtime.Version() + ", so update it"}, false
	}
	for _, stack := range stacks[1:] {
		if place := originOf(stack); place != "" {
			places, busy = append(places, place), busy || isBusy(stack)
		}
	}
	return places, busy
}

func isBusy(stack string) bool {
	header, _, _ := strings.Cut(stack, "\n")
	return strings.Contains(header, "[runn") || strings.Contains(header, "[syscall")
}

// housekeepers start goroutines that no later cell would miss, such as those of an idle connection.
var housekeepers = []string{
	"puzzlebook/", "github.com/janpfeifer/gonb/",
	"context.", "database/sql.", "net.", "net/http.", "net/http/internal/", "os/signal.", "runtime", "testing.",
}

// originOf returns a goroutine's outermost place in a cell, or else the library's function that started it.
func originOf(stack string) string {
	if at := strings.LastIndex(stack, generated.FilePrefix); at >= 0 {
		if file, _, _ := strings.Cut(stack[at:], ":"); generated.IsFile(file) {
			return strings.Fields(stack[at:])[0]
		}
	}
	_, creator, _ := strings.Cut(stack, "\ncreated by ")
	creator, _, _ = strings.Cut(creator, "\n")
	creator, _, _ = strings.Cut(creator, " in goroutine ")
	isHousekeeper := slices.ContainsFunc(housekeepers, func(prefix string) bool { return strings.HasPrefix(creator, prefix) })
	if creator == "" || isHousekeeper || strings.Contains(creator+".", ".init.") {
		return ""
	}
	return manifest.StartedBy + creator[strings.LastIndexByte(creator, '/')+1:]
}

var (
	timersMu sync.Mutex
	timers   = map[string]func() bool{} // the Stop method of the last one of each place
)

// TrackTimer passes on the result of time.AfterFunc.
func TrackTimer(t *time.Timer) *time.Timer {
	timersMu.Lock()
	defer timersMu.Unlock()
	timers[callersPlace(1)] = t.Stop
	return t
}

func tellTimers() (places []string) {
	timersMu.Lock()
	defer timersMu.Unlock()
	for place, stop := range timers {
		if stop() {
			places = append(places, place)
		}
	}
	if len(places) > 0 {
		note("The cell has ended before time.AfterFunc called its function (" + list(places) + "). Timers end with their cell.")
	}
	return places
}
