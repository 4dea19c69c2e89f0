// Kernel is Puzzlebook's Jupyter kernel as a site runs it.
package main

import (
	"context"
	"log"
	"maps"
	"os"
	"slices"

	"puzzlebook/kernel/internal/host/browser"
	"puzzlebook/kernel/internal/host/catalog"
	"puzzlebook/kernel/internal/host/editor"
	"puzzlebook/kernel/internal/host/process"
	"puzzlebook/kernel/internal/host/server"
	"puzzlebook/kernel/internal/host/session"
	"puzzlebook/kernel/internal/host/widget"
	"puzzlebook/kernel/internal/host/wire"
)

func main() {
	index := must(browser.ReadIndex())
	catalog.Standard = func() []string {
		paths := slices.Sorted(maps.Keys(index.Packages))
		return append(slices.DeleteFunc(paths, func(path string) bool { return index.Packages[path].Module != nil }), "unsafe")
	}
	dir := must(os.Getwd())
	cells := must(session.New(must(browser.NewModule(index)), must(process.New()), dir))
	port := wire.NewPort(browser.Send)
	go func() {
		for {
			if err := port.Receive(browser.Receive()); err != nil {
				log.Print("dropped a message: ", err)
			}
		}
	}()
	server.New(port, server.Parts{
		Cells: cells, IsComplete: session.IsComplete, Editor: editor.New(cells, session.Commands(), index),
		Widgets: widget.NewHub(dir, os.Getenv("JPY_SESSION_NAME")), Log: log.Default(),
	}).Run(context.Background())
}

// must ends the kernel, and the page then shows why.
func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
