package table

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A Format is a way to write a table.
type Format string

// The formats.
const (
	Text     Format = "text"
	CSV      Format = "csv"
	JSON     Format = "json"
	Markdown Format = "markdown"
	HTML     Format = "html"
	// BareCSV is CSV for scripts that cut lines at commas. It has quotes only where any reader needs them.
	BareCSV Format = "bare-csv"
)

// ParseFormat reads a format's name, or the ending of its files.
func ParseFormat(name string) (Format, error) {
	switch format := Format(strings.ToLower(name)); format {
	case Text, CSV, JSON, Markdown, HTML, BareCSV:
		return format, nil
	case "txt":
		return Text, nil
	case "md":
		return Markdown, nil
	}
	return "", fmt.Errorf("unknown format %q: use text, csv, json, markdown or html", name)
}

// An encoder writes one format. Errors stay in the buffered writer.
type encoder interface {
	// begin writes the header and the first rows, which decide the look of the rest.
	begin(title string, names []string, rows [][]any, more bool) error
	row(cells []any)
	end()
}

// sampleRows is how many rows a Writer holds back, to choose widths and decimals.
const sampleRows = 1000

// A Writer writes a table row by row, in constant memory. Close completes it.
type Writer struct {
	// Title is as in a Table. Set it before the first row.
	Title string

	names   []string
	out     *bufio.Writer
	encoder encoder
	held    [][]any
	begun   bool
	err     error
}

// NewWriter returns a Writer of the named columns.
func NewWriter(w io.Writer, format Format, columns ...string) *Writer {
	out := bufio.NewWriterSize(w, 64<<10)
	writer := &Writer{names: columns, out: out}
	format, writer.err = ParseFormat(string(format))
	switch format {
	case Text:
		writer.encoder = &textEncoder{out: out}
	case Markdown:
		writer.encoder = &textEncoder{out: out, markdown: true}
	case HTML:
		writer.encoder = &htmlEncoder{out: out}
	case CSV, BareCSV:
		writer.encoder = &intervalEncoder{encoder: &csvEncoder{out: out, bare: format == BareCSV}}
	case JSON:
		writer.encoder = &intervalEncoder{encoder: &jsonEncoder{out: out}}
	}
	if w == nil {
		writer.err = errors.New("the table's writer is nil")
	}
	return writer
}

// Add writes a row.
func (w *Writer) Add(cells ...any) error {
	if err := w.ready(); err != nil {
		return err
	}
	if len(cells) > len(w.names) {
		return fmt.Errorf("a row of %d cells does not fit %d columns", len(cells), len(w.names))
	}
	if w.begun {
		w.encoder.row(cells)
		_, w.err = w.out.Write(nil)
		return w.err
	}
	if w.held = append(w.held, plainRow(cells, len(cells))); len(w.held) > sampleRows {
		return w.begin(w.held, true)
	}
	return nil
}

// Close ends the table. It does not close the underlying writer.
func (w *Writer) Close() error {
	if !w.begun {
		if err := w.begin(w.held, false); err != nil {
			return err
		}
	}
	if w.err != nil {
		return w.err
	}
	w.encoder.end()
	w.err = errors.New("the table is closed")
	return w.out.Flush()
}

func (w *Writer) begin(rows [][]any, more bool) error {
	if err := w.ready(); err != nil {
		return err
	}
	w.begun, w.held = true, nil
	w.err = w.encoder.begin(w.Title, w.names, rows, more)
	return w.err
}

func (w *Writer) ready() error {
	if w.out == nil {
		return errors.New("make a table's Writer with NewWriter")
	}
	return w.err
}

// put writes to a buffer, which remembers an error until it is flushed.
func put(out io.StringWriter, parts ...string) {
	for _, part := range parts {
		_, _ = out.WriteString(part)
	}
}
