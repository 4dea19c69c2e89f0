package session

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"
)

func TestErrorsNameCauseCellAndLine(t *testing.T) {
	n := newNotebook(t)
	n.run("func at(i int) int {\n\treturn []int{1}[i]\n}")
	traceback := n.fails("%%\n\tvar é, y = 1, missing\n\t_, _ = é, y", "CompileError: Cell [2], line 2: undefined: missing")
	if want := []string{"    var é, y = 1, missing", "                  ^"}; !slices.Equal(traceback[1:3], want) {
		t.Errorf("the traceback is %q", traceback)
	}
	traceback = n.fails("%%\n\nat(3)", "Panic: Cell [1], line 2: runtime error: index out of range [3]")
	n.holds(strings.Join(traceback, "\n"), "Cell [1], line 2, in at\n    return []int{1}[i]\nCell [3], line 3\n    at(3)")
	n.fails("x := 1\nfunc broken( {", "Cell [4], line 2: syntax error")
	n.fails("func other() { at(1, 2) }", "Cell [5], line 1: too many arguments")
	n.fails("a, b", "nb.Show(a, b)")
	n.fails("  %ls", "must start its line")
	n.run("func first() int { return at(0) }")
	n.says("func at() {}", "first (Cell [8], line 1) is set aside")
	n.fails("first()", "Cell [10], line 1: first is set aside", "Cell [8], line 1")
	n.fails("%%\n}\nfunc sneaky() {", "line 2: this } closes nothing")
}

func TestErrorsNameTwoSlips(t *testing.T) {
	n := newNotebook(t)
	hints := func(code, want string, wanted bool) {
		if got := strings.Join(n.fails(code), "\n"); strings.Contains(got, want) != wanted {
			t.Errorf("%s\ngives %s", code, got)
		}
	}
	hints("game", "Run All Above", true)
	hints("fmt.Printn()", "Run All Above", false)
	n.run("sum := 0")
	hints("for i := range 3 {\n\tsum := sum + i\n}", "a new sum", true)
	hints("func f() int {\n\tk := 0\n\t{\n\t\tk := 1\n\t}\n\treturn k\n}", "a new k", true)
	hints("// f sets k.\nfunc f() {\n\tk := 0\n}", "hides", false)
	hints("func f() { for i, i := range []int{1} {} }", "redeclared", true)
	hints("game", "Run All Above", false)
}

func TestAFailedCellChangesNothing(t *testing.T) {
	n := newNotebook(t)
	n.run("var v = 1\nlist := []int{1}")
	n.fails("var v = boom()\nfunc boom() int { panic(\"in an initialiser\") }", "Cell [2], line 2: in an initialiser")
	n.fails("var v = 2\nlist[0] = 2\nextra := 1\npanic(extra)", "Cell [3], line 4: 1")
	_, err := n.interrupt("list[0] = 3\nfmt.Println(\"ready\")\ntime.Sleep(time.Hour)")
	n.failed(err, "Interrupted")
	n.prints("fmt.Println(v, list)", "1 [1]")
	n.fails("extra", "undefined: extra")
}

func TestCommandsInStringsAndCommentsStayText(t *testing.T) {
	newNotebook(t).prints("const text = `\n!false\n%nothing`\n/*\n%reset\n!false\n*/\n%%\nfmt.Print(text)", "!false\n%nothing")
}

func TestOutputKeepsWholeCharactersAndProgramOrder(t *testing.T) {
	n := newNotebook(t)
	out := n.run(`%%
for _, b := range []byte("é世🙂") { os.Stdout.Write([]byte{b}); time.Sleep(5 * time.Millisecond) }
fmt.Println(strings.Repeat("世", 100_000))
for i := range 200 { fmt.Println(2 * i); nb.Show(2*i + 1) }`)
	want := "é世🙂" + strings.Repeat("世", 100_000) + "\n"
	for i := range 400 {
		want += fmt.Sprintln(i)
	}
	if out.String() != want {
		t.Error("the output is not what the cell put out, in order")
	}
	if slices.ContainsFunc(out.pieces, func(piece string) bool { return !utf8.ValidString(piece) }) {
		t.Error("a character was cut")
	}
}

func TestScanPromptsOrFailsAtOnce(t *testing.T) {
	n := newNotebook(t)
	const cell = "%%\nvar a, b int\n_, err := fmt.Scan(&a, &b)\nfmt.Println(a+b, err)"
	out := &recorder{answers: []string{"3", "4"}}
	if err := n.execute(t.Context(), cell, out); err != nil || out.String() != "7 <nil>\n" {
		t.Errorf("with two answers the cell put out %q and ended with %v", out, err)
	}
	n.says(cell, "nb.Input", "0 EOF")
}

func TestFailedAndUnknownCommandsAreErrors(t *testing.T) {
	n := newNotebook(t)
	n.fails("\n!false\n!touch later", "Cell [1], line 2", "exit status 1")
	n.fails("!test -e later", "exit status 1")
	n.fails("%nonsense", "unknown command %nonsense")
	n.fails("%%python\nprint(1)", "unknown command %%python")
}

func TestInterruptEndsAChildThatHoldsTheOutput(t *testing.T) {
	n := newNotebook(t)
	for _, cell := range []string{
		"!(trap '' INT; exec sleep 600) & echo $! ready; wait",
		`%%
child := exec.Command("sh", "-c", "trap '' INT; echo $$ ready; exec sleep 600")
child.Stdout = os.Stdout
child.Run()`,
	} {
		out, err := n.interrupt(cell)
		n.failed(err, "Interrupted")
		pid, err := strconv.Atoi(strings.Fields(out.String())[0])
		if err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(time.Minute); isRunning(n, pid); time.Sleep(20 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("the child of %q is still running", cell)
			}
		}
	}
}

// isRunning counts as ended a process that nobody has reaped, as happens in a container.
func isRunning(n *notebook, pid int) bool {
	state := fmt.Sprintf("!ps -o stat= -p %[1]d || grep State /proc/%[1]d/status || true", pid)
	return syscall.Kill(pid, 0) == nil && !strings.Contains(n.run(state).String(), "Z")
}

func TestTheNextCellRunsAfterAnyEnd(t *testing.T) {
	n := newNotebook(t)
	n.run("alive := true")
	next := func() {
		t.Helper()
		n.prints("alive", "true")
	}
	for cell, want := range map[string]string{
		"go func() { panic(\"elsewhere\") }()\ntime.Sleep(time.Hour)": "line 1: elsewhere",
		"log.Fatal(\"the cause\")":                                    "the cause",
		"os.Exit(3)":                                                  "exited with status 3",
		"\n<-make(chan int)":                                          "line 2: all goroutines are asleep - deadlock!",
		"func down(i int) int { return down(i+1) + 1 }\n%%\ndebug.SetMaxStack(1 << 20)\ndown(0)": "line 1: stack overflow",
		"syscall.Kill(os.Getpid(), syscall.SIGKILL)\ntime.Sleep(time.Hour)":                      "was killed",
		"var p *struct{ x int }\n%%\nfmt.Println(p.x)":                                           "line 3: runtime error: invalid memory",
	} {
		if traceback := n.fails(cell, want); len(traceback) > 12 {
			t.Errorf("the traceback is long:\n%s", strings.Join(traceback, "\n"))
		}
		next()
	}
	for _, cell := range []string{
		"%%\nfmt.Println(\"ready\")\nfor {}",
		"%%\nsignal.Ignore(os.Interrupt)\nfmt.Println(\"ready\")\nfor { time.Sleep(time.Second) }",
	} {
		_, err := n.interrupt(cell)
		n.failed(err, "Interrupted")
		next()
	}
	n.says("!true\n%%\nos.WriteFile(os.Getenv(\"GONB_PIPE\"), bytes.Repeat([]byte(\"\\x03garbage\"), 50_000), 0)\n"+
		"fmt.Println(\"went on\")", "unreadable", "went on")
	next()
}

func TestTextThatLooksLikeACrashIsLetThrough(t *testing.T) {
	newNotebook(t).prints("%%\nfmt.Fprintln(os.Stderr, \"panic: only a word\")", "panic: only a word")
}
