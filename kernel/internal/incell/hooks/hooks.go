// Package hooks holds what generated code calls around any cell: it points out dropped errors and
// what is left running, reports changes to the environment, and lets live views outlast the cell.
//
// Every cell links it, so what runs at start-up and in [ReportLeaks] reaches little. In particular it
// reaches no time.Time, which an os.FileInfo and a time.Timer both do, and whose methods are 40 KB of code.
package hooks

import (
	"os"
	"runtime"
	"strconv"
	"strings"
)

// ViewServer is set by a cell that has made a live view.
var ViewServer func()

// ServeViews is the last call of a cell's main, once its values are saved. It keeps the process running for as long
// as the cell has live views. If the cell uses kept values, pin makes them safe from later cells; otherwise it is nil.
func ServeViews(pin func()) {
	if ViewServer == nil {
		return
	}
	if pin != nil {
		pin()
	}
	ViewServer()
}

// Exiting returns os.Exit, with the end of the cell before it if the cell succeeds.
func Exiting(exit func(int), end func()) func(int) {
	return func(code int) {
		if code == 0 {
			end()
		}
		exit(code)
	}
}

// Notes go to the standard error that the cell started with. The kernel turns places in them into cells and lines.
var stderr = os.Stderr

func note(text string) { _, _ = stderr.WriteString(text + "\n") }

func callersPlace(skip int) string {
	_, file, line, _ := runtime.Caller(skip + 1)
	return file[strings.LastIndexByte(file, '/')+1:] + ":" + strconv.Itoa(line)
}
