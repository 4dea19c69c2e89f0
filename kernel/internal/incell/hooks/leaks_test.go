package hooks

import (
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestThisGosStacksAreRead(t *testing.T) {
	if places, _ := otherGoroutines(); len(places) > 0 {
		t.Fatalf("the test's own goroutines count: %q", places)
	}
	started, release := make(chan struct{}), make(chan struct{})
	defer close(release)
	time.AfterFunc(0, func() {
		close(started)
		<-release
	})
	<-started
	if places, _ := otherGoroutines(); len(places) != 1 || places[0] != "started by time.goFunc" {
		t.Errorf("got %q", places)
	}
}

func TestStacksOfAnotherFormAreNotTakenForNoGoroutines(t *testing.T) {
	places, _ := readStacks("task 1 (active)\nhooks.otherGoroutines at /leaks.go:1\n\ntask 2 (waiting)\nmain.f")
	if len(places) != 1 || !strings.Contains(places[0], "cannot read the stacks of "+runtime.Version()) {
		t.Errorf("got %q", places)
	}
}
