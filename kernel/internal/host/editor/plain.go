package editor

// This file is the help that there is without gopls.

import (
	"context"
	"go/scanner"
	"go/token"
	"go/types"
	"strings"
)

const needsGopls = "Full documentation and completion need gopls, which is not installed yet. " +
	"`puzzlebook lab` fetches it in the background.\nOr run `go install golang.org/x/tools/gopls@latest`, and put it on PATH."

// knownWords returns what could be at the cursor, judged without types. After a dot, these are the names
// that follow a dot elsewhere in the program. Otherwise they are its other names, and Go's own.
func knownWords(draft Draft, kept []string) (words []string) {
	start := nameStart(draft.Source, draft.Offset)
	member := strings.HasSuffix(draft.Source[:start], ".")
	if !member {
		words = append(types.Universe.Names(), kept...)
		for keyword := token.BREAK; keyword.IsKeyword(); keyword++ {
			words = append(words, keyword.String())
		}
	}
	file := token.NewFileSet().AddFile("", -1, len(draft.Source))
	var s scanner.Scanner
	s.Init(file, []byte(draft.Source), nil, 0)
	for previous := token.ILLEGAL; previous != token.EOF; {
		pos, kind, text := s.Scan()
		if kind == token.IDENT && file.Offset(pos) != start && member == (previous == token.PERIOD) {
			words = append(words, text)
		}
		previous = kind
	}
	return words
}

// goDoc asks the go command about the name at the cursor, or else about the function that is being called.
// It knows only names of the form package.Name.
func (e *Editor) goDoc(ctx context.Context, draft Draft) string {
	places := []int{draft.Offset}
	if function, ok := callee(draft.Source, draft.Offset); ok {
		places = append(places, function)
	}
	for _, offset := range places {
		name, start := nameAt(draft.Source, offset)
		pkg, dotted := strings.CutSuffix(draft.Source[:start], ".")
		pkg = pkg[nameStart(pkg, len(pkg)):]
		if !dotted || !token.IsIdentifier(pkg) || !token.IsExported(name) {
			continue
		}
		if text := e.tools.Doc(ctx, draft.Dir, pkg+"."+name); text != "" {
			return text
		}
	}
	return ""
}
