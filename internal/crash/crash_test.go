package crash

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestRead(t *testing.T) {
	const stack = "\n\ngoroutine 7 [running]:\nmain.(*Cell).Move(0x0, {0x1, 0x2})\n\t/a b/cell_1.go:4 +0x1d\n" +
		"created by main.main in goroutine 1\n\tmain.go:9 +0x25\n"
	stacks := []Stack{{{"main.(*Cell).Move", "/a b/cell_1.go", 4, false}, {"main.main", "main.go", 9, true}}}
	for output, want := range map[string]Report{
		"its own words\npanic: two\n\tlines [recovered, repanicked]" + stack:                 {true, "two\n\tlines", stacks},
		"panic: nil pointer\n[signal SIGSEGV: segmentation violation]" + stack:               {true, "nil pointer", stacks},
		"runtime: goroutine stack exceeds 8-byte limit\nfatal error: stack overflow" + stack: {false, "stack overflow", stacks},
		"panic: only a word of the program's\n":                                              {},
		"no crash" + stack:                                                                   {},
	} {
		got, found := Read(output)
		if diff := cmp.Diff(want, got); diff != "" || found != (want.Cause != "") {
			t.Errorf("%q: found is %v\n%s", output, found, diff)
		}
	}
}
