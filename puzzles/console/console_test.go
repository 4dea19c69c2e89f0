package console_test

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"puzzlebook/puzzles/console"
)

func ExampleNew() {
	c := console.New(strings.NewReader("L1\r\n"), os.Stdout)
	move, _ := c.Ask("Move? ")
	fmt.Printf("%q\n", move)
	_, err := c.Ask("Move?")
	fmt.Println(err)
	// Output:
	// Move? "L1"
	// Move?
	// EOF
}

func TestEndlessLineIsRefused(t *testing.T) {
	_, err := console.New(strings.NewReader(strings.Repeat("a", 1<<20)), io.Discard).Ask("")
	if err == nil || !strings.Contains(err.Error(), "longer than") {
		t.Fatalf("got %v, want an error that names the limit", err)
	}
}
