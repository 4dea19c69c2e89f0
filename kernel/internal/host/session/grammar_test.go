package session

// The grammar of the generated programs. In a rule, «T» is an expression of a type, «=T» a variable, «#» a digit,
// and «body T» or «body T x» the body of a function that returns a T and may have a parameter.
// Expressions have no effects, so that the order of evaluation, which Go leaves open, never matters.
// The first rule of a type needs no variable, and ends the recursion.
var expressions = map[string][]string{
	"int": {
		"«#»", "(«int» + «int»)", "(«=int» * «#» % 101)", "len(«[]int»)", "cap(«[]int»)", "*«*int»", "«*Node».n", "«=Node».grid[1]",
		"len(«string»)", "«map[string]int»[«string»]", "len(«chan int»)", "len(«=[3]int»)", "len(«=Stack[int]».items)",
	},
	"float64": {"«#».5", "(«=float64» / 2)", "float64(«int»)"},
	"string": {
		`"s«#»"`, `strings.Repeat("long«#»", 20)`, "tail(«string», «#»)", "strconv.Itoa(«int»)", `(tail(«string», 70) + "é")`,
		"«*strings.Builder».String()",
	},
	"bool": {
		"true", "(«=*int» == «*int»)", "(«=*Node» == «*Node»)", "(«=error» == «error»)", "(«=chan int» == «chan int»)",
		"(«int» < «int»)",
	},
	"[]int": {
		"[]int{«#», «#», «#», «#»}", "make([]int, 2, 5)", "[]int(nil)", "part(«[]int», «#»%3, «#»)", "«=[3]int»[:]", "«*Node».tags",
		"«*Node».grid[1:]", "«[][]int»[1]",
	},
	"[3]int": {"[3]int{«#», 0, 1}", "«*Node».grid"},
	"*int": {
		"new(int)", "(&«=int»)", "at(«[]int», «#»)", "(&«*Node».n)", "(&«=[3]int»[2])", "(&«=Node».grid[0])", "(*«**int»)",
	},
	"map[string]int": {`map[string]int{"s1": «#»}`, "map[string]int{«=string»: «int»}"},
	"map[int]*Node":  {"map[int]*Node{}", "map[int]*Node{0: «*Node», 1: «*Node»}", "map[int]*Node{«=int»: {n: «int»}}"},
	"Node":           {"(Node{n: «#»})", "(*«*Node»)", "(Node{next: «*Node», tags: «[]int», f: «func() int», held: «any»})"},
	"*Node": {
		"(&Node{n: «#»})", "(&«=Node»)", "orSelf(«*Node»)", "new(«Node»)", "(&«=Tagged».Node)", "cmp.Or(«map[int]*Node»[1], «*Node»)",
	},
	"Tagged":                {"(Tagged{Node: Node{n: «#»}})", "(Tagged{«Node», «*int», [2]any{«any», «Side»}})"},
	"Side":                  {"Side(«#»)", "Side(«int»)"},
	"map[string]func() int": {`map[string]func() int{"s1": counter(«#»)}`, `map[string]func() int{"s1": «func() int»}`},
	"**int":                 {"new(new(«#»))", "(&«=*int»)"},
	"[][]int":               {"[][]int{{«#»}, nil}", "[][]int{«[]int», «[]int»}"},
	"*big.Int":              {"big.NewInt(«#»)", "new(big.Int).Lsh(«=*big.Int», 40)"},
	"*list.List":            {"list.New()"},
	"Stack[int]":            {"(Stack[int]{})", "(Stack[int]{«[]int»})"},
	"func() int": {
		"counter(«#»)", "func() int { «body int» }", "func() int { «body int» }", "«*Node».Bump", "«=Node».Bump", "«Node».Area",
		"«Tagged».Area", "«=Tagged».Bump", "«*Node».Walker(«#»)", "«=map[string]func() int»[\"s1\"]",
		"«Shape».Area", "constant(«int»)", "twins(«int»)[0]", "«*strings.Builder».Len",
	},
	"func(int) int": {
		"double", "same[int]", "func(x int) int { «body int x» }", "compose(double, «func(int) int»)", "(&«=Stack[int]»).Push",
		"constant(«func(int) int»)()",
	},
	"[]func() int":  {"twins(«#»)", "[]func() int{«func() int», «func() int»}"},
	"iter.Seq[int]": {"upTo(new(«#»))", "upTo(«*int»)"},
	"chan int":      {"make(chan int, «#»)"},
	"Shape":         {"Shape(Side(«#»))", "Shape(«*Node»)", "Shape(«Node»)", "Shape(Lazy(«func() int»))"},
	"error": {
		`errors.New("e«#»")`, "NotFound", "io.EOF", `fmt.Errorf("in %w", «error»)`, "error(&Fault{«int»})", "error(nil)",
		`func() error { _, err := strconv.Atoi("x"); return err }()`,
	},
	"any": {
		"any(nil)", "any(«int»)", "any(«*int»)", "any(«[]int»)", "any(«Node»)", "any(«*Node»)", "any(«func() int»)", "any(«chan int»)",
		"any(«map[string]int»)", "any(«error»)", "«*Node».held", "any(struct{ a, b int }{«int», «#»})", "any(«iter.Seq[int]»)",
		"any(«Tagged»)", "any(«*big.Int»)", "any(«func(int) int»)", "any(«string»)",
	},
	"*strings.Builder": {"new(strings.Builder)"},
	"*rand.Rand":       {"rand.New(rand.NewSource(«#»))"},
	"*bufio.Scanner":   {`bufio.NewScanner(strings.NewReader("a\nb«#»\nc"))`},
}

var effects = []string{
	"«=int»++", "«=int» = «int»", "«=int» = call(«func() int»)", "«=int» = apply(«func(int) int», «#»)", "*«*int» += «#»",
	"«=[]int» = grow(«[]int», «int»)", "*at(«[]int», «#») = «int»", "«=[3]int»[«#»%3] = «int»", "«=Node».n += «#»",
	"«*Node».next = «*Node»", "«*Node».tags = «[]int»", "«*Node».f = «func() int»", "«*Node».held = «any»", "«*Node».Bump()",
	"«=Node».Bump()", "«=int» = call(«*Node».f)", "«=map[string]int»[«string»]++", "delete(«=map[string]int», «string»)",
	"«=map[int]*Node»[«#»%3] = «*Node»", "send(«=chan int», «int»)", "send(«=chan int», «#»)", "«=int» = receive(«chan int»)",
	"shut(«=chan int»)", "«=Stack[int]».Push(«int»)", "«=*strings.Builder».WriteString(«string»)", "«=*rand.Rand».Int()",
	"«=*bufio.Scanner».Scan()", "slices.Reverse(«[]int»)", "copy(«[]int», «[]int»)",
	"«=[]func() int» = grow(«=[]func() int», «func() int»)", "«=int», «=int» = «int», «int»",
	"for i := range 2 { «=[]func() int» = grow(«=[]func() int», func() int { i += «#»; return i + «int» }) }",
	"for i := range «iter.Seq[int]» { «=int» += i }",
	"*«**int» = «*int»", "«=[][]int»[0] = «[]int»", "«=*big.Int».Add(«*big.Int», «*big.Int»)", "«=*list.List».PushBack(«any»)",
	"«=map[string]func() int»[«string»] = «func() int»", "«=Tagged».extra[0] = «any»",
	"switch held := «any».(type) { case *int: «=func() int» = func() int { *held++; return *held }; case Node: «=func() int» = held.Bump }",
	"for _, x := range «[3]int» { «=func() int» = func() int { return x + «int» } }",
	"{ var wg sync.WaitGroup; wg.Go(func() { «=int»++ }); wg.Wait() }",
	"func() { defer func() { «=int» += «#» }(); «=int» = «int» }()",
	"{ const k = «#»; step := func() { «=int» += k }; step(); «=func() int» = func() int { step(); return k } }",
	"store(«*Node», func() int { «body int» })", "{ f := func() int { «body int» }; store(«*Node», f) }",
	"slices.SortFunc(«[]int», func(a, b int) int { return b - a })",
}

// outward effects are on the world, which a failed cell does not undo.
var outward = []string{
	"_, _ = «=*os.File».WriteString(«string»)", "_, _ = «=*os.File».Seek(«#», io.SeekStart)", "_ = «=*os.File».Close()",
	"_, _ = fmt.Fprint(«=*os.File», «int»)",
}
