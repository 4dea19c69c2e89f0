// Package replay lets a check show the case that failed step by step, on the student's own code.
//
// The check calls Offer. Once the cell's program has ended, the kernel builds it again with
// tracing, runs it unseen, and shows what was recorded. In that second run Active is true,
// and the check calls NextCase before each case, and End after the last.
package replay

import (
	"encoding/json"
	"os"
	"strconv"
	"syscall"

	"puzzlebook/internal/protocol/pipe"
)

const (
	// Address is where a Request goes, as JSON.
	Address = "#puzzlebook/replay"
	// EnvCase holds the number of the case to record.
	EnvCase = "PUZZLEBOOK_REPLAY_CASE"
)

// A Request asks for one case to be replayed.
type Request struct {
	Title string
	Case  int      // counted from 1
	Env   []string // to add for the second run
	// Aside names the declarations that are not the student's answer. A call of one is a single step. A method is "Type.Method".
	Aside []string
	// Ends says that the case came to an end, which a long replay can skip to.
	Ends bool
}

// Offer asks the kernel to replay a case. It does nothing on stock GoNB, or outside a notebook.
func Offer(r Request) {
	if !pipe.OurKernel() || Active() {
		return
	}
	request, _ := json.Marshal(r) // plain data
	if client, err := pipe.Open(); err == nil && client.Send(Address, string(request)) == nil {
		_ = client.Sync() // the card stands without a replay
	}
}

// StartRecording is set by the recorder of a traced program.
var StartRecording = func() {}

var (
	wanted, _ = strconv.Atoi(os.Getenv(EnvCase))
	begun     int
)

// Active reports whether this is the second run.
func Active() bool { return wanted > 0 }

// NextCase starts the recording at the case that was offered, and ends the program at the one after.
// The cases before it still run, since they may leave something behind that makes it fail.
func NextCase() {
	begun++
	switch {
	case begun == wanted:
		StartRecording()
	case begun > wanted:
		End()
	}
}

// End ends the second run, before it can save any values.
func End() { syscall.Exit(0) }
