package subprocess

import (
	"bytes"
	"slices"
	"strings"

	"puzzlebook/internal/crash"
)

const (
	keptBytes, keptLines = 800, 8
	keptForCrash         = 256 << 10
)

// A transcript keeps both ends of what a copy has written since its last case began:
// the start for the card, and the end for the runtime's report of a crash.
type transcript struct{ start, end []byte }

func (t *transcript) Write(p []byte) (int, error) {
	fresh := p
	if at := bytes.LastIndexByte(p, caseMark); at >= 0 {
		t.start, t.end, fresh = t.start[:0], t.end[:0], p[at+1:]
	}
	t.start = append(t.start, fresh[:min(len(fresh), keptBytes-len(t.start))]...)
	t.end = append(t.end, fresh...)
	if len(t.end) > 2*keptForCrash {
		t.end = slices.Delete(t.end, 0, len(t.end)-keptForCrash)
	}
	return len(p), nil
}

// takeCrash returns the end of the output, and leaves a report out of what counts as printed.
func (t *transcript) takeCrash() string {
	// A report starts in the middle of a line if the last print did not end its own.
	apart := strings.NewReplacer("panic: ", "\npanic: ", "fatal error: ", "\nfatal error: ", "runtime: ", "\nruntime: ")
	start := apart.Replace(string(t.start))
	if at := crash.Start(start); at >= 0 {
		t.start = []byte(start[:at])
	}
	return apart.Replace(string(t.end))
}

func (t *transcript) printed() string {
	lines := strings.Split(strings.TrimRight(strings.ToValidUTF8(string(t.start), ""), "\n"), "\n")
	if len(lines) > keptLines || len(t.start) == keptBytes {
		lines = append(lines[:min(len(lines), keptLines)], "… and more")
	}
	return strings.Join(lines, "\n")
}
