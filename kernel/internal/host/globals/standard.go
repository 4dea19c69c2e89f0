package globals

import (
	"go/types"
	"regexp"
	"strings"
)

// These lists hold what summary.go finds in Go 1.26, less its caches and counters,
// and the functions that change the process or have no Go source.
var (
	setters = anyOf(
		`[a-z][\w/]*\.(Set[A-Z]|Register)\w*`,
		`flag\.(Set|Var|TextVar|Func|BoolFunc|(Bool|Duration|Float64|Int|Int64|String|Uint|Uint64)(Var)?)`,
		`expvar\.(New\w+|Publish)`, `math/rand\.Seed`, `mime\.AddExtensionType`, `net/http\.Handle(Func)?`, `net/rpc\.HandleHTTP`,
		`os/signal\.(Ignore|Notify)`, `runtime\.GOMAXPROCS`, `runtime/cgo\.NewHandle`,
		`runtime/pprof\.(NewProfile|StartCPUProfile)`, `runtime/trace\.Start`,
		`syscall\.(Chroot|Mmap|Set(e|re|res)?[ug]id|Setpriority|Setrlimit|Umask)`,
	)
	notSetters = anyOf(`runtime\.SetFinalizer`, `net/http\.SetCookie`, `puzzlebook/.*`)
	getters    = anyOf(`log(/slog)?\.Default`, `crypto/(ecdh|elliptic)\.[PX]\d+`, `crypto/hpke\.(AES|ChaCha|HKDF|MLKEM|SHAKE)\w+`)
	undoers    = map[string]string{
		"os/signal.Stop": "signal.Notify", "runtime/pprof.StopCPUProfile": "pprof.StartCPUProfile",
		"runtime/trace.Stop": "trace.Start", "syscall.Munmap": "syscall.Mmap",
	}

	// What these packages change is the world outside, or is only for speed. They are also slow to read.
	unread = anyOf(`(runtime|internal)(/.*)?`, `fmt`, `net`, `os`, `reflect`, `regexp`, `syscall`, `time`)
	stores = anyOf(`(Store|Add|And|Or|Swap|CompareAnd|LoadOrStore|LoadAndDelete|Delete|Clear)\w*`)
)

func anyOf(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(` + strings.Join(patterns, "|") + `)$`)
}

func listedEffect(f *types.Func) Effect {
	name := f.FullName()
	return Effect{
		Sets: setters.MatchString(name) && !notSetters.MatchString(name), Undoes: undoers[name],
		Gets: getters.MatchString(name), Fixed: name == "log.Default",
	}
}

// listedSummary stands in for source that does not show what a function does.
// A lock, a pool or a Once leaves nothing that the next cell could miss.
func listedSummary(f *types.Func) (s summary, listed bool) {
	path := f.Pkg().Path()
	if path != "sync/atomic" && !strings.HasPrefix(f.FullName(), "(*sync.Map)") {
		return s, path == "sync" || unread.MatchString(path)
	}
	s.result = origin{parameter: 1}
	if stores.MatchString(f.Name()) {
		s.parameters = []int{1}
	}
	return s, true
}
