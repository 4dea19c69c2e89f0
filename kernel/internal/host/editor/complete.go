package editor

import (
	"cmp"
	"context"
	"go/token"
	"slices"
	"strings"
	"unicode/utf16"

	"puzzlebook/internal/protocol/generated"
)

// Complete returns the ways to go on from the cursor.
func (e *Editor) Complete(ctx context.Context, code string, cursor int) Completion {
	found := Completion{Start: nameStart(code, cursor), End: cursor}
	if start, ok := commandStart(code, cursor); ok {
		found.Start = start
		found.offer(code, "magic", e.commands...)
		return found
	}
	draft, ok := e.notebook.Draft(withoutTimeit(code), cursor)
	if !ok {
		return e.completeArgument(code, cursor)
	}
	text, start := textAt(draft.Source, draft.Offset)
	switch text {
	case inComment:
		return found
	case inString:
		return completeFile(e.notebook.WorkDir(), code, max(cursor-(draft.Offset-start), 0), cursor)
	}
	var list struct{ Items []completionItem }
	if e.gopls.ask(ctx, "textDocument/completion", draft, &list) == nil {
		found = completionOf(list.Items, code, cursor, positionOf(draft.Source, draft.Offset))
	} else if text == notText {
		found.add(code, e.namesAt(ctx, draft))
	}
	before := code[:found.Start]
	if inBareName := found.Start < cursor && !strings.HasSuffix(before, "."); text == notText && inBareName {
		if before == "" || strings.HasSuffix(before, "\n") { // gopls takes half a keyword for a statement
			found.offer(code, "keyword", "const", "func", "import", "type", "var")
		}
		found.offer(code, "module", e.notebook.Packages()...)
	}
	return found
}

// completeArgument completes a word in a % or ! command.
func (e *Editor) completeArgument(code string, cursor int) Completion {
	line := code[strings.LastIndexByte(code[:cursor], '\n')+1 : cursor]
	switch command, _, _ := strings.Cut(strings.TrimPrefix(line, "//gonb:"), " "); command {
	case "%rm", "%remove", "%exec":
		found := Completion{Start: nameStart(code, cursor), End: cursor}
		found.offer(code, "", e.notebook.Names()...)
		return found
	}
	return completeFile(e.notebook.WorkDir(), code, strings.LastIndexAny(code[:cursor], " \t\n\"'=<>|!")+1, cursor)
}

func (c *Completion) offer(code, kind string, words ...string) {
	var matches []Match
	for _, word := range words {
		matches = append(matches, Match{Text: word, Kind: kind})
	}
	c.add(code, matches)
}

// add adds, sorted, those of the matches that go on from what is typed and are not on offer yet.
func (c *Completion) add(code string, matches []Match) {
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(a.Text, b.Text) })
	for _, match := range matches {
		fits := strings.HasPrefix(match.Text, code[c.Start:c.End]) && !strings.Contains(match.Text, generated.Prefix)
		if fits && !slices.ContainsFunc(c.Matches, func(m Match) bool { return m.Text == match.Text }) {
			c.Matches = append(c.Matches, match)
		}
	}
}

type completionItem struct {
	Label, Detail, SortText string
	Kind                    int
	TextEdit                struct {
		NewText string
		Range   struct{ Start position }
	}
}

// completionOf turns gopls's items into a Completion. at is the cursor's position in the draft.
func completionOf(items []completionItem, code string, cursor int, at position) Completion {
	slices.SortStableFunc(items, func(a, b completionItem) int { return cmp.Compare(a.SortText, b.SortText) })
	found := Completion{Start: nameStart(code, cursor), End: cursor}
	typed := len(utf16.Encode([]rune(code[found.Start:cursor])))
	offered := map[string]bool{}
	for _, item := range items {
		text, kind := item.Label, kindName(item.Kind)
		if kind == "module" {
			// In an import path gopls may replace more than the last name, and Jupyter takes one range for all.
			replacement := []rune(item.TextEdit.NewText)
			text = string(replacement[min(max(at.Character-item.TextEdit.Range.Start.Character-typed, 0), len(replacement)):])
		} else if !token.IsIdentifier(text) && !token.IsKeyword(text) {
			continue // a template, such as a whole function literal
		}
		if text == "" || offered[text] || generated.IsName(text) {
			continue
		}
		offered[text] = true
		found.Matches = append(found.Matches, Match{Text: text, Kind: kind, Detail: unaliased(item.Detail)})
	}
	return found
}

// kindName names a CompletionItemKind of the protocol.
func kindName(kind int) string {
	switch kind {
	case 2, 3:
		return "function"
	case 5:
		return "field"
	case 6:
		return "variable"
	case 7, 8, 22, 25:
		return "type"
	case 9, 19:
		return "module"
	case 14:
		return "keyword"
	case 21:
		return "constant"
	}
	return ""
}
