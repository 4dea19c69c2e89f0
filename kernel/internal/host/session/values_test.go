package session

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

func TestValuesAndChangesAreKept(t *testing.T) {
	n := newNotebook(t)
	secret := n.run("fmt.Print(\"once \")\nsecret, unused := rand.Int63(), 0\ncount := 1\ncount++\nfmt.Print(secret)").String()
	n.prints("%%\ncount *= 10\nfmt.Print(\"once \", secret)", secret)
	n.prints("func next() int { count++; return count }\nnext()", "21")
	n.prints("func main() { next() }", "")
	n.prints("count", "22")
	n.prints("count := next() + 100\nnext()", "124")
	n.prints("secret := fmt.Sprint(secret > -1)\nsecret := secret + \"!\"\nfmt.Println(secret)", "true!")
	n.says("%ls", "Kept values\n  count int = 124\n  secret string = \"true!\"\n  unused int = 0")
	if names := n.Names(); !slices.Equal(names, []string{"count", "next", "secret", "unused"}) {
		t.Errorf("the names are %q", names)
	}
	n.fails("count + secret", "line 1: invalid operation: count + secret")
	n.run("%rm unused")
	n.fails("unused", "undefined: unused")
	n.run("%reset")
	n.fails("secret", "undefined: secret")
	if files, _ := os.ReadDir(n.valuesDir()); len(files) > 0 {
		t.Errorf("%%reset left %v", files)
	}
}

func TestTheLastExpressionIsShown(t *testing.T) {
	n := newNotebook(t)
	if out := n.run("1 + 2"); len(out.results) != 1 || out.String() != "3\n" {
		t.Errorf("1 + 2 gave %d results, and %q", len(out.results), out)
	}
	n.prints(`strconv.Atoi("12")`, "12")
	n.fails(`strconv.Atoi("twelve")`, "Error: Cell [3]", `parsing "twelve": invalid syntax`)
	n.prints(`strconv.Itoa(1);`, "")
	n.prints(`1 + 2;`, "")
	n.prints(`time.Sleep(0)`, "")
	n.prints(`fmt.Println("no count")`, "no count")
}

func TestAGameIsKeptAndShared(t *testing.T) {
	n := newNotebook(t)
	n.run("game := pousse.NewGame(4)\nsame := game")
	out := n.run("game.Play(\"L1\", \"T1\", \"L1\")\ngame")
	if html, _ := out.results[0].Data["text/html"].(string); !strings.Contains(html, "<table") {
		t.Errorf("the game is not drawn: %v", out.results[0].Data)
	}
	n.prints("fmt.Println(same == game, len(same.Moves()))", "true 3")
}

func TestTheLibrarysValuesAreKept(t *testing.T) {
	n := newNotebook(t)
	const show = "\nnb.Show(words, solved, own, made, deal, numbers, best, grid, match, players, " +
		"counts, lengths, survey, sample, sample.ByMove(), standings, perfect, drawn, listed, picture)"
	before := n.run(`words := wordsearch.NewGame(wordsearch.NewBoard(63), wordsearch.English())
words.Guess("d 3 den")
solved := words.Board().Solve(wordsearch.English())
own := wordsearch.NewBoard(63).Solve(wordsearch.NewDictionary("mine", "den", "absent"))
made, _ := wordsearch.Make([]string{"gopher", "kernel"})
deal := chiffres.NewPuzzle(179, 3, 5, 6, 6, 7, 100)
numbers, _ := chiffres.NewGame(deal)
numbers.Play("6 + 7")
best, _ := deal.Solve()
grid, _ := pousse.NewGrid(3)
match, _ := pousse.ParseGame(pousse.NewGame(4).Text())
players := straights.Players{"random": pousse.Random{}, "greedy": pousse.Greedy{}}
counts, _ := wordcounts.Histogram(wordcounts.Seeds(0, 99))
lengths, _ := wordcounts.ByLength(wordcounts.Seeds(0, 99))
survey, _ := solvability.SweepSets(chiffres.Standard, [][]int{{3, 5, 6, 6, 7, 100}})
sample, _ := straights.Random(3, 100, 1)
standings, _ := straights.Tournament{Players: players, Games: 2}.Play()
perfect, _ := straights.Solve(3)
drawn, listed, picture := counts.Chart(), counts.Table(), board.Letters([]string{"ab"})` + show).String()
	n.holds(before, "den", "179", "greedy")
	n.prints(show, strings.TrimSpace(before))

	info, err := os.Stat(filepath.Join(n.valuesDir(), n.state.Load().Manifest()["words"].File))
	if err != nil || info.Size() > 50_000 {
		t.Errorf("a game seems to be saved with its dictionary: %v, %v", info, err)
	}
}

func TestValuesAreKeptWhole(t *testing.T) {
	n := newNotebook(t)
	n.run(`type node struct { next *node; label any }
type shape interface{ area() int }
type square[T ~int] struct{ side T }
func (s square[T]) area() int { return int(s.side * s.side) }
var ErrOwn = errors.New("own")
ring := &node{label: square[int]{3}}
ring.next = ring
numbers := []int{1, 2, 3, 4}
tail, third := numbers[1:3], &numbers[2]
byName := map[string]*node{"ring": ring}
errs := []error{errors.New("plain"), fmt.Errorf("read: %w", io.EOF), errors.Join(ErrOwn)}
_, missing := os.Open("missing")
hash := sha256.New()
hash.Write([]byte("a"))
dice, twin := rand.New(rand.NewSource(1)), rand.New(rand.NewSource(1))
big, pattern, now := big.NewInt(7), regexp.MustCompile("a+"), time.Now()
dice.Int();`)
	n.prints(`*third = 30
twin.Int()
hash.Write([]byte("bc"))
fmt.Println(ring.next == ring, byName["ring"] == ring, ring.label.(shape).area(), tail, cap(tail), numbers)
fmt.Println(errs, errors.Is(errs[1], io.EOF), errors.Is(errs[2], ErrOwn), errors.Is(missing, fs.ErrNotExist))
fmt.Printf("%.4x %v %v %v\n", hash.Sum(nil), dice.Int() == twin.Int(), big, pattern.FindString("baa"))
fmt.Println(time.Since(now) > 0, now.Location() == time.Local)`,
		"true true 9 [2 30] 3 [1 2 30 4]\n[plain read: EOF own] true true true\nba7816bf true 7 aa\ntrue true")
}

func TestWhatCannotBeKeptIsNamed(t *testing.T) {
	n := newNotebook(t)
	n.prints(`type job struct{ run func() }
_, cancel := context.WithCancel(context.Background())
c, fine := time.After(time.Hour), job{}
jobs := []job{{run: cancel}}
pipe, _, _ := os.Pipe()
order := new(binary.BigEndian)
hidden := func() any { type local int; return local(1) }()`, "")
	for name, cause := range map[string]string{
		"c": "it holds a timer (Cell [1], line 3)", "pipe": "it holds an open pipe",
		"jobs":   "it holds a closure made inside a library in the field run",
		"order":  "its type *binary.bigEndian is not exported",
		"hidden": "it holds a local, a type declared inside a function",
	} {
		n.fails(name, name+" was not kept: "+cause)
	}
	n.fails("\ncancel()", "line 2: cancel was not kept", "Make it in the cell that uses it")
	n.run("func g() { <-c }")
	n.fails("g()", "c, which Cell [8], line 1 uses, was not kept")
	n.run("_, fine.run = context.WithCancel(context.Background())")
	n.fails("fine", "fine was not kept", "(Cell [10])")
	n.prints("cancel := 1\ncancel", "1")
	n.says("%ls", "Lost values\n  c: it holds a timer")
}

func TestRedefiningATypeLosesOnlyItsValues(t *testing.T) {
	n := newNotebook(t)
	const types = "const size = 2\ntype inner [size]int\ntype outer struct{ in inner; list []int }\n"
	n.run(types + "list := []int{1}\no := outer{list: list}\nboxed := any(o)\nfunc first() int { return o.in[0] }")
	n.prints(types+"func (outer) method() {}\nfmt.Println(o, boxed)", "{[0 0] [1]} {[0 0] [1]}")
	n.says("const size = 3\nfmt.Println(list)", "[1]", "o is not kept: its type depends on size, which was redefined", "boxed is not kept")
	n.fails("o", "o was not kept", "Declare it again")
	n.fails("first()", "o, which Cell [1], line 7 uses, was not kept")
	n.prints("o := outer{in: inner{5}}\nfirst()", "5")
}

func TestKeptNamesFollowGoScopes(t *testing.T) {
	n := newNotebook(t)
	n.run("type point struct{ x int }\nfunc shout(s string) string { return strings.ToUpper(s) }")
	n.run("x, strings := 4, 2")
	n.prints("func local() int { x := 1; return x }\nfmt.Println(point{x: x}, map[int]int{x: strings}, local(), shout(\"a\"))",
		"{4} map[4:2] 1 A")
	n.prints("%%\nx := \"inner\"\nfmt.Println(x)", "inner")
	n.fails("func early() int { return later }\nearly()\nlater := 1", "later is used before the line that declares it has run")
	n.prints("var x = \"declared\"\nfmt.Println(x)", "declared")
}

func TestSpareCapacityIsNotWritten(t *testing.T) {
	n := newNotebook(t)
	n.run("bytes, pointers := make([]byte, 1, 50<<20), make([]*int, 0, 1<<20)\nbytes[:9000][8999] = 7")
	for name, entry := range n.state.Load().Manifest() {
		if size := testenv.Must(os.Stat(filepath.Join(n.valuesDir(), entry.File))).Size(); size > 20_000 {
			t.Errorf("%s takes %d bytes", name, size)
		}
	}
	n.run("bytes[:cap(bytes)][cap(bytes)-1] = 8")
	n.prints("fmt.Println(bytes[:9000][8999], slices.Max(bytes[:cap(bytes)]), cap(pointers))", "7 8 1048576")
}

func TestAPlotIsShownAsAPicture(t *testing.T) {
	out := newNotebook(t).run("p := plot.New()\np.Title.Text = `rise`\np")
	picture, _ := out.results[0].Data["image/png"].([]byte)
	if !bytes.HasPrefix(picture, []byte("\x89PNG")) || out.String() != "plot \"rise\"\n" {
		t.Errorf("it is shown as %.200q", out)
	}
}

func TestACellThatOnlyReadsAValueWritesNothing(t *testing.T) {
	n := newNotebook(t)
	n.run("m := map[int]*int{1: new(1)}")
	saved := func() string { return n.state.Load().Manifest()["m"].File }
	first := saved()
	n.prints("sum := *m[1] + len(m)\nfmt.Println(sum)", "2")
	if saved() != first {
		t.Error("the map was written again")
	}
	n.run("*m[1]++")
	if saved() == first {
		t.Error("the changed map was not written")
	}
}

func TestErrorsShowKeptValuesAsTheyWereWritten(t *testing.T) {
	n := newNotebook(t)
	n.run("p := new(0)\ndivide := func() int {\n\treturn 1 / *p\n}")
	n.holds(strings.Join(n.fails("divide()", "divide by zero"), "\n"), "Cell [1], line 3, in a function literal")
	n.fails("sum := *p + true", "invalid operation: *p + true")
	n.fails("_ = *p + true", "invalid operation: *p + true")
}

func TestAKeptClosureIsTracedAsItWasWritten(t *testing.T) {
	n := newNotebook(t)
	n.run("count := 0\nadd := func() {\n\tcount++\n\tcount *= 2\n}")
	traced := n.trace("add()\nother := func() { count-- }")
	if first := traced.frames[0]; strings.Contains(first.Caption, "_pb") || !strings.Contains(first.Text, "add()") {
		t.Errorf("the trace opens with %q: %s", first.Caption, first.Text)
	}
	traced.frame("count *= 2")
	n.prints("other()\ncount", "1")
}

func TestAGoroutineThatStillWritesDoesNotFailTheCell(t *testing.T) {
	n := newNotebook(t)
	n.says("p, other := new(0), 1\ngo func() { for { p = new(1) } }()", "1 goroutine still running")
	n.prints("fmt.Println(other)", "1")
}

func TestACellDoesNotReadValuesThatItDoesNotUse(t *testing.T) {
	n := newNotebook(t)
	n.run("huge := make([]byte, 100<<20)\nsmall := 1\nfunc size() int { return len(huge) }")
	file := filepath.Join(n.valuesDir(), n.state.Load().Manifest()["huge"].File)
	if err := os.Rename(file, filepath.Join(n.WorkDir(), "aside")); err != nil {
		t.Fatal(err)
	}
	n.prints("small++\nsmall", "2")
	n.fails("size()", "huge cannot be restored")
	if err := os.Rename(filepath.Join(n.WorkDir(), "aside"), file); err != nil {
		t.Fatal(err)
	}
	n.prints("fmt.Println(size() >> 20)", "100")
}
