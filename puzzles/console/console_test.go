package console_test

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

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

func TestAnyLineEndEndsALine(t *testing.T) {
	want := []string{"L1", "", "T1", "x"}
	for _, text := range []string{"L1\n\nT1\nx", "L1\r\n\r\nT1\r\nx\r\n", "L1\r\rT1\rx\r", "L1\r\n\nT1\rx\n"} {
		for _, in := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			var got []string
			c := console.New(in, io.Discard)
			for line, err := c.Ask(""); err == nil; line, err = c.Ask("") {
				got = append(got, line)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%q gave %q, want %q", text, got, want)
			}
		}
	}
}

func TestEndlessLineIsRefused(t *testing.T) {
	_, err := console.New(strings.NewReader(strings.Repeat("a", 1<<20)), io.Discard).Ask("")
	if err == nil || !strings.Contains(err.Error(), "longer than") {
		t.Fatalf("got %v, want an error that names the limit", err)
	}
}
