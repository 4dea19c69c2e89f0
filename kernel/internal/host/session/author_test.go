package session

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

var (
	allTypes  = slices.Sorted(maps.Keys(expressions))
	usualType = []string{"int", "int", "[]int", "*int", "*Node", "Node", "func() int", "func() int", "[]func() int", "chan int"}
	zeroTypes = []string{"int", "string", "[]int", "[3]int", "Node", "Stack[int]", "[]func() int", "any", "error"}
	hole      = regexp.MustCompile(`«([^»]*)»`)
	// Where a cell and the one program differ, the text has ‹the cell's form¦the program's›.
	fork = regexp.MustCompile(`‹([^¦]*)¦([^›]*)›`)
)

// A generated variable has a name of its own in the one program, where no name may be declared twice.
type drawnVar struct {
	name, unique, typ string
	seen              bool // a function uses it, so it keeps its type
	local             bool
}

// An author writes one program, cell by cell.
type author struct {
	dice      *rand.Rand
	prefix    string
	count     int
	variables []*drawnVar
	functions map[string][]string // its own rules, by type
	top       strings.Builder     // the declarations of the one program
	inDecl    bool                // it is writing a declaration, which sees whichever variable has a name at the time
}

func pick[T any](a *author, among []T) T { return among[a.dice.IntN(len(among))] }

func (a *author) newName() string {
	a.count++
	return fmt.Sprint(a.prefix, "v", a.count)
}

func (a *author) anyType() string { return pick(a, pick(a, [][]string{allTypes, usualType})) }

func (a *author) visible(wanted func(*drawnVar) bool) (found []*drawnVar) {
	hidden := map[string]bool{}
	for _, v := range slices.Backward(a.variables) {
		if !hidden[v.name] && wanted(v) {
			found = append(found, v)
		}
		hidden[v.name] = true
	}
	return found
}

func (a *author) ofType(typ string) []*drawnVar {
	return a.visible(func(v *drawnVar) bool { return v.typ == typ })
}

func (a *author) use(v *drawnVar) string {
	if a.inDecl && !v.local {
		v.seen = true
		return "‹" + v.name + "¦(*see" + v.unique + ")›"
	}
	return "‹" + v.name + "¦" + v.unique + "›"
}

// expand fills in a rule, and returns false if a variable for it is lacking.
func (a *author) expand(rule string, fuel int) (text string, ok bool) {
	ok = true
	text = hole.ReplaceAllStringFunc(rule, func(match string) string {
		wanted := strings.Trim(match, "«»")
		if typ, isVariable := strings.CutPrefix(wanted, "="); isVariable {
			if len(a.ofType(typ)) == 0 {
				ok = false
				return ""
			}
			return a.use(pick(a, a.ofType(typ)))
		}
		if typ, isBody := strings.CutPrefix(wanted, "body "); isBody {
			return a.body(typ, fuel-1)
		}
		if wanted == "#" {
			return fmt.Sprint(a.dice.IntN(10))
		}
		return a.expression(wanted, fuel-1)
	})
	return text, ok
}

func (a *author) expression(typ string, fuel int) string {
	if found := a.ofType(typ); len(found) > 0 && (fuel <= 0 || a.dice.IntN(5) < 2) {
		return a.use(pick(a, found))
	}
	rules := slices.Concat(expressions[typ], a.functions[typ])
	if fuel <= 0 {
		rules = rules[:1]
	}
	for {
		if text, ok := a.expand(pick(a, rules), fuel); ok {
			return text
		}
	}
}

// block writes statements in a scope of their own. A local may hide another variable.
func (a *author) block(fuel int, end func() string) string {
	outer := len(a.variables)
	defer func() { a.variables = a.variables[:outer] }()
	var text strings.Builder
	for range a.dice.IntN(3) {
		v := &drawnVar{name: a.newName(), typ: a.anyType(), local: true}
		value := a.expression(v.typ, fuel)
		v.unique = v.name
		if other := pick(a, append(a.variables[:outer:outer], v)); a.dice.IntN(4) == 0 && other.name != "x" {
			if !slices.ContainsFunc(a.variables[outer:], func(v *drawnVar) bool { return v.name == other.name }) {
				v.name = other.name
			}
		}
		a.variables = append(a.variables, v)
		fmt.Fprintf(&text, "%[1]s := %s; _ = %[1]s; ", a.use(v), value)
	}
	for range a.dice.IntN(3) {
		text.WriteString(a.effect(effects, fuel) + "; ")
	}
	return text.String() + end()
}

func (a *author) body(wanted string, fuel int) string {
	typ, hasParameter := strings.CutSuffix(wanted, " x")
	if hasParameter {
		a.variables = append(a.variables, &drawnVar{name: "x", unique: "x", typ: "int", local: true})
		defer func() { a.variables = a.variables[:len(a.variables)-1] }()
	}
	return a.block(fuel, func() string { return "return " + a.expression(typ, fuel) })
}

func (a *author) effect(rules []string, fuel int) string {
	for range 20 {
		rule := pick(a, rules)
		if typ := a.anyType(); a.dice.IntN(6) == 0 {
			rule = "«=" + typ + "» = «" + typ + "»"
		}
		if text, ok := a.expand(rule, fuel); ok {
			return text
		}
	}
	return "{}"
}

// declare makes a new variable, which may take the name of an old one. It also returns what the one program does next.
func (a *author) declare(typ string, mayRedeclare bool) (name, after string) {
	v := &drawnVar{name: a.newName(), typ: typ}
	v.unique = v.name
	old := a.visible(func(old *drawnVar) bool { return !old.seen || old.typ == typ })
	if mayRedeclare && len(old) > 0 && a.dice.IntN(4) == 0 {
		other := pick(a, old)
		v.name, v.seen = other.name, other.seen
	}
	fmt.Fprintf(&a.top, "var see%s *%s\n", v.unique, typ)
	for _, other := range append(a.variables, v) {
		if other.name == v.name && other.typ == typ {
			after += fmt.Sprintf("; see%s = &%s", other.unique, v.unique)
		}
	}
	a.variables = append(a.variables, v)
	return "‹" + v.name + "¦" + v.unique + "›", "‹¦" + after + "›"
}

func (a *author) definition() string {
	typ := a.anyType()
	value := a.expression(typ, 3)
	switch old := a.visible(func(v *drawnVar) bool { return v.typ != "*os.File" }); a.dice.IntN(10) {
	case 0:
		typ = pick(a, zeroTypes)
		name, after := a.declare(typ, true)
		return "var " + name + " " + typ + after
	case 1:
		name, after := a.declare(typ, true)
		return "var " + name + pick(a, []string{"", " " + typ}) + " = " + value + after
	case 2, 3:
		if len(old) > 0 {
			assigned := pick(a, old)
			form := pick(a, []string{"%s, %s := %s, %s%s", "%s, %s := two[" + assigned.typ + "](%s, %s)%s"})
			other := a.expression(assigned.typ, 2)
			name, after := a.declare(typ, false)
			return fmt.Sprintf(form, a.use(assigned), name, other, value, after)
		}
	case 5: // closures over the locals of a function that has returned
		typ = pick(a, []string{"func() int", "[]func() int", "Node"})
		value = "func() " + typ + " { " + a.body(typ, 3) + " }()"
	case 4:
		if a.dice.IntN(3) == 0 {
			file := a.newName()
			name, after := a.declare("*os.File", true)
			return fmt.Sprintf(pick(a, []string{"var %s, _ = os.Create(%q)%s", "%s := must(os.Create(%q))%s"}), name, file, after)
		}
	}
	name, after := a.declare(typ, true)
	return name + " := " + value + after
}

func (a *author) print(v *drawnVar) string {
	return fmt.Sprintf("fmt.Println(%q, show(%s, 3))", a.prefix+" "+v.name, a.use(v))
}

// function declares one, which later rules may call. As that happens inside expressions, it has no effects of its own.
func (a *author) function() string {
	a.inDecl = true
	defer func() { a.inDecl = false }()
	name, typ := a.newName()+"f", a.anyType()
	text := fmt.Sprintf("func %s() %s { return %s }", name, typ, a.expression(typ, 3))
	rule := name + "()"
	if a.dice.IntN(2) == 0 {
		text, typ, rule = fmt.Sprintf("func %s() int { %s }", name, a.body("int", 2)), "func() int", name
	}
	a.functions[typ] = append(a.functions[typ], rule)
	a.top.WriteString(fork.ReplaceAllString(text, "$2") + "\n")
	return "‹" + fork.ReplaceAllString(text, "$1") + "¦›"
}

func (a *author) statement() string {
	all := a.visible(func(*drawnVar) bool { return true })
	switch n := a.dice.IntN(20); {
	case n < 7 || len(all) == 0:
		return a.definition()
	case n < 13:
		return a.effect(effects, 3)
	case n < 14:
		return a.effect(outward, 1)
	case n < 15:
		return "if (" + a.expression("bool", 2) + ") { " + a.block(2, func() string { return "" }) + " }"
	case n < 17:
		return a.function()
	}
	return a.print(pick(a, all))
}

// packageVariable is a var for a cell of declarations alone.
func (a *author) packageVariable() string {
	a.inDecl = true
	defer func() { a.inDecl = false }()
	typ := a.anyType()
	value := a.expression(typ, 3)
	if a.dice.IntN(4) == 0 {
		typ, value = "int", "call("+a.expression("func() int", 2)+")"
	}
	name, after := a.declare(typ, false)
	return "var " + name + " = " + value + after
}
