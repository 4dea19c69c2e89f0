package globals

import (
	"go/types"
	"regexp"
	"strings"

	"puzzlebook/kernel/internal/host/typename"
)

// An Effect is what a call does to the state of Go's own packages.
type Effect struct {
	Sets      bool // it is a setter, whose last call decides
	Registers bool // or one whose calls add up

	Unrepeatable []string // the setters that it calls or is, whose calls no later cell can make again
	Undoes       string   // one of those, as "runtime/pprof.StartCPUProfile"

	Gets bool // it takes nothing, and returns a pointer that a variable of its package holds
}

// These lists hold the functions of Go 1.26 that change a package-level variable or the process, but for caches and counters.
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

	// These variables change by being used, or are used by most cells.
	usedAsIs       = anyOf(`os\.Std\w+`, `time\.\w+`, `net/http\.DefaultTransport`, `net\.DefaultResolver`, `crypto/rand\.Reader`)
	errorInterface = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)
)

func anyOf(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(` + strings.Join(patterns, "|") + `)$`)
}

func listedEffect(f *types.Func) Effect {
	name := f.FullName()
	effect := Effect{Undoes: undoers[name], Gets: getters.MatchString(name)}
	switch {
	case strings.HasPrefix(name, "puzzlebook/") || notSetters.MatchString(name):
	case unrepeatable.MatchString(name):
		effect.Unrepeatable = []string{name}
	default:
		effect.Sets, effect.Registers = setters.MatchString(name), registrars.MatchString(name)
	}
	return effect
}

// IsWatched reports whether a cell that names a variable should look for changes to it.
// Some count only where the code is seen to change them.
func IsWatched(v *types.Var, isChanged bool) bool {
	if fields, ok := v.Type().Underlying().(*types.Struct); ok && fields.NumFields() == 0 || NameOf(v) == "flag.CommandLine" {
		return false
	}
	return isChanged || !usedAsIs.MatchString(NameOf(v)) && !types.Implements(v.Type(), errorInterface) && !describesTypes(v)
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
	return member.Path == setting.Path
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
