package globals

import (
	"go/types"
	"regexp"
	"strings"

	"puzzlebook/kernel/internal/host/typename"
)

// These lists hold what summary.go finds in Go 1.26, less its caches and counters,
// and the functions that change the process or have no Go source.
var (
	setters    = anyOf(`[a-z][\w/]*\.Set[A-Z]\w*`, `runtime\.GOMAXPROCS`, `syscall\.(Set(e|re|res)?[ug]id|Umask)`)
	notSetters = anyOf(`runtime\.SetFinalizer`, `net/http\.SetCookie`, `syscall\.Set[A-Z]\w*`)
	registrars = anyOf(
		`[a-z][\w/]*\.Register\w*`, `expvar\.Publish`, `mime\.AddExtensionType`, `net/http\.Handle(Func)?`,
		`os/signal\.(Ignore|Reset)`, `syscall\.Set(priority|rlimit)`,
	)
	// What these do is tied to their result or to a running goroutine, so another call would not be the same.
	unrepeatable = anyOf(
		`flag\.(Set|Var|TextVar|Func|BoolFunc|(Bool|Duration|Float64|Int|Int64|String|Uint|Uint64)(Var)?)`,
		`expvar\.New\w+`, `net/rpc\.HandleHTTP`, `os/signal\.Notify`, `runtime/cgo\.NewHandle`,
		`runtime/pprof\.(NewProfile|StartCPUProfile)`, `runtime/trace\.Start`, `syscall\.(Chroot|Mmap)`,
	)
	undoers = map[string]string{
		"os/signal.Stop": "os/signal.Notify", "runtime/pprof.StopCPUProfile": "runtime/pprof.StartCPUProfile",
		"runtime/trace.Stop": "runtime/trace.Start", "syscall.Munmap": "syscall.Mmap",
	}
	getters = anyOf(`log(/slog)?\.Default`, `crypto/(ecdh|elliptic)\.[PX]\d+`, `crypto/hpke\.(AES|ChaCha|HKDF|MLKEM|SHAKE)\w+`)

	// What these packages change is the world outside, or is only for speed. They are also slow to read.
	unread = anyOf(`(runtime|internal)(/.*)?`, `fmt`, `net`, `os`, `reflect`, `regexp`, `syscall`, `time`)
	stores = anyOf(`(Store|Add|And|Or|Swap|CompareAnd|LoadOrStore|LoadAndDelete|Delete|Clear)\w*`)
)

func anyOf(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(` + strings.Join(patterns, "|") + `)$`)
}

func listedEffect(f *types.Func) Effect {
	name := f.FullName()
	effect := Effect{Undoes: undoers[name], Gets: getters.MatchString(name)}
	switch {
	case name == "log/slog.Default":
		effect.ReplacedBy = "log/slog.SetDefault"
	case strings.HasPrefix(name, "puzzlebook/") || notSetters.MatchString(name):
	case unrepeatable.MatchString(name):
		effect.Unrepeatable = []string{name}
	default:
		effect.Sets, effect.Registers = setters.MatchString(name), registrars.MatchString(name)
	}
	return effect
}

// readers says what depends on some settings, where that is not just their whole package.
var readers = []struct{ setting, members *regexp.Regexp }{
	{
		anyOf(`net/http\.(Handle|HandleFunc|DefaultServeMux)`, `net/rpc\.HandleHTTP`),
		anyOf(`net/http\.((ListenAnd)?Serve(TLS)?|Server|DefaultServeMux)`, `net/http/httptest\.New\w*Server`),
	},
	{anyOf(`flag\..*`), anyOf(`flag\.(CommandLine|Lookup|NFlag|PrintDefaults|Set|Usage|Visit|VisitAll)`)},
	{anyOf(`os/signal\.Notify`), anyOf(`os/signal\.Ignored`)},
	{anyOf(`os\.Stdin`), anyOf(`os\.Stdin`, `fmt\.Scan\w*`)},
	{anyOf(`os\.Stdout`), anyOf(`os\.Stdout`, `fmt\.Print\w*`)},
	{anyOf(`os\.Stderr`), anyOf(`os\.Stderr`)},
	{anyOf(`log(/slog)?\..*`), anyOf(`log\.(Default|Fatal|Flags|Output|Panic|Prefix|Print|Writer)\w*`,
		`log/slog\.(Default|With|(Debug|Info|Warn|Error|Log)(Context|Attrs)?)`)},
}

// Reads reports whether what a package's member does may depend on a setter or a variable.
func Reads(member, setting typename.Name) bool {
	for _, r := range readers {
		if r.setting.MatchString(setting.String()) {
			return r.members.MatchString(member.String())
		}
	}
	parent, _, isInternal := strings.Cut(setting.Path+"/", "/internal/")
	return member.Path == setting.Path || isInternal && strings.HasPrefix(member.Path+"/", parent+"/")
}

// Primers holds, for types whose methods read a table that only their constructor fills, a call of that constructor.
var Primers = map[string]string{
	"*compress/flate.decompressor": "_ = compress/flate.NewReader(nil)",
	"*crypto/des.desCipher":        "_, _ = crypto/des.NewCipher(make([]byte, 8))",
	"*crypto/des.tripleDESCipher":  "_, _ = crypto/des.NewCipher(make([]byte, 8))",
	"*hash/crc32.digest":           "_ = hash/crc32.NewIEEE()",
}

var (
	pure = anyOf(
		`\(?\*?(bytes|cmp|container/\w+|context|errors|log/slog|maps|math|math/big|net/netip|net/url|regexp)\..*`,
		`\(?\*?(slices|sort|strconv|strings|unicode(/\w+)?|unique)\..*`, `fmt\.(Errorf|Sprint\w*)`, `\(error\)\.Error`,
	)
	// These print, read the clock, move through a buffer, or return an iterator that works once.
	impure = anyOf(
		`.*log/slog.*\.(Debug|Info|Warn|Error|Log|Set)\w*`, `context\.(AfterFunc|With(Deadline|Timeout)\w*)`,
		`(bytes|strings)\.(\w+Seq|Lines)`, `\(\*(bytes|strings)\.\w+\)\.(Next|Read|Write)\w*`,
	)
)

// IsPure reports whether a library's function is known to give the same result each time, and to do nothing else.
func IsPure(f *types.Func) bool {
	return pure.MatchString(f.FullName()) && !impure.MatchString(f.FullName())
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
