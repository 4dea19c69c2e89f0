package generated

import (
	"regexp"
	"testing"
)

func TestOnlyACellsFileIsOne(t *testing.T) {
	pattern := regexp.MustCompile(`(^|/)` + FilePattern + `$`)
	for path, want := range map[string]string{
		File("0123abcd"):              "0123abcd",
		"literal/" + File("0123abcd"): "0123abcd",
		"/home/go/grid/cell_state.go": "",
		"cell_0123xbcd.go":            "",
		"cell_0123abcd.go/main.go":    "",
		"my" + File("0123abcd"):       "",
	} {
		if got := Hash(path); got != want || pattern.MatchString(path) != (want != "") {
			t.Errorf("Hash(%q) = %q, want %q, as FilePattern has it", path, got, want)
		}
	}
}
