package program

import "testing"

func TestAPackageWithANamesakeIsNotLeftToChance(t *testing.T) {
	for range 10 {
		guesses.Clear()
		for _, c := range []struct{ name, selector, want string }{
			{"template", "New", "text/template"},
			{"template", "HTML", "html/template"},
			{"scanner", "Scanner", "text/scanner"},
			{"scanner", "ErrorList", "go/scanner"},
			{"pprof", "Profile", "runtime/pprof"},
			{"rand", "Intn", "math/rand"},
		} {
			if got := guess(t.Context(), c.name, map[string]bool{c.selector: true}); got != c.want {
				t.Fatalf("%s.%s is taken from %q", c.name, c.selector, got)
			}
		}
	}
}
