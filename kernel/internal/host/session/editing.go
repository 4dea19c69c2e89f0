package session

import (
	"path/filepath"

	"puzzlebook/internal/cell"
	"puzzlebook/kernel/internal/host/catalog"
	"puzzlebook/kernel/internal/host/resolve"
)

// A Draft is a cell that is being typed, as one Go file that is not on disk.
type Draft struct {
	Dir    string // the module's folder
	Path   string
	Source string
	Offset int // of the cursor in Source, in bytes
}

// draftDir is apart from main.go, which declares the same names.
func (s *Session) draftDir() string { return filepath.Join(s.module.Dir(), "draft") }

// Draft returns false if the cursor, a byte offset, is not in Go code.
func (s *Session) Draft(code string, cursor int) (Draft, bool) {
	typed := cell.New(0, code)
	if cursor < 0 || cursor > len(code) || !typed.InGo(cursor) {
		return Draft{}, false
	}
	source, offset := resolve.ForEditor(*s.state.Load(), typed, cursor)
	return Draft{Dir: s.module.Dir(), Path: filepath.Join(s.draftDir(), "main.go"), Source: source, Offset: offset}, true
}

// Names returns the imports, declarations and kept values of earlier cells.
func (s *Session) Names() []string { return s.state.Load().Names() }

// WorkDir returns the folder that cells run in.
func (s *Session) WorkDir() string { return *s.workDir.Load() }

// Packages returns the names of the packages that need no import line.
func (*Session) Packages() []string { return catalog.Names() }

// IsComplete reports whether a console should run the code, or wait for more lines.
func IsComplete(code string) bool { return cell.New(0, code).Complete() }
