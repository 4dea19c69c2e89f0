// Package editor gives Tab completion and Shift-Tab documentation, by asking gopls about a draft of
// the cell's program. Without gopls it checks the draft's types itself.
// Offsets are in bytes.
package editor

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"io"
	"slices"
	"strings"

	"puzzlebook/internal/protocol/generated"
	"puzzlebook/kernel/internal/host/session"
)

// A Draft is a cell as part of a whole program.
type Draft = session.Draft

// A Notebook knows what earlier cells have declared. Draft is false where the cursor is not in Go code.
type Notebook interface {
	Draft(code string, cursor int) (Draft, bool)
	Names() []string
	// Packages returns the names of the packages that need no import line.
	Packages() []string
	WorkDir() string
}

// A Completion offers replacements for code[Start:End], best first.
type Completion struct {
	Start, End int
	Matches    []Match
}

// A Match is one replacement.
type Match struct {
	Text   string
	Kind   string // such as "function"; JupyterLab picks an icon by it
	Detail string // its type
}

// Tools are the programs that an Editor asks, in a draft's Dir.
type Tools interface {
	// StartGopls returns a new gopls's input and output, which Close ends, or errors.ErrUnsupported if there is none.
	// It is called again for each request, since gopls may be installed later.
	StartGopls(dir string) (io.ReadWriteCloser, error)
	// Importer and Doc serve where there is no gopls. Doc returns the comment of a package's Name or Type.Name, or "".
	Importer(ctx context.Context, dir string) types.Importer
	Doc(ctx context.Context, dir, path, symbol string) string
}

// An Editor serves one notebook. It is safe for concurrent use.
type Editor struct {
	notebook Notebook
	commands []string
	tools    Tools
	gopls    *gopls
}

// New returns an Editor that also completes the given % commands.
func New(notebook Notebook, commands []string, tools Tools) *Editor {
	server := &gopls{tools: tools, answerTime: answerTime, idleTime: idleTime, turn: make(chan struct{}, 1)}
	return &Editor{notebook, commands, tools, server}
}

// Close ends gopls.
func (e *Editor) Close() { e.gopls.close() }

// Prepare has gopls load the common packages, so that the first Tab is quick.
func (e *Editor) Prepare(ctx context.Context) {
	const code = "%%\nfmt.Println(nb.Show)"
	e.Complete(ctx, code, len(code)-1)
}

// Inspect documents the name at the cursor, or else the function whose call the cursor is in.
// It returns plain text, which is empty when there is nothing to say.
func (e *Editor) Inspect(ctx context.Context, code string, cursor int) string {
	name, start := nameAt(code, cursor)
	if at, ok := commandStart(code, cursor); ok && slices.Contains(e.commands, code[at:start]+name) {
		return code[at:start] + name + " is a command of the kernel. Run %help to see what each one does."
	}
	draft, ok := e.notebook.Draft(withoutTimeit(code), cursor)
	if !ok {
		return ""
	}
	text, err := e.document(ctx, draft)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return "gopls, which finds the documentation, has not answered in time. Try again."
	case err != nil:
		return fmt.Sprintf("There is no documentation, because gopls failed: %v.", err)
	}
	return text
}

func (e *Editor) document(ctx context.Context, draft Draft) (text string, err error) {
	name, start := nameAt(draft.Source, draft.Offset)
	if token.IsIdentifier(name) {
		if text, err = e.hover(ctx, draft, start); err != nil {
			return "", err
		}
	}
	// Someone who has just typed a variable as an argument wants to know what comes next.
	if function, ok := callee(draft.Source, draft.Offset); ok && (text == "" || strings.HasPrefix(text, "var ")) {
		more, err := e.hover(ctx, draft, function)
		return strings.TrimSpace(text + "\n\n" + more), err
	}
	return text, nil
}

func (e *Editor) hover(ctx context.Context, draft Draft, offset int) (string, error) {
	if generated.IsName(draft.Source[offset:]) {
		return "", nil
	}
	draft.Offset = offset
	var hover struct{ Contents struct{ Value string } }
	err := e.gopls.ask(ctx, "textDocument/hover", draft, &hover)
	if errors.Is(err, errors.ErrUnsupported) {
		hover.Contents.Value, err = e.describe(ctx, draft), nil
	}
	lines := slices.DeleteFunc(strings.Split(unaliased(hover.Contents.Value), "\n"), func(line string) bool {
		return strings.Contains(line, " "+generated.Prefix) || strings.Contains(line, "]: file://") // the target of a [link]
	})
	return strings.TrimSpace(strings.Join(lines, "\n")), err
}

// withoutTimeit blanks the command before a timed statement, which is Go like any other.
func withoutTimeit(code string) string {
	const command = "%timeit "
	return strings.ReplaceAll(code, command, strings.Repeat(" ", len(command)))
}

func unaliased(text string) string { return strings.ReplaceAll(text, generated.ImportPrefix, "") }
