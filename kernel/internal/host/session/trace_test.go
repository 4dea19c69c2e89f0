package session

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/player"
	"puzzlebook/internal/player/playertest"
	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/internal/testenv"
)

// A screening is what a traced cell has put out, with its players apart from the rest.
type screening struct {
	recorder
	t        *testing.T
	err      error
	pages    []string
	onPlayer func()
	frames   []player.Frame // of the first player
}

func (s *screening) Display(d pipe.Display) {
	page, _ := d.Data["text/html"].(string)
	if !strings.Contains(page, "pb-trace") {
		s.recorder.Display(d)
		return
	}
	s.pages = append(s.pages, page)
	if s.onPlayer != nil {
		s.onPlayer()
	}
}

func (n *notebook) screen(ctx context.Context, code string, s *screening) *screening {
	n.t.Helper()
	n.count++
	s.t, s.err = n.t, n.Execute(ctx, n.count, code, s)
	if len(s.pages) == 0 {
		n.t.Fatalf("cell %d showed no player. It ended with %v, after:\n%s", n.count, s.err, s)
	}
	s.frames = playertest.Frames(n.t, s.pages[0])
	return s
}

func (n *notebook) trace(code string) *screening {
	n.t.Helper()
	return n.screen(n.t.Context(), "%trace\n"+code, &screening{})
}

// frame returns the first frame whose caption and text hold all the given texts.
func (s *screening) frame(wants ...string) player.Frame {
	s.t.Helper()
	var all []string
	for _, f := range s.frames {
		text := f.Caption + " " + f.Text
		if !slices.ContainsFunc(wants, func(want string) bool { return !strings.Contains(text, want) }) {
			return f
		}
		_, variables, _ := strings.Cut(f.Text, "Variables of")
		all = append(all, f.Caption+" |"+variables)
	}
	s.t.Fatalf("no frame holds %q among:\n%.6000s", wants, strings.Join(all, "\n"))
	return player.Frame{}
}

func (s *screening) last() player.Frame { return s.frames[len(s.frames)-1] }

// lines returns the number of the marked line in each frame.
func (s *screening) lines() string {
	var numbers []string
	for _, f := range s.frames {
		_, line, _ := strings.Cut(f.Place, ":")
		numbers = append(numbers, line)
	}
	return strings.TrimSpace(strings.Join(numbers, " "))
}

// marked returns the text with which each element of a class starts.
func marked(f player.Frame, class string) string {
	var texts []string
	for _, match := range regexp.MustCompile(`class="[^"]*`+class+`"[^>]*>(.*?[^>])</(span|td)>`).FindAllStringSubmatch(f.HTML, -1) {
		texts = append(texts, playertest.Text(match[1]))
	}
	return strings.Join(texts, "|")
}

func wantText(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func TestTraceStepsThroughCellsAndData(t *testing.T) {
	n := newNotebook(t)
	n.run(`func search(words []string, word string) int {
	low, high := 0, len(words)-1
	for low <= high {
		middle := (low + high) / 2
		if word == words[middle] {
			return middle
		} else if word < words[middle] {
			high = middle - 1
		} else {
			low = middle + 1
		}
	}
	return -1
}
words := []string{"ant", "<b>", "cat"}`)
	s := n.trace("fmt.Println(\"first\")\nat := search(words, \"cat\")\nfmt.Println(\"at\", at)")
	wantText(t, "the output", s.String(), "first\nat 2\n")
	wantText(t, "the lines", s.lines(), "2 3 2 3 4 5 7 10 3 4 5 6 6 4")
	if strings.Contains(s.frames[0].Text, "Printed") || strings.Contains(s.pages[0]+s.frames[4].HTML, `"<b>"`) {
		t.Error("a print shows before its line has run, or a value has become HTML")
	}
	s.frame(`search(["ant" "<b>" "cat"], "cat") is called. Line 2 is next.`, "Cell [1]", "Printed so far first")
	wantText(t, "the item read", marked(s.frames[6], "pb-read"), `"<b>"`)
	wantText(t, "the pointers", marked(s.frames[6], "pb-pointer"), "▲ low|▲ middle|▲ high")
	wantText(t, "what changed", marked(s.frames[8], "pb-changed"), "low =")
	s.frame(`"cat") returns 2.`)
	s.frame("The cell has run to its end.", "at = 2", "words len 3", "Printed so far first at 2", `"cat") ↩ 2`)
	n.prints("at", "2")

	s = n.trace("for range 2 {\n\tfor _, word := range words {\n\t\tfmt.Print(word)\n\t}\n}")
	s.frame(`0 "ant" 1 "<b>" ▲ word 2 "cat"`, "Printed so far ant<b>catant")

	s = n.trace(`board := []string{"abc", "def"}
long := make([]int, 5000)
for row, column := 0, 1; ; row++ {
	long[row+3000] = int(board[row][column])
}`)
	wantText(t, "the square read", marked(s.frame("read [1][1]"), "pb-read"), "e")
	wantText(t, "the trail", marked(s.last(), "pb-visited"), "b|e")
	s.frame("long len 5000 · set [3001]", "3001 101")
	wantText(t, "the square outside", marked(s.last(), "pb-outside"), "✗")
	n.holds(s.last().Caption, "line 5: runtime error: index out of range [2]")
	n.failed(s.err, "Cell [5], line 5: runtime error")
}

func TestTraceDrawsLinksAndRecursions(t *testing.T) {
	n := newNotebook(t)
	s := n.trace(`type Node struct { value int; next *Node }
func (n *Node) Sum(count int) int {
	if count == 0 { return 0 }
	return n.value + n.next.Sum(count-1)
}
ring := &Node{value: 1}
ring.next = &Node{2, ring}
ring.Sum(3);
a, b := pousse.NewCell(), pousse.NewCell()
a.Accept(pousse.East, b);
a.Move(pousse.East, pousse.X);
game := pousse.NewGame(3)
stack := &struct{ items []int }{[]int{7, 8}}
top := len(stack.items) - 1`)
	s.frame("stack.items len 2 0 7 1 8 ▲ top")
	s.frame("(Node 1).Sum(3) (Node 2).Sum(2) (Node 1).Sum(1) (Node 2).Sum(0) ↩ 0", "Node 1 value: 1 n Node 2 value: 2")
	s.frame("(Node 1).Sum(3) ↩ 4 (Node 2).Sum(2) ↩ 3")
	s.frame(`a Cell 1 token: X b Cell 2 token: " "`, "X to move")

	s = n.screen(t.Context(), `%trace 90
func down(n int) int { return down(n / 2) }
func init() { debug.SetMaxStack(1 << 20) }
down(4)`, &screening{})
	s.frame("down(4) down(2) down(1) down(0) down(0) same arguments again")
	n.holds(s.last().Caption+s.last().Text, "Recording stopped here, after 90 steps", "more, to a depth of 88")
	n.failed(s.err, "stack overflow")
}

func TestCaptionsSayWhatTheLastStepDid(t *testing.T) {
	n := newNotebook(t)
	n.run("limit := 3\nfunc half(n int) int { return n / 2 }")
	s := n.trace(`low, counts, pair := 5, map[string]int{}, []int{1, 2}
if half(low) > limit {
} else if low := half(9); low > limit {
	counts["a"]++
}
pair[0], pair[1] = pair[1], pair[0]
switch {
case low == 1, low == 5:
	fmt.Println("five")
}`)
	var got []string
	for _, f := range s.frames {
		got = append(got, f.Caption)
	}
	wantText(t, "the captions", strings.Join(got, "\n"), `Line 2 is next.
low became 5. counts became {}. pair became [1 2]. Line 3 is next.
half(5) is called. Line 2 is next.
half(5) returns 2.
half(9) is called. Line 2 is next.
half(9) returns 4.
half returned 4. half(low) > limit was false. A new low became 4. Line 4 is next.
low > limit was true. Line 5 is next.
counts["a"] became 1. Line 7 is next.
pair[0] became 2. pair[1] became 1. Line 9 is next.
low == 1 was false. low == 5 was true. Line 10 is next.
It printed "five". The cell has run to its end.`)
}

func TestTraceDrawsWhatLinkedCellsHoldAndMarksTheOneInUse(t *testing.T) {
	s := newNotebook(t).trace(`type Cell struct { token rune; next *Cell }
last := &Cell{token: 'O'}
grid := [][]*Cell{{{'X', last}, last}}
for c := grid[0][0]; c != nil; c = c.next {
	c.token++
}`)
	s.frame("grid len 1 0 1 0 'X' Cell 2 'O' Cell 1")
	for caption, want := range map[string]string{"c now points to Cell 1.": "last, c Cell 1", "c != nil was true.": "c Cell 2"} {
		_, box, _ := strings.Cut(s.frame(caption).HTML, "pb-here pb-box")
		if !strings.HasPrefix(playertest.Text("<"+box), want) {
			t.Errorf("after %q, %s is not kept in view", caption, want)
		}
	}
	s.frame("grid[0][0].token became 'Y'. c now points to Cell 1. Line 5")
}

func TestTraceFollowsTheWholeLanguage(t *testing.T) {
	n := newNotebook(t)
	s := n.trace(`func Map[S ~[]E, E, R any](s S, f func(E) R) (out []R) {
	for i := range s { out = append(out, f(s[i])) }
	return
}
func twice(yield func(int) bool) { _ = yield(1) && yield(2) }
func safe(d int) (q int, err error) {
	defer func() {
		if cause := recover(); cause != nil { err = errors.New("caught") }
	}()
	return 6 / d, nil
}
%%
total := 0
add := func(n int) int { total += n; return total }
fmt.Println(Map([]int{3, 4}, add))
for turn := range twice { total += turn }
fmt.Println(safe(0))
counts := map[string]int{"a": 1}
var group sync.WaitGroup
group.Go(func() { counts["b"] = total })
group.Wait()
fmt.Println(counts)`)
	wantText(t, "the output", s.String(), "[3 7]\n0 caught\nmap[a:1 b:10]\n")
	s.frame("add(4) returns 7.", "total = 7")
	s.frame("Map([3 4], func) returns [3 7].")
	s.frame("Variables of the cell", "total = 8", "turn = 2")
	s.frame("safe(0) returns 0, caught.")
	s.frame("Goroutine 2: func() is called", "not read while other goroutines run")
	n.holds(s.pages[0], "It follows the 2 goroutines")
}

func TestTraceShowsARunThatDoesNotEnd(t *testing.T) {
	n := newNotebook(t)
	ctx, interrupt := context.WithCancel(t.Context())
	s := n.screen(ctx, "%trace 20\nfor i := 0; ; i++ {\n}", &screening{onPlayer: interrupt})
	n.failed(s.err, "interrupted")
	n.holds(s.pages[0], "Only the first 20 steps")
	if len(s.frames) != 20 || len(s.pages) != 1 {
		t.Errorf("%d players, of %d frames", len(s.pages), len(s.frames))
	}

	ctx, interrupt = context.WithCancel(t.Context())
	waiting := &screening{}
	waiting.onStream = func(string) { interrupt() }
	s = n.screen(ctx, "%trace\nx := 1\nfmt.Println(\"ready\"); time.Sleep(time.Hour)", waiting)
	n.holds(s.last().Caption+s.last().Text, "The cell was interrupted here", "x = 1", "Printed so far ready")

	s = n.screen(t.Context(), "%trace 2\nfmt.Println(\"one step, and the end\")", &screening{})
	wantText(t, "a run that just fits", s.last().Caption, `It printed "one step, and the end". The cell has run to its end.`)
	n.holds(n.trace("os.Exit(3)").last().Caption, "exited with status 3")
}

func TestTraceSaysWhatItCannotDo(t *testing.T) {
	n := newNotebook(t)
	n.fails("%trace", "put it above the code")
	n.fails("%trace all\n1", "from 1 to 5000")
	n.fails("%trace 5001\n1", "from 1 to 5000")
	n.fails("%trace\nx := nothing", "line 2: undefined: nothing")
	n.says("%trace\nfunc f() {}", "none of the notebook's code ran")
	n.prints("f()", "")
	n.screen(t.Context(), "%trace\n%exec f", &screening{}).frame("f() returns.")
}

func TestTraceStopsAtItsSizeLimit(t *testing.T) {
	testenv.Long(t)
	n := newNotebook(t)
	s := n.trace(`var pages [26][26]string
for i := range pages { pages[i] = [26]string(slices.Repeat([]string{strings.Repeat("<", 200)}, 26)) }
turns := 0
for range 400 { turns++ }
fmt.Print(turns)`)
	wantText(t, "the output", s.String(), "400")
	if len(s.frames) > 100 {
		t.Errorf("%d steps were recorded, though each holds 800 KB as JSON", len(s.frames))
	}
	n.holds(s.last().Caption, "Recording stopped here")
}
