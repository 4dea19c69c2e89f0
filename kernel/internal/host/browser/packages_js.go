package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlebook/kernel/internal/host/build"
)

// ReadIndex returns that of the site which has started this kernel.
func ReadIndex() (*Index, error) {
	index := &Index{}
	return index, json.Unmarshal([]byte(host.Get("index").String()), index)
}

// closure returns the packages that paths need, in order of path.
func (x *Index) closure(paths []string) (all []build.Package, err error) {
	needed := map[string]bool{}
	for queue := append(slices.Clone(paths), "runtime"); len(queue) > 0; queue = queue[1:] {
		switch p, found := x.Packages[queue[0]]; {
		case queue[0] == "C":
			return nil, &build.ImportError{Path: "C", Reason: "a browser has no C compiler: run this notebook with puzzlebook lab"}
		case !found && queue[0] != "unsafe":
			const reason = "this site has only Go's own packages, Puzzlebook's, and those that its notebooks came with"
			return nil, &build.ImportError{Path: queue[0], Reason: reason}
		case found && !needed[queue[0]]:
			needed[queue[0]] = true
			queue = append(queue, p.Imports...)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(needed)) {
		all = append(all, build.Package{ImportPath: path, Module: x.Packages[path].Module})
	}
	return all, nil
}

func (x *Index) archives(packages []build.Package) (files []string) {
	for _, p := range packages {
		files = append(files, x.Packages[p.ImportPath].Archive)
	}
	return files
}

func download(ctx context.Context, file string) ([]byte, error) {
	content, err := await(ctx, host, "download", file)
	if err != nil {
		return nil, err
	}
	return bytesOf(content), nil
}

// downloadTexts returns a package's Docs or Source.
func downloadTexts(ctx context.Context, file string) (texts map[string]string, err error) {
	content, err := download(ctx, file)
	if err != nil {
		return nil, err
	}
	return texts, json.Unmarshal(content, &texts)
}

// unpack writes a package's Source in dir, and returns the paths.
func unpack(source, dir string) (files []string, err error) {
	texts, err := downloadTexts(context.Background(), source)
	if err != nil {
		return nil, err
	}
	err = os.MkdirAll(dir, 0o700)
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		files = append(files, filepath.Join(dir, name))
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(texts[name]), 0o600))
	}
	return files, err
}

// Importer downloads packages as they are asked for.
func (x *Index) Importer(ctx context.Context, _ string) types.Importer {
	return build.NewImporter(func(path string) (io.ReadCloser, error) {
		p, found := x.Packages[path]
		if !found {
			return nil, fmt.Errorf("this site has no package %s", path)
		}
		archive, err := download(ctx, p.Archive)
		return io.NopCloser(bytes.NewReader(archive)), err
	})
}

// Doc returns the comment of a package's Name or Type.Name, or "".
func (x *Index) Doc(ctx context.Context, _, path, symbol string) string {
	if x.Packages[path].Docs == "" {
		return ""
	}
	comments, _ := downloadTexts(ctx, x.Packages[path].Docs) // the declaration is shown without it
	return strings.TrimSpace(comments[symbol])
}

// StartGopls says that there is none.
func (*Index) StartGopls(string) (io.ReadWriteCloser, error) { return nil, errors.ErrUnsupported }
