package hooks

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"puzzlebook/internal/number"
	"puzzlebook/internal/protocol/generated"
)

// ReportLeaks tells of the goroutines, timers and processes that end with the cell.
func ReportLeaks() {
	tellGoroutines()
	tellTimers()
	tellProcesses()
}

// tellGoroutines gives them a moment, since a goroutine ends a little after it has said that it is done.
func tellGoroutines() {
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

// running returns where each other goroutine of the cell's comes from.
func running() (places []string, busy bool) {
	if runtime.NumGoroutine() == 1 {
		return nil, false
	}
	buffer := make([]byte, min(runtime.NumGoroutine()<<12+1<<16, 1<<26))
	stacks := strings.Split(string(buffer[:runtime.Stack(buffer, true)]), "\n\n")
	for _, stack := range stacks[1:] {
		if place := originOf(stack); place != "" {
			header, _, _ := strings.Cut(stack, "\n")
			places = append(places, place)
			busy = busy || strings.Contains(header, "[runn") || strings.Contains(header, "[syscall")
		}
	}
	return places, busy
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
	creator, _, _ = strings.Cut(creator, " ")
	keepsHouse := slices.ContainsFunc(housekeepers, func(prefix string) bool { return strings.HasPrefix(creator, prefix) })
	if creator == "" || keepsHouse || strings.Contains(creator+".", ".init.") {
		return ""
	}
	return "started by " + creator[strings.LastIndexByte(creator, '/')+1:]
}

var timers sync.Map // the last one of each place

// TrackTimer passes on the result of time.AfterFunc.
func TrackTimer(t *time.Timer) *time.Timer {
	timers.Store(callersPlace(1), t)
	return t
}

func tellTimers() {
	var places []string
	for place, t := range timers.Range {
		if t.(*time.Timer).Stop() {
			places = append(places, place.(string))
		}
	}
	if len(places) > 0 {
		slices.Sort(places)
		note("The cell has ended before time.AfterFunc called its function (" + strings.Join(places, "; ") +
			"). Timers end with their cell.")
	}
}

// tellProcesses first collects the children that have ended, and that nobody waited for.
func tellProcesses() {
	pid, err := 1, error(nil)
	for pid > 0 {
		pid, err = syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
	}
	if err == nil {
		note("The cell has ended while a process that it started still runs. Processes end with their cell: wait for them in it.")
	}
}
