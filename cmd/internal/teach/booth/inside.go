package booth

// This file is the confined process's end.

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"puzzlebook/cmd/internal/teach/confine"
	"puzzlebook/internal/clip"
	"puzzlebook/internal/protocol/verdict"
	"puzzlebook/kernel"
)

const (
	envInside    = "PUZZLEBOOK_BOOTH"
	largestSheet = 64 << 20
)

// An opening is the first thing that a booth is told. Orders follow.
type opening struct {
	Library string
	Cage    confine.Cage
}

// An order is a cell to run or, if it is empty, an interruption of the running one.
type order struct{ Code string }

// An answer comes for the opening, and for each cell.
type answer struct {
	Failure string
	Sheet   []byte
}

// A booth is this same executable, started again. Taking over here serves every program that links the package, and their tests.
func init() {
	if os.Getenv(envInside) == "" {
		return
	}
	if err := serve(json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve(in *json.Decoder, out *json.Encoder) error {
	var o opening
	if err := in.Decode(&o); err != nil {
		return err
	}
	if err := os.Unsetenv(envInside); err != nil {
		return err
	}
	if err := o.Cage.Enter(); err != nil {
		return err
	}
	session, err := kernel.Open(o.Library, ".")
	if err != nil {
		return err
	}
	defer session.Close() //nolint:errcheck // the scratch folder goes anyway
	if err := out.Encode(answer{}); err != nil {
		return err
	}
	for cell := range cells(in) {
		var a answer
		if err := session.Run(cell.ctx, cell.code, io.Discard); err != nil {
			a.Failure = clip.Text(err.Error(), 2000)
		}
		a.Sheet = takeSheet()
		if err := out.Encode(a); err != nil {
			return err
		}
	}
	return nil
}

type pendingCell struct {
	ctx  context.Context
	code string
}

// cells reads the orders. Whatever follows a cell interrupts it: an empty order, or the end of the input.
func cells(in *json.Decoder) <-chan pendingCell {
	pending := make(chan pendingCell)
	go func() {
		defer close(pending)
		var o order
		for err := in.Decode(&o); err == nil; {
			ctx, interrupt := context.WithCancel(context.Background())
			if o.Code != "" {
				pending <- pendingCell{ctx, o.Code}
			}
			err = in.Decode(&o)
			interrupt()
		}
	}()
	return pending
}

// takeSheet reads what a score has recorded. That is done in here, since a cell could have put a link in the file's place.
func takeSheet() []byte {
	path := os.Getenv(verdict.EnvSheet)
	defer os.RemoveAll(path) //nolint:errcheck // a sheet that stays only holds the notebook's own earlier results
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largestSheet {
		return nil
	}
	sheet, _ := os.ReadFile(path) // one that cannot be read records nothing
	return sheet
}
