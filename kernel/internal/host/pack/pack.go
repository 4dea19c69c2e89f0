// Package pack writes the files of a site's kernel, which package browser reads.
package pack

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"puzzlebook/kernel/internal/host/browser"
	"puzzlebook/kernel/internal/host/catalog"
	"puzzlebook/kernel/internal/host/gotool"
)

// MaxFile is the most bytes in a file, which is what the strictest of the usual hosts takes.
const MaxFile = 25_000_000

// Programs are those that a Toolkit has to have.
var Programs = []string{"cmd/compile", "cmd/link", "puzzlebook/kernel/internal/host/browser/kernel"}

// A packer is safe for concurrent use.
type packer struct {
	dir   string
	mu    sync.Mutex
	index browser.Index
}

// Write fills dir.
func Write(ctx context.Context, kit *gotool.Toolkit, dir string) error {
	p := &packer{dir: dir, index: browser.Index{Language: kit.Language, Packages: map[string]browser.Package{}, Sizes: map[string]int{}}}
	glue, err := os.ReadFile(kit.Runtime)
	if err := errors.Join(err, os.MkdirAll(dir, 0o777)); err != nil {
		return err
	}
	if p.index.Worker, err = p.add(append(glue, browser.WorkerScript()...), nil); err != nil {
		return err
	}
	jobs, ctx := errgroup.WithContext(ctx)
	jobs.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range []*string{&p.index.Compile, &p.index.Link, &p.index.Kernel} {
		jobs.Go(func() (err error) {
			*name, err = p.add(os.ReadFile(kit.Programs[Programs[i]]))
			return err
		})
	}
	for _, compiled := range kit.Packages {
		jobs.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return p.addPackage(compiled)
		})
	}
	if err := jobs.Wait(); err != nil {
		return err
	}
	index, err := json.Marshal(p.index)
	return errors.Join(err,
		os.WriteFile(filepath.Join(dir, "index.json"), index, 0o666),
		os.WriteFile(filepath.Join(dir, "extension.js"), p.index.Extension(), 0o666))
}

func (p *packer) addPackage(compiled gotool.Compiled) (err error) {
	entry := browser.Package{Imports: compiled.Imports}
	if entry.Archive, err = p.add(os.ReadFile(compiled.Archive)); err != nil {
		return fmt.Errorf("%s: %w", compiled.ImportPath, err)
	}
	sources := map[string]string{}
	for _, file := range compiled.Sources {
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		sources[filepath.Base(file)] = string(text)
	}
	if catalog.Importable(compiled.ImportPath) {
		if entry.Docs, err = p.add(json.Marshal(comments(sources))); err != nil {
			return err
		}
	}
	if compiled.Module != nil {
		entry.Module = new(*compiled.Module)
		entry.Module.Dir = ""
		if entry.Module.Path != "puzzlebook" {
			entry.Source, err = p.add(json.Marshal(sources))
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.index.Packages[compiled.ImportPath] = entry
	return err
}

// add writes a file, unless err is set, and returns its name. That does not end in .gz, which some hosts would have the browser unpack.
func (p *packer) add(content []byte, err error) (string, error) {
	if err != nil {
		return "", err
	}
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err = writer.Write(content)
	if err := errors.Join(err, writer.Close()); err != nil {
		return "", err
	}
	if packed.Len() > MaxFile {
		return "", fmt.Errorf("it takes %d MB, and a site's files may take %d", packed.Len()/1_000_000, MaxFile/1_000_000)
	}
	name := fmt.Sprintf("%.10x.bin", sha256.Sum256(packed.Bytes()))
	p.mu.Lock()
	defer p.mu.Unlock()
	p.index.Sizes[name] = packed.Len()
	return name, os.WriteFile(filepath.Join(p.dir, name), packed.Bytes(), 0o666)
}
