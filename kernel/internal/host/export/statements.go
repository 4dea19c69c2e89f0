package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzlebook/kernel/internal/host/typename"
)

func (f *file) writeMain() {
	usesArgs := slices.ContainsFunc(f.pieces, func(p *piece) bool { return p.uses("os", "Args") })
	f.body.WriteString("func main() {")
	for _, s := range f.cells {
		text := s.prose
		for _, command := range s.commands {
			text += command(f) + "\n"
		}
		switch {
		case s.leftOut != "":
			text += proseComment(s.leftOut) + "//\n" + commentedOut(s.text)
		case s.isWrapped():
			text += "func() {\n" + f.steps(s, usesArgs) + "}()\n"
		default:
			text += f.steps(s, usesArgs)
		}
		if strings.TrimSpace(text) != "" {
			f.add(origin{cell: s}, "\n"+text)
		}
	}
	f.body.WriteString("}\n")
}

// steps writes a cell in the order in which its program would run: variables, init functions, and then the rest.
func (f *file) steps(s *section, usesArgs bool) (text string) {
	before, closing := f.prologues[s], s.closing
	if before.newFlags || len(s.steps) > 0 && usesArgs {
		text += f.arguments(s.args, before.newFlags)
	}
	write := func(p *piece) {
		if f.staysOnTop(p) {
			return
		}
		if p.spaced && text != "" {
			text += "\n"
		}
		if p.kind == body {
			text, closing = text+closing, ""
		}
		text += p.above + f.step(p) + p.beside + "\n"
		for _, v := range p.declares {
			if h := f.homes[v]; !h.read && !h.global { // which a notebook allows and Go does not
				text += "_ = " + h.name + "\n"
			}
		}
	}
	vars, rest := slices.Clone(before.resets), s.steps
	for ; len(rest) > 0 && rest[0].kind == varDecl; rest = rest[1:] {
		vars = append(vars, rest[0])
	}
	slices.SortStableFunc(vars, s.again.compare)
	for _, p := range vars {
		if p.cell == s {
			write(p)
		} else {
			text += f.assignment(p, true) + " // the notebook starts it anew here\n"
		}
	}
	for _, name := range before.inits {
		if name == "init" {
			name = f.names.setUp
		}
		text += name + "()\n"
	}
	if before.newFlags && rest[0].decl == nil { // func main parses them itself
		text += f.pkg("flag") + ".Parse()\n"
	}
	for _, p := range rest {
		write(p)
	}
	return text + closing
}

// arguments starts a cell's program with its own command line.
func (f *file) arguments(args []string, newFlags bool) string {
	list := ""
	for _, arg := range args {
		list += ", " + strconv.Quote(arg)
	}
	text := fmt.Sprintf("%[1]s.Args = []string{%[1]s.Args[0]%s}\n", f.pkg("os"), list)
	if newFlags {
		text += fmt.Sprintf("%[1]s.CommandLine = %[1]s.NewFlagSet(%s.Args[0], %[1]s.ExitOnError)\n", f.pkg("flag"), f.pkg("os"))
	}
	return text
}

func (f *file) step(p *piece) string {
	// A := assigns to an earlier variable only if that is in the same scope.
	isOutside := func(target int) bool {
		v := p.names[target].variable
		return v != nil && (f.homes[v].global || v.by.cell != p.cell && p.cell.isWrapped())
	}
	if slices.ContainsFunc(p.targets, isOutside) {
		text := ""
		for _, v := range p.declares {
			if !f.homes[v].global {
				text += f.declaration(v)
			}
		}
		return text + f.assignment(p, false)
	}

	text := strings.TrimSpace(f.copy(p))
	switch {
	case p.closes != nil && p.cell.isWrapped():
		return "_ = " + f.homes[p.closes].name + " // Its deferred Close is left out, as later cells may use the file."
	case p.kind == body && p.needsFunc:
		return "func() {\n" + text + "\n}()"
	case p.hasLocals:
		return "{\n" + text + "\n}"
	case p.shows == asText:
		return f.pkg("fmt") + ".Println(" + text + ")"
	case p.shows == asFailure && strings.Contains(text, "{"): // which would open the body of the if
		return f.orFatal("(" + text + ")")
	case p.shows == asFailure:
		return f.orFatal(text)
	case p.shows == asPicture:
		return f.pkg(libraryModule+"/kernel/nb") + ".Show(" + text + ")"
	}
	return text
}

// assignment writes a declaration as an assignment to variables that are declared elsewhere.
func (f *file) assignment(p *piece, again bool) string {
	var left, right []string
	for _, target := range p.targets {
		switch v := p.names[target].variable; {
		case v == nil && p.values > 0:
			left = append(left, "_")
		case p.values > 0:
			left = append(left, f.homes[v].name)
		case v != nil && (again || f.homes[v].same != nil):
			zero := v.zero
			if zero == "" {
				zero = typename.Qualify(v.typ, f.pkg) + "{}"
			}
			left, right = append(left, f.homes[v].name), append(right, zero)
		}
	}
	if p.values > 0 {
		right = []string{f.copyBetween(p, p.values, p.end())}
	}
	if len(left) == 0 {
		return ""
	}
	return strings.Join(left, ", ") + " = " + strings.Join(right, ", ")
}
