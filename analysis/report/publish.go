package report

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/internal/atomicfile"
)

// publish writes all the files to a draft folder, and only then moves them into place.
func publish(ctx context.Context, dir string, contents map[string][]byte) (err error) {
	defer func() {
		if err != nil && ctx.Err() == nil {
			err = fmt.Errorf("save the report in %s: %w", dir, atomicfile.Cause(err))
		}
	}()
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(contents))
	old, err := replaceable(dir, names, contents)
	if err != nil {
		return err
	}
	draft, err := os.MkdirTemp(dir, ".saving-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(draft) }() // a hidden leftover harms nothing

	var moves []move
	for i, name := range old {
		moves = append(moves, move{filepath.Join(dir, name), filepath.Join(draft, fmt.Sprint("old-", i)), name})
	}
	for i, name := range names {
		staged := filepath.Join(draft, fmt.Sprint("new-", i))
		if err := os.WriteFile(staged, contents[name], 0o666); err != nil {
			return err
		}
		moves = append(moves, move{staged, filepath.Join(dir, name), name})
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	// Each old file makes way just before its successor comes.
	slices.SortStableFunc(moves, func(a, b move) int { return strings.Compare(a.name, b.name) })
	return moveAll(moves)
}

// replaceable returns the files of an earlier report, and refuses to go on if another's file is in the way.
func replaceable(dir string, names []string, contents map[string][]byte) ([]string, error) {
	ours := manifest(dir)
	var old []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(ours, names)))) {
		found, err := os.ReadFile(filepath.Join(dir, name))
		wanted, needed := contents[name]
		switch {
		case err == nil && (slices.Contains(ours, name) || bytes.Equal(found, wanted)):
			old = append(old, name)
		case err == nil:
			return nil, fmt.Errorf("%s is not from an earlier report: move it, or choose another folder", name)
		case needed && !errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("%s: %w", name, atomicfile.Cause(err))
		}
	}
	return old, nil
}

// manifest returns the files that the report in the folder says it has.
func manifest(dir string) []string {
	index, _ := os.ReadFile(filepath.Join(dir, htmlName)) // without it, no file is known to be ours
	_, rest, found := bytes.Cut(index, []byte(manifestTag))
	if !found {
		return nil
	}
	list, _, _ := bytes.Cut(rest, []byte(`"`))
	assets := slices.DeleteFunc(strings.Fields(string(list)), func(name string) bool {
		folder, _ := path.Split(name)
		return folder != chartsFolder+"/" && folder != dataFolder+"/"
	})
	return append(assets, htmlName, markdownName)
}

type move struct{ from, to, name string }

// moveAll makes every move, or undoes those that it made.
func moveAll(moves []move) error {
	for i, m := range moves {
		err := os.MkdirAll(filepath.Dir(m.to), 0o777)
		if err == nil {
			err = os.Rename(m.from, m.to)
		}
		if err != nil {
			for _, made := range slices.Backward(moves[:i]) {
				err = errors.Join(err, os.Rename(made.to, made.from))
			}
			return fmt.Errorf("%s: %w", m.name, atomicfile.Cause(err))
		}
	}
	return nil
}
