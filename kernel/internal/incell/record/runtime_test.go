package record

import (
	"testing"

	"puzzlebook/internal/protocol/steps"
)

func TestTheCheckOfTheRuntimePassesOnlyOnStacksThatAreUnderstood(t *testing.T) {
	if err := checkRuntime(goroutineID(), whyDeferredRuns); err != nil {
		t.Error(err)
	}
	if checkRuntime("task", whyDeferredRuns) == nil {
		t.Error("it passed with a goroutine that has no number")
	}
	if checkRuntime(goroutineID(), func() steps.EventKind { return steps.Return }) == nil {
		t.Error("it passed with a panic taken for a return")
	}
}
