package cmd

import (
	"context"
	"encoding/json"
	"fmt"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/cmd/internal/notebook"
	"puzzlebook/kernel"
)

// exportNotebook exports the notebook at path into dir, and returns notes for the user.
func exportNotebook(ctx context.Context, libraryDir, path, dir string) (notes []string, err error) {
	cells, err := readCells(path)
	if err != nil {
		return nil, err
	}
	files, notes, err := kernel.Export(ctx, libraryDir, filepath.Base(path), cells)
	if err != nil {
		return nil, fmt.Errorf("export %s: %w", path, err)
	}
	data := dataFiles(slices.Concat(files["main.go"], files["main_test.go"]), filepath.Dir(path), dir)
	for _, name := range data {
		if files[name], err = os.ReadFile(filepath.Join(filepath.Dir(path), name)); err != nil {
			return nil, err
		}
		notes = append(notes, "Copied "+name+", which the code names.")
	}
	return notes, saveModule(dir, files, data)
}

func readCells(path string) (cells []kernel.Cell, err error) {
	book, err := notebook.Read(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var metadata struct{ Kernelspec struct{ Language string } }
	_ = json.Unmarshal(book.Metadata, &metadata) // metadata of another shape names no language
	if language := metadata.Kernelspec.Language; language != "" && !strings.EqualFold(language, "go") {
		return nil, fmt.Errorf("%s is a notebook in %q, and not in Go", path, language)
	}
	for _, c := range book.Cells {
		cells = append(cells, kernel.Cell{Text: string(c.Source), Markdown: c.Type != "code", LeftOut: whyLeftOut(c)})
	}
	return cells, nil
}

func whyLeftOut(c notebook.Cell) string {
	if c.Tagged("skip-execution") {
		return "it is tagged skip-execution, as one that waits for a person is"
	}
	var outputs []struct{ Ename string }
	_ = json.Unmarshal(c.Outputs, &outputs) // outputs of another shape show no error
	for _, output := range outputs {
		if output.Ename != "" && output.Ename != "Interrupted" {
			return "it failed when it last ran, and a failed cell changes nothing"
		}
	}
	return ""
}

// dataFiles returns the files in the notebook's folder that a string in the source names.
func dataFiles(source []byte, from, to string) (names []string) {
	if here, err := os.Stat(from); err == nil {
		if there, err := os.Stat(to); err == nil && os.SameFile(here, there) {
			return nil
		}
	}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		name, err := strconv.Unquote(text)
		isString := kind == token.STRING && err == nil
		if !isString || !filepath.IsLocal(name) || isPartOfModule(name) {
			continue
		}
		name = filepath.ToSlash(filepath.Clean(name))
		if info, err := os.Stat(filepath.Join(from, name)); err == nil && info.Mode().IsRegular() && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func isPartOfModule(name string) bool {
	return slices.Contains([]string{".go", ".mod", ".sum", ".work", ".s", ".c", ".syso"}, filepath.Ext(name))
}
