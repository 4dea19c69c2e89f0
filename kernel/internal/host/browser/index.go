// Package browser is the kernel's system when it runs as WebAssembly in JupyterLite: a [build.Module] that calls
// Go's own compiler and linker, and web workers in place of processes.
//
// The scripts in web/ carry files and messages between four kinds of thread:
//
//	page      extension.js registers the kernel, and lends it JupyterLite's files; store.js downloads and keeps
//	kernel    one for each notebook: kernel.js runs this Go, and holds the files of files.js
//	tools     one for the page: the compiler and the linker, on files of their own
//	program   one for each run of a cell. Its system calls are messages to the kernel's worker
package browser

import (
	"embed"
	"fmt"

	"puzzlebook/kernel/internal/host/build"
)

// An Index says what a site holds. It names each file by a hash of its content, and all of them are gzipped.
type Index struct {
	Language                      string // such as go1.26
	Worker, Kernel, Compile, Link string
	Packages                      map[string]Package // by import path
	Sizes                         map[string]int     // of each file, as it is downloaded
}

// A Package is one that cells can import.
type Package struct {
	Imports []string      `json:",omitempty"`
	Module  *build.Origin `json:",omitempty"` // nil in the standard library
	Archive string
	Docs    string `json:",omitempty"` // a JSON object with the comment of each Name and Type.Name
	Source  string `json:",omitempty"` // one with the text of each file, for a package whose variables the kernel compares
}

//go:embed web
var web embed.FS

// Extension returns the script that JupyterLite loads. It knows its kernel, since a browser may keep it past the next publishing.
func (x *Index) Extension() []byte {
	body := scripts("calls", "store", "drive", "notebooks", "notice", "extension")
	return fmt.Appendf(nil, "(() => {\nconst writtenFor = %q;\n%s})();\n", x.Worker+x.Kernel, body)
}

// WorkerScript returns the script of every worker, to follow Go's own wasm_exec.js.
func WorkerScript() []byte {
	return scripts("calls", "files", "descriptors", "go", "process", "kernel", "worker")
}

func scripts(names ...string) (joined []byte) {
	for _, name := range names {
		script, err := web.ReadFile("web/" + name + ".js")
		if err != nil {
			panic(err)
		}
		joined = append(joined, script...)
	}
	return joined
}
