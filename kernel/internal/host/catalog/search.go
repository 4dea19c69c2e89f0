//go:build !js

package catalog

import (
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"golang.org/x/tools/imports"
)

// searches remembers what goimports has found, by the program that it was shown.
var searches sync.Map

// search asks goimports, which also looks through the modules on this machine.
func search(ctx context.Context, name string, members []string) string {
	source := "package main\n"
	for _, member := range members {
		source += fmt.Sprintf("var _ = %s.%s\n", name, member)
	}
	if found, ok := searches.Load(source); ok {
		return found.(string)
	}
	answer := make(chan string, 1)
	go func() { // goimports cannot be interrupted
		defer close(answer)
		fixed, _ := imports.Process(filepath.Join(os.DevNull, "main.go"), []byte(source), nil)
		if file, err := parser.ParseFile(token.NewFileSet(), "", fixed, parser.ImportsOnly); err == nil && len(file.Imports) == 1 {
			found, _ := strconv.Unquote(file.Imports[0].Path.Value)
			searches.Store(source, found)
			answer <- found
		}
	}()
	select {
	case found := <-answer:
		return found
	case <-ctx.Done():
		return ""
	}
}
