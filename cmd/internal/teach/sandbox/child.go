package sandbox

// This file is the confined process's end.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"puzzlebook/internal/clip"
	"puzzlebook/internal/protocol/verdict"
	"puzzlebook/kernel"
)

const (
	envChild     = "PUZZLEBOOK_SANDBOX"
	largestSheet = 64 << 20
)

// A config is the first thing that the child is told. Requests follow.
type config struct {
	Library string
	Policy  policy
	Bait    string // a file to [probe], or ""
}

// A request is a cell to run or, if it is empty, an interruption of the running one.
type request struct{ Code string }

// A response comes for the config, and for each cell.
type response struct {
	Failure string
	Sheet   []byte
	Gaps    []string // for the config
}

// The child is this same executable, started again. Taking over here serves every program that links the package, and their tests.
func init() {
	if os.Getenv(envChild) == "" {
		return
	}
	if err := serve(json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve(in *json.Decoder, out *json.Encoder) error {
	var c config
	if err := in.Decode(&c); err != nil {
		return err
	}
	if err := os.Unsetenv(envChild); err != nil {
		return err
	}
	parent := os.NewFile(3, "socket")
	if err := errors.Join(c.Policy.enforce(parent), parent.Close()); err != nil {
		return err
	}
	var ready response
	if c.Bait != "" {
		ready.Gaps = probe(c.Bait)
	}
	session, err := kernel.Open(c.Library, ".")
	if err != nil {
		return err
	}
	defer session.Close() //nolint:errcheck // the scratch folder goes anyway
	if err := out.Encode(ready); err != nil {
		return err
	}
	for cell := range cells(in) {
		var r response
		if err := session.Run(cell.ctx, cell.code, io.Discard); err != nil {
			r.Failure = clip.Text(err.Error(), 2000)
		}
		r.Sheet = takeSheet()
		if err := out.Encode(r); err != nil {
			return err
		}
	}
	return nil
}

type pendingCell struct {
	ctx  context.Context
	code string
}

// cells reads the requests. Whatever follows a cell interrupts it: an empty request, or the end of the input.
func cells(in *json.Decoder) <-chan pendingCell {
	pending := make(chan pendingCell)
	go func() {
		defer close(pending)
		var r request
		for err := in.Decode(&r); err == nil; {
			ctx, interrupt := context.WithCancel(context.Background())
			if r.Code != "" {
				pending <- pendingCell{ctx, r.Code}
			}
			err = in.Decode(&r)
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
