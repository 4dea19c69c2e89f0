package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A notebook is the part of an .ipynb file that tests look at.
type notebook struct {
	source   string // the whole file
	Cells    []cell
	Metadata struct {
		Kernelspec   struct{ Name string }
		LanguageInfo lines `json:"language_info"`
	}
}

type cell struct {
	ID       string
	Type     string `json:"cell_type"`
	Source   lines
	Count    *int `json:"execution_count"`
	Metadata struct{ Tags []string }
	Outputs  []output
}

type output struct {
	Type          string           `json:"output_type"`
	Name          string           // of a stream
	Text          lines            // of a stream
	Data          map[string]lines // by MIME type
	Ename, Evalue string
}

// lines is text that a notebook holds as a string or as a list of them. Any other JSON stays as it is.
type lines string

func (l *lines) UnmarshalJSON(data []byte) error {
	var parts []string
	if json.Unmarshal(data, &parts) == nil {
		*l = lines(strings.Join(parts, ""))
	} else if json.Unmarshal(data, (*string)(l)) != nil {
		*l = lines(data)
	}
	return nil
}

// text returns what the cell printed, the plain form of what it showed, and its error.
func (c cell) text() string {
	var text strings.Builder
	for _, o := range c.Outputs {
		text.WriteString(string(o.Text) + o.Evalue)
		if plain := o.Data["text/plain"]; plain != "" {
			text.WriteString(string(plain) + "\n")
		}
	}
	return text.String()
}

// varies reports whether the cell's output is meant to differ from run to run.
func (c cell) varies() bool { return slices.Contains(c.Metadata.Tags, "output-varies") }

func (n notebook) text() string {
	var text strings.Builder
	for _, c := range n.Cells {
		text.WriteString(c.text())
	}
	return text.String()
}

// shown returns every output of a MIME type, in order.
func (n notebook) shown(mime string) []string {
	var all []string
	for _, c := range n.Cells {
		for _, o := range c.Outputs {
			if data, ok := o.Data[mime]; ok {
				all = append(all, string(data))
			}
		}
	}
	return all
}

func readNotebook(t testing.TB, path string) notebook {
	t.Helper()
	n := notebook{source: readFile(t, path)}
	if err := json.Unmarshal([]byte(n.source), &n); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return n
}

// newNotebook writes a notebook of code cells into a new folder, and returns its path.
func newNotebook(t *testing.T, code ...string) string {
	t.Helper()
	type object = map[string]any
	var cells []object
	for i, source := range code {
		cells = append(cells, object{
			"cell_type": "code", "id": fmt.Sprint("cell-", i), "source": source,
			"metadata": object{}, "outputs": []object{}, "execution_count": nil,
		})
	}
	text, err := json.Marshal(object{"nbformat": 4, "nbformat_minor": 5, "cells": cells, "metadata": object{
		"kernelspec": object{"name": "puzzlebook", "display_name": "Go (Puzzlebook)", "language": "go"},
	}})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "test.ipynb")
	writeFile(t, path, string(text))
	return path
}

// shipped returns the path of a notebook that we ship, such as "tour.ipynb".
func shipped(name string) string { return filepath.Join(checkout, "notebooks", name) }

// execute runs a copy of a notebook through nbconvert, in a new folder, and returns
// the result. A cell's error fails the test.
func (m machine) execute(t *testing.T, path string) notebook {
	t.Helper()
	dir, name := t.TempDir(), filepath.Base(path)
	writeFile(t, filepath.Join(dir, name), readFile(t, path))
	m.run(t, dir, "jupyter-nbconvert", name, "--to=notebook", "--execute", "--inplace",
		"--ExecutePreprocessor.record_timing=False", "--ExecutePreprocessor.store_widget_state=False",
		"--ExecutePreprocessor.startup_timeout=120")
	tidy(t, filepath.Join(dir, name))
	return readNotebook(t, filepath.Join(dir, name))
}

// tidy rewrites a notebook without the traces of timing: the empty
// output that a progress bar leaves, and the cuts in what was printed.
func tidy(t *testing.T, path string) {
	t.Helper()
	n := readNotebook(t, path)
	var file map[string]any
	if err := json.Unmarshal([]byte(n.source), &file); err != nil {
		t.Fatal(err)
	}
	for i, c := range n.Cells {
		if len(c.Outputs) == 0 {
			continue
		}
		rawCell := file["cells"].([]any)[i].(map[string]any)
		kept := []map[string]any{}
		var printed lines
		for j, o := range c.Outputs {
			raw, last := rawCell["outputs"].([]any)[j].(map[string]any), len(kept)-1
			switch plain, ok := o.Data["text/plain"]; {
			case ok && plain == "" && len(o.Data) == 1:
			case o.Type == "stream" && last >= 0 && kept[last]["name"] == o.Name:
				printed += o.Text
				kept[last]["text"] = slices.Collect(strings.Lines(string(printed)))
			default:
				kept, printed = append(kept, raw), o.Text
			}
		}
		rawCell["outputs"] = kept
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text) // set to write as Jupyter does
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(file); err != nil {
		t.Fatal(err)
	}
	writeFile(t, path, text.String())
}
