package rewrite

import (
	"fmt"
	"go/ast"
	"go/types"
	"strconv"
	"strings"

	"puzzlebook/internal/edit"
	"puzzlebook/internal/protocol/generated"
)

// libraries is how the program finds its settings: it records the calls of Go's setters, and compares variables before and after.
type libraries struct {
	variables []*types.Var
	getters   []*types.Func
	unkept    []string
	edits     []edit.Edit // for setters
}

func (l libraries) any() bool { return len(l.variables)+len(l.getters)+len(l.unkept)+len(l.edits) > 0 }

func (f file) libraries() (l libraries) {
	for _, s := range f.Settings {
		switch key := s.Name(); {
		case s.Variable != nil:
			l.variables = append(l.variables, s.Variable)
		case s.Getter != nil:
			l.getters = append(l.getters, s.Getter)
		case s.Setter == nil:
			l.unkept = append(l.unkept, strconv.Quote(key))
		default:
			if key != s.Key {
				key += " "
			}
			l.edits = append(l.edits, f.wrap(s.Setter, varsPackage, fmt.Sprintf("Setter(%q, ", key))...)
		}
	}
	for _, path := range f.Modules {
		l.variables = append(l.variables, f.Packages.Globals().Variables(path)...)
	}
	return l
}

// replay runs before users' initialisers: first the init functions that set a package up, and then the settings.
func (f file) replay() (head string, edits []edit.Edit) {
	for i, u := range f.SetUp {
		name := fmt.Sprint(generated.Prefix, i, "SetUp_init")
		edits = append(edits, f.replace(u.Syntax[0].Node().(*ast.FuncDecl).Name, name))
		head += name + "(); "
	}
	var names []string
	for _, name := range f.Replays {
		names = append(names, strconv.Quote(name))
	}
	head += fmt.Sprintf("return %s.Replay(%s)", f.aliases.Name(varsPackage), strings.Join(names, ", "))
	return "var _ = func() bool { " + head + " }()\n", edits
}
