package session

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestDeclarationsAreRememberedAndReplacedByName(t *testing.T) {
	n := newNotebook(t)
	n.prints(`package whatever
import str "strings"
const (
	a = iota
	b
	c
)
type Pair[T any] struct{ x, y T }
func (p *Pair[T]) Swap() { p.x, p.y = p.y, p.x }
var greeting = str.ToUpper("hello")
func f() int { return 1 }
func main() { p := Pair[int]{1, 2}; p.Swap(); fmt.Println(greeting, f(), p, c) }`, "HELLO 1 {2 1} 2")
	n.prints("const b = 10\nfunc f() int { return 2 }\n%%\nfmt.Println(a, b, c, f(), str.Repeat(greeting, 2))", "0 10 2 2 HELLOHELLO")
	n.prints("%ls", "Imports\n  str \"strings\"\nConstants\n  a\n  b\n  c\nTypes\n  Pair\n"+
		"Variables\n  greeting\nFunctions\n  Pair.Swap\n  f")
	n.prints("%rm f Pair~Swap nothing", "Removed func f\nRemoved func Pair.Swap\nNothing is remembered as nothing")
	n.fails("%%\nf()", "undefined: f")
	n.run("%reset")
	n.prints("%list", "Nothing is remembered yet.")
}

func TestVariablesStartAnewInGoNBsCells(t *testing.T) {
	n := newNotebook(t)
	const declarations = "var count = 1\nvar q, r = divide()\nvar s, u = 1, 2\nfunc divide() (int, int) { return 7, 8 }\n"
	n.says(declarations+"%%\ncount++\nfmt.Println(count, q, r)", "2 7 8", "count starts anew")
	n.prints("var q, s = 0, 0\n%%\nfmt.Println(count, q, s, u)\ncount++", "1 0 0 2")
	n.fails("%%\nfmt.Println(r)", "undefined: r")
}

func TestInitFunctionsRunOncePerName(t *testing.T) {
	n := newNotebook(t)
	n.prints(`func init_a() { fmt.Print("a") }`+"\n"+`func init() { fmt.Print("plain ") }`, "plain a")
	n.prints(`func init_b() { fmt.Print("b") }`+"\n"+`func init_a() { fmt.Print("A") }`, "plain Ab")
}

func TestArguments(t *testing.T) {
	n := newNotebook(t)
	n.prints("var x = flag.Int(\"x\", 0, \"\")\nfunc show() { fmt.Println(*x, flag.Args()) }\n%% -x=1 \"a b\"\nshow()", "1 [a b]")
	n.prints("%exec show -x=2", "2 []")
	n.prints("%args -x=3\n//gonb:%main\nshow()", "3 []")
	n.prints("%%\nshow()", "0 []")
	n.fails("%exec missing", "undefined: missing")
	n.fails("func main() {}\n%%\nshow()", "line 1", "func main")
}

func TestImportsAreAddedAndDropped(t *testing.T) {
	n := newNotebook(t)
	n.prints("import (\n\"os\"\n. \"math\"\n_ \"embed\"\n\"example.invalid/never/used\"\n)\n"+
		"%%\nfmt.Println(Sqrt(4), rand.IntN(1), pousse.X)", "2 0 X")
	n.prints("%%\nstrings := []int{1}\nfmt.Println(strings, rand.Intn(1))", "[1] 0")
	n.fails("import \"nosuch\"\n%%\nnosuch.F()", "Cell [3], line 1", `cannot import "nosuch"`)
}

func TestShellCommands(t *testing.T) {
	n := newNotebook(t)
	n.prints("%%\nfmt.Println(\"go\")\n!echo commands \\\ncome first", "commands come first\ngo")
	n.says("!*cat main.go go.mod && go vet .", `fmt.Println("go")`, "module ")
	n.prints("!mkdir sub\n!*test \"$PWD\" = \"$GONB_TMP_DIR\"", "")
	n.run("%cd sub\n%env GREETING \"a b\"\n%env OTHER=c")
	n.prints("!echo $GREETING $OTHER $(basename $GONB_DIR) > note\n"+
		"%%\ntext, _ := os.ReadFile(\"note\")\nfmt.Print(string(text), os.Getenv(\"OTHER\"))", "a b c sub\nc")
	n.fails("%cd nowhere", "nowhere", "no such file")
	n.run("%env PATH /nowhere")
	n.prints("!*puzzlebook link", "")
}

func TestWholeCellCommands(t *testing.T) {
	n := newNotebook(t)
	n.run("%env NAME notes")
	n.run("%%writefile ${NAME}.txt\n%ls\n!one")
	n.run("//gonb:%%writefile -a notes.txt\ntwo\n")
	if got := n.read("notes.txt"); got != "%ls\n!one\ntwo\n" {
		t.Errorf("the file holds %q", got)
	}
	n.prints("%%script tr a-z A-Z\nquiet", "QUIET")
	n.prints("%%script wc -l | tr -d ' '\nno final newline", "1")
	n.prints("%%bash\nx=(1 2)\necho ${x[1]}", "2")
	n.fails("%%sh\nexit 3", "exit status 3")
	n.fails("\n%%bash\necho late", "first line")
	n.fails("%%writefile\ntext", "name one file")
}

func TestCapture(t *testing.T) {
	n := newNotebook(t)
	n.prints("%capture out.txt\n!echo one", "one")
	n.run("%capture -a out.txt\n!echo two")
	n.run("!echo three")
	if got := n.read("out.txt"); got != "one\ntwo\n" {
		t.Errorf("the capture holds %q", got)
	}
	n.fails("%capture "+filepath.Join("no", "folder"), "no such file")
}

func TestTestCells(t *testing.T) {
	n := newNotebook(t)
	n.says("func double(x int) int { return 2 * x }\nfunc TestOne(t *testing.T) { t.Log(double(2)) }\n%test",
		"Cell [1], line 2: 4", "--- PASS: TestOne")
	const second = "%test\nfunc TestTwo(t *testing.T) {}\nfunc BenchmarkSkipped(b *testing.B) { b.Skip(\"measured\") }"
	if out := n.says(second, "PASS: TestTwo", "measured"); strings.Contains(out, "TestOne") {
		t.Errorf("an earlier cell's test ran:\n%s", out)
	}
	n.says("%test", "PASS: TestOne", "PASS: TestTwo")
	n.prints(`%test ""`, "PASS")
	n.fails("%test\nfunc TestBad(t *testing.T) { t.Fail() }", "TestFailure")
	n.prints("%%\nfmt.Println(double(4))", "8")
}

func TestChangedFlagsRebuild(t *testing.T) {
	n := newNotebook(t)
	const cell = "var version = \"plain\"\n%%\nfmt.Println(version)"
	n.prints(cell, "plain")
	n.prints(`%goflags "-ldflags=-X main.version=flagged"`, `%goflags=["-ldflags=-X main.version=flagged"]`)
	n.prints(cell, "flagged")
	n.prints(`%goflags ""`, "%goflags=[]")
	n.prints(cell, "plain")
	n.run("%env GOFLAGS -ldflags=-X=main.version=environment")
	n.prints(cell, "environment")
}

func TestEmbedAndOtherFilesInTheBuildFolder(t *testing.T) {
	n := newNotebook(t)
	n.run("!*echo embedded > data.txt; echo 'package main; const other = 3' > other.go")
	n.prints("//go:embed data.txt\nvar data string\n%%\nfmt.Print(data, other)", "embedded\n3")
}

func TestCommandsThatOnlyAnswer(t *testing.T) {
	n := newNotebook(t)
	n.says("%version", "Puzzlebook", "go1.")
	help := n.says("%help")
	for _, name := range Commands() {
		if alias := name == "%list" || name == "%remove" || name == "%main"; !alias && !strings.Contains(help, name) {
			t.Errorf("%%help leaves out %s", name)
		}
	}
	for _, name := range []string{"%wasm", "%widgets", "%track", "%untrack", "%goworkfix", "%with_inputs", "%with_password"} {
		n.fails(name, name+" is not supported here: ")
	}
	n.fails("%rm", "usage: %rm NAME")
	n.fails("%reset everything", "usage: %reset [go.mod]")
	n.fails(`%env A "b`, "not closed")
	n.prints("// a comment\n\n", "")
}
