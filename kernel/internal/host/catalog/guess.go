package catalog

import (
	"context"
	"maps"
	"regexp"
	"slices"
)

// namesakes are the standard packages that share a name with another, in the order in which to try them, each with
// the members that only it has. A name with none of those means the usual one, which comes last.
var namesakes = map[string][]struct{ path, own string }{
	"template": {{"html/template", `HTML|HTMLAttr|CSS|JS|JSStr|URL|Srcset|OK|Err.*`}, {"text/template", ""}},
	"scanner":  {{"go/scanner", `Error.*|Mode|PrintError`}, {"text/scanner", ""}},
	"pprof":    {{"net/http/pprof", `Cmdline|Handler|Index|Symbol|Trace`}, {"runtime/pprof", ""}},
	"rand":     {{"math/rand", `Intn|Int31n?|Int63n?|NewSource|Read|Seed|Source64`}, {"math/rand/v2", ""}},
}

// cryptoRand are all the members of crypto/rand, which goimports prefers wherever it will do.
var cryptoRand = []string{"Int", "Prime", "Read", "Reader", "Text"}

// Guess returns the package that has a name and exports the selectors, as goimports would, or "".
func Guess(ctx context.Context, name string, selectors map[string]bool) string {
	members := slices.Sorted(maps.Keys(selectors))
	if name == "rand" && !slices.ContainsFunc(members, func(member string) bool { return !slices.Contains(cryptoRand, member) }) {
		return "crypto/rand"
	}
	for _, namesake := range namesakes[name] {
		if namesake.own == "" || slices.ContainsFunc(members, regexp.MustCompile("^("+namesake.own+")$").MatchString) {
			return namesake.path
		}
	}
	return search(ctx, name, members)
}

// Usual picks among standard packages of one name, where there are no selectors to go by.
func Usual(paths []string) string {
	if slices.Contains(paths, "math/rand") {
		return "math/rand"
	}
	if all := namesakes[AssumedName(paths[0])]; all != nil {
		return all[len(all)-1].path
	}
	return slices.Min(paths)
}
