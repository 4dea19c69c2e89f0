package course

// A check can tell errOdd from errNegative only if it is given the variables. So the lesson gets a field that lists them.

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

var (
	errorName  = regexp.MustCompile(`^(EOF$|[eE]rr\p{Lu})`)
	errorValue = regexp.MustCompile(`^var \S+ (error |= errors \. New |= fmt \. Errorf )`)
)

// isError goes by how errors are made and named. The check passes over whatever turns out to be none.
func isError(d Decl) bool {
	isValue := d.Kind == token.VAR || d.Kind == token.CONST
	return isValue && (errorName.MatchString(d.Name()) || errorValue.MatchString(strings.Join(d.tokens, " ")))
}

// namedErrors returns those that the solutions use and that students know of:
// the ones that they are given, and a package's if a text or a comment names it.
func (w *Worked) namedErrors() (names []string) {
	all, told := latest(w.draft.worked), ""
	for text, isProse := range w.draft.prose {
		if !isProse {
			text = strings.Join(comment.FindAllString(text, -1), "\n")
		}
		told += text + "\n"
	}
	for _, d := range all.usedBy(w.isSolution) {
		for _, ref := range (definition{}).references(d) {
			declared, isOurs := all.find(ref.Name)
			switch qualified := ref.Name + "." + ref.Selector; {
			case isOurs && isError(declared) && w.draft.isGiven(declared):
				names = append(names, ref.Name)
			case !isOurs && errorName.MatchString(ref.Selector) && strings.Contains(told, qualified):
				names = append(names, qualified)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// errorsFunc writes the value of a lesson's Errors.
func errorsFunc(names []string) string {
	entries := make([]string, len(names))
	for i, name := range names {
		entries[i] = fmt.Sprintf("%q: %s", name, name)
	}
	return "func() map[string]any { return map[string]any{" + strings.Join(entries, ", ") + "} }"
}
