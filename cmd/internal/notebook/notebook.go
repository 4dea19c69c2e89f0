// Package notebook reads the lessons' notebooks, and makes the student copies.
package notebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Notebook is an .ipynb file. Fields are in the order in which Jupyter writes them.
type Notebook struct {
	Cells    []Cell          `json:"cells"`
	Metadata json.RawMessage `json:"metadata"`
	Format   json.RawMessage `json:"nbformat"`
	Minor    json.RawMessage `json:"nbformat_minor"`
}

// A Cell is one cell of a Notebook.
type Cell struct {
	Attachments    json.RawMessage `json:"attachments,omitempty"`
	Type           string          `json:"cell_type"`
	ExecutionCount json.RawMessage `json:"execution_count,omitempty"`
	ID             string          `json:"id,omitempty"`
	Metadata       json.RawMessage `json:"metadata"`
	Outputs        json.RawMessage `json:"outputs,omitempty"`
	Source         Text            `json:"source"`
}

// Text is a string that a notebook may store as a list of lines.
type Text string

// UnmarshalJSON accepts both forms.
func (t *Text) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(t))
	}
	*t = Text(strings.Join(lines, ""))
	return nil
}

// MarshalJSON writes a list of lines, as Jupyter does.
func (t Text) MarshalJSON() ([]byte, error) {
	return marshal(slices.AppendSeq([]string{}, strings.Lines(string(t))))
}

// MaxMegabytes is the size of the largest notebook that is read.
const MaxMegabytes = 256

// Read reads a notebook's file.
func Read(path string) (*Notebook, error) {
	var data []byte
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		return nil, errors.New("not a file that can be read")
	case info.Size() > MaxMegabytes<<20:
		return nil, fmt.Errorf("larger than the limit of %d MB: clear its outputs", MaxMegabytes)
	default:
		data, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %w", errors.Unwrap(err)) // callers name the file
	}
	return Parse(data)
}

// Parse reads a notebook.
func Parse(data []byte) (*Notebook, error) {
	// An editor on Windows may have added a byte order mark, or saved the file as UTF-16.
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	if data = bytes.TrimSpace(data); len(data) == 0 {
		return nil, errors.New("the file is empty")
	}
	if data[0] != '{' {
		return nil, errors.New("not a Jupyter notebook")
	}
	var n Notebook
	err = json.Unmarshal(data, &n)
	if _, damaged := errors.AsType[*json.SyntaxError](err); damaged {
		return nil, fmt.Errorf("the notebook is damaged or cut short: %w", err)
	}
	if err != nil || n.Cells == nil {
		return nil, errors.New("not a Jupyter notebook of format 4")
	}
	return &n, nil
}

// A Label says which lesson a notebook was made from.
type Label struct {
	Edition int    `json:"edition"` // the version of the format; 0 in version 1
	Lesson  string `json:"lesson"`
}

const edition = 2

// Label returns the notebook's label, which is empty if it has none.
func (n *Notebook) Label() Label {
	var metadata struct{ Puzzlebook Label }
	_ = json.Unmarshal(n.Metadata, &metadata) // metadata of another shape names no lesson
	return metadata.Puzzlebook
}

// SetLabel says that the notebook is from a lesson.
func (n *Notebook) SetLabel(lesson string) {
	n.Metadata = with(n.Metadata, "puzzlebook", Label{edition, lesson})
}

// Fold has JupyterLab show only the first line of the cell, until it is clicked.
func (c *Cell) Fold() {
	c.Metadata = with(c.Metadata, "jupyter", map[string]bool{"source_hidden": true})
}

// Trust says whether the scripts in the cell's outputs may run, where no server keeps signatures.
func (c *Cell) Trust(trusted bool) {
	c.Metadata = with(c.Metadata, "trusted", trusted)
}

// with returns metadata with one entry set, or removed if its value is nil.
func with(metadata json.RawMessage, name string, value any) json.RawMessage {
	var entries map[string]json.RawMessage
	if json.Unmarshal(metadata, &entries) != nil || entries == nil {
		entries = map[string]json.RawMessage{}
	}
	delete(entries, name)
	if value != nil {
		entries[name], _ = marshal(value) // our own values, which are plain
	}
	metadata, _ = marshal(entries)
	return metadata
}

// Bytes returns the notebook as Jupyter would save it.
func (n *Notebook) Bytes() ([]byte, error) { return marshal(n) }

// Tagged reports whether the cell has a tag.
func (c Cell) Tagged(tag string) bool { return slices.Contains(c.tags(), tag) }

func (c Cell) tags() []string {
	var metadata struct{ Tags []string }
	_ = json.Unmarshal(c.Metadata, &metadata) // metadata of another shape holds no tags
	return metadata.Tags
}

func (c *Cell) tag(tag string) {
	if !c.Tagged(tag) {
		c.Metadata = with(c.Metadata, "tags", append(c.tags(), tag))
	}
}

func (c *Cell) untag(tag string) {
	if c.Tagged(tag) {
		c.Metadata = with(c.Metadata, "tags", slices.DeleteFunc(c.tags(), func(other string) bool { return other == tag }))
	}
}

func marshal(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(value)
	return out.Bytes(), err
}
