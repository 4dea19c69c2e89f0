package persist

// A cell's defer runs when the cell ends, and in one program only after every later cell.
// So a file that it closes is saved as open, and whatever else it ends takes the variables that reach it.

import (
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"syscall"
	"unsafe"

	"puzzlebook/internal/protocol/manifest"
)

// ended says what has been ended, and how, as words to follow "it holds".
type ended struct {
	values   map[unsafe.Pointer]string // by a pointer or a channel
	paths    map[string]string
	contexts string // any that can be cancelled, as a cancel function does not tell its own
}

// End refuses the variables that reach a pointer's value or a channel. It ignores other values.
func (c *Catalog) End(value any, obstacle string) {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Pointer || v.Kind() == reflect.Chan {
		c.ended.values[v.UnsafePointer()] = obstacle
	}
}

// ClosedBy returns the receiver of a method value such as w.Close, and nil for any other function.
func (c *Catalog) ClosedBy(function any) any {
	v := reflect.ValueOf(function)
	if v.IsNil() {
		return nil
	}
	name, isBound := strings.CutSuffix(runtime.FuncForPC(v.Pointer()).Name(), "-fm")
	if !isBound || !manifest.Closes(name[strings.LastIndexByte(name, '.')+1:]) {
		return nil
	}
	if f := c.describe(c.layoutOf(v.Type()), (*interfaceHeader)(unsafe.Pointer(&function)).data); len(f.arguments) == 1 {
		return f.arguments[0]
	}
	return nil
}

// EndPath says why the open files at or within an absolute path are gone.
func (c *Catalog) EndPath(path, obstacle string) { c.ended.paths[path] = obstacle }

// EndContexts refuses the variables that hold a context which can be cancelled.
func (c *Catalog) EndContexts(obstacle string) { c.ended.contexts = obstacle }

func (e ended) ofPath(path string) string {
	for e.paths[path] == "" && path != filepath.Dir(path) {
		path = filepath.Dir(path)
	}
	return e.paths[path]
}

func (e ended) ofScan(s *scan) string {
	for l := range s.held {
		if e.contexts != "" && (l.name == "*context.cancelCtx" || l.name == "*context.timerCtx") {
			return e.contexts
		}
	}
	if len(e.values) == 0 {
		return ""
	}
	regions := merge(s.extents)
	for p, obstacle := range e.values {
		if s.handles[p] != nil || regionAt(regions, p) >= 0 {
			return obstacle
		}
	}
	return ""
}

// HoldOpen has the files that some variables reach, and those restored from now on, saved as open even if they are closed.
func (c *Catalog) HoldOpen(variables ...any) {
	c.duplicates = map[unsafe.Pointer]unsafe.Pointer{}
	for _, pointer := range variables {
		for handle, l := range scanVariable(c, "", pointer).handles {
			if l.kind == fileKind {
				c.hold(handle)
			}
		}
	}
}

// hold duplicates a file's descriptor. The two share an offset, so a flush before the close still counts.
func (c *Catalog) hold(handle unsafe.Pointer) {
	if c.duplicates == nil || c.duplicates[handle] != nil {
		return
	}
	raw, _ := fileOf(handle).SyscallConn() // fails only for nil
	_ = raw.Control(func(fd uintptr) {     // fails if it is closed already
		var status syscall.Stat_t
		if syscall.Fstat(int(fd), &status) != nil || status.Mode&syscall.S_IFMT != syscall.S_IFREG {
			return // the reader of a pipe waits for all its writers to close
		}
		if duplicate, err := dup(int(fd)); err == nil {
			c.duplicates[handle] = newFile(duplicate, fileOf(handle).Name())
		}
	})
}
