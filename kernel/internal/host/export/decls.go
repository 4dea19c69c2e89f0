package export

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/internal/number"
)

// key is the name under which a declaration replaces an earlier one: Type.Method for a method.
func (p *piece) key(name *ast.Ident) string {
	function, ok := p.node.(*ast.FuncDecl)
	if !ok || function.Recv == nil || len(function.Recv.List) == 0 {
		return name.Name
	}
	receiver, _, _ := strings.Cut(strings.Trim(types.ExprString(function.Recv.List[0].Type), "*()"), "[")
	return receiver + "." + name.Name
}

func (p *piece) source() string { return p.text[p.start:p.end] }

func (p *piece) place() place { return place{p.number, p.start} }

// isInit reports whether the piece is a function that GoNB runs before each program.
func (p *piece) isInit() bool {
	key := p.key(p.names[0])
	_, isFunction := p.node.(*ast.FuncDecl)
	return isFunction && !strings.Contains(key, ".") && (key == "init" || strings.HasPrefix(key, "init_"))
}

// isTestFunction reports whether the piece belongs in main_test.go.
func (p *piece) isTestFunction() bool {
	function, ok := p.node.(*ast.FuncDecl)
	if !ok || !p.isTest || function.Recv != nil {
		return false
	}
	return slices.ContainsFunc([]string{"Test", "Benchmark", "Example", "Fuzz"}, func(prefix string) bool {
		return strings.HasPrefix(function.Name.Name, prefix)
	})
}

// chooseDecls keeps the last declaration of each name that compiles.
func (b *book) chooseDecls() {
	var all []*piece
	versions := map[string][]*piece{}
	for _, u := range b.cells {
		for _, p := range u.decls {
			if reason := b.broken[p.place()]; reason != "" {
				b.note(u.number, "%s of cell %d is left out, as it does not compile: %s.", p.key(p.names[0]), u.number, oneLine(reason))
				continue
			}
			all = append(all, p)
			for _, name := range p.names {
				versions[p.key(name)] = append(versions[p.key(name)], p)
			}
		}
	}
	b.declaredIn = map[string][]*piece{}
	for _, p := range all {
		counts := false
		for _, name := range p.names {
			key := p.key(name)
			switch rivals := versions[key]; {
			case name.Name == "_":
				counts = counts || len(p.names) == 1
			case rivals[len(rivals)-1] == p:
				counts, b.declaredIn[key] = true, rivals
				b.noteRivals(key, rivals)
			default:
				name.Name = "_" // it may be one constant of a block that still counts
			}
		}
		if counts {
			b.decls = append(b.decls, p)
		}
	}
}

func (b *book) noteRivals(key string, rivals []*piece) {
	if len(rivals) < 2 {
		return
	}
	cells := make([]string, len(rivals))
	for i, p := range rivals {
		cells[i] = strconv.Itoa(p.number)
	}
	last := rivals[len(rivals)-1].number
	b.note(last, "%s is declared more than once, in cells %s. The last wins, also for the code above it.", key, number.List(cells))
}

// declaredBetween reports whether a declaration takes a name after one cell, and no later than another.
func (b *book) declaredBetween(name string, after, by int) bool {
	return slices.ContainsFunc(b.declaredIn[name], func(p *piece) bool { return after < p.number && p.number <= by })
}
