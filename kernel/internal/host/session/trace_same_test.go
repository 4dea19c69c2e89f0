package session

import (
	"context"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/pipe"
	"puzzlebook/internal/story"
	"puzzlebook/internal/testenv"
)

var traceAll = flag.Bool("trace-all", false, "trace every case of testdata/cases, and not only the contract's")

// withTrace puts the command on a line of its own at the end, so that the other lines keep their numbers.
func withTrace(code, limit string) string {
	if strings.HasPrefix(code, "%%") && !strings.HasPrefix(code, "%%\n") || !cell.New(0, code).HasGo() {
		return code
	}
	return code + "\n%trace " + limit
}

// unplayed leaves out the players, and the note that there is none.
type unplayed struct {
	streams
	players int
}

func (u *unplayed) Display(d pipe.Display) {
	if page, _ := d.Data["text/html"].(string); strings.Contains(page, "pb-trace") {
		u.players++
	} else {
		u.streams.Display(d)
	}
}

func (u *unplayed) Stream(name, text string) {
	if !strings.HasPrefix(text, "%trace has nothing to show") {
		u.streams.Stream(name, text)
	}
}

// outcome runs cells as a new notebook would, traced if a limit is given. It returns all that they put out, but for players.
func (n *notebook) outcome(ctx context.Context, cells []string, limit string) (all []string, players int) {
	env := slices.Clone(n.env)
	defer func() { n.env = env }()
	n.run("%reset")
	n.setDir(n.t.TempDir())
	for i, code := range cells {
		if limit != "" {
			code = withTrace(code, limit)
		}
		out := &unplayed{}
		if err := n.Execute(ctx, i+1, code, out); err != nil {
			out.told = append(out.told, err.Error())
		}
		all, players = append(all, out.String(), strings.Join(out.told, "")), players+out.players
	}
	return all, players
}

// Each of these would give another result, or not compile, under a simpler instrumentation.
func TestTraceChangesNoResult(t *testing.T) {
	n := newNotebook(t)
	cells := []string{`type Flag bool
var turn int
func next() int { turn++; return turn }
func blank() (_ int, _ string, err error) { return 1, "a", nil }
func recovered() int {
	defer func() { recover() }()
	defer panic("late")
	return 5
}
func endless() int { for { return 2 } }
func jumps() (sum int) {
again:
	sum++
	if sum < 3 { goto again }
outer:
	for i := range 3 {
		switch {
		case i == 0: continue outer
		case i == 1: fallthrough
		default: break outer
		}
	}
	return
}
func first[T any, S ~[]T](s S) T { return s[0] }
func (Flag) Name(int, string) func() string { return func() string { return "flag" } }
type Loud struct{ calls *int }
func (l Loud) String() string { *l.calls++; return "loud" }
func quit() { defer fmt.Println("left"); runtime.Goexit() }`, `%%
list := make([]int, 4)
list[turn] = next()
at := 0
bump := func() int { at++; return 7 }
list[at] += bump()
fmt.Println(list, list[at], bump())
for on, count := Flag(true), 0; on; count++ { on = count < 1 }
var grid [2][3]int
var large [100][100]int
const width = len(grid[0])
outside := 5
for i := range grid[outside] { large[i][2.0] = i }
true, bool := 1, 2
if true > bool { } else if bool > true { fmt.Println(width, large[2][2], 1<<at) }
var each []func() int
for i := 0; i < 2; i++ { each = append(each, func() int { return i }) }
fmt.Println(each[0](), each[1](), first([]string{"x"}), Flag(false).Name(0, "")())
fmt.Println(blank())
fmt.Println(recovered(), endless(), jumps())
switch v := any(list).(type) {
case []int: fmt.Println(len(v))
}
switch { case any(0): case any(0 == 0): fmt.Println("interface") }
ready := make(chan int, 1)
ready <- 1
select { case got := <-ready: fmt.Println(got); default: }
loud := Loud{new(int)}
self := []any{nil}
self[0] = self
fmt.Println(*loud.calls, len(self), os.Getenv("PUZZLEBOOK_TRACE_STEPS"))
var group sync.WaitGroup
var lock sync.Mutex
shared := map[int]int{}
for range 4 {
	group.Go(func() { for i := range 3000 { lock.Lock(); shared[i%9]++; lock.Unlock() } })
}
group.Go(quit)
group.Wait()
fmt.Println(shared)`,
		"count := 0\ntick := func() int { count++; return count }\ntick()",
		"tick(); count++\ntick()",
		"var none chan int\n<-none",
	}
	want, _ := n.outcome(t.Context(), cells, "")
	n.holds(strings.Join(want, ""), "5 2 3", "left", "deadlock")
	got, players := n.outcome(t.Context(), cells, "1000")
	if diff := cmp.Diff(want, got); diff != "" || players != 4 {
		t.Errorf("with %d players (-plain +traced):\n%s", players, diff)
	}
}

func TestTracedCases(t *testing.T) {
	testenv.Long(t)
	pattern := "contract.txt"
	if *traceAll {
		pattern = "*.txt"
	}
	n := newNotebook(t)
	players := 0
	for _, path := range testenv.Must(filepath.Glob(filepath.Join("testdata", "cases", pattern))) {
		for _, s := range story.Read(path) {
			want, _ := n.outcome(t.Context(), s.Cells, "")
			got, count := n.outcome(t.Context(), s.Cells, "100")
			players += count
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s (-plain +traced):\n%s", s.Name, diff)
			}
		}
	}
	t.Logf("%d cells were traced", players)
	if players == 0 {
		t.Error("nothing was traced")
	}
}

// workedCells returns a worked lesson's declarations as one cell, and then the cells that put them to work, and its score.
func workedCells(t *testing.T, name string) []string {
	var worked struct {
		Cells []struct {
			Type   string `json:"cell_type"`
			Source []string
		}
	}
	testenv.OK(t, json.Unmarshal(testenv.Must(os.ReadFile("../../../../notebooks/lessons/solutions/"+name+".ipynb")), &worked))
	cells := []string{""}
	for _, c := range worked.Cells {
		code := strings.ReplaceAll(strings.Join(c.Source, ""), "!*puzzlebook link", "")
		if c.Type != "code" || strings.HasPrefix(code, "%%bash") {
			continue
		}
		declarations, main, _ := strings.Cut(code, "%%\n")
		cells[0] += declarations + "\n"
		if strings.HasPrefix(main, "check.Try(") && !strings.Contains(main, "time.") || strings.HasPrefix(main, "check.Score(") {
			cells = append(cells, "%%\n"+main)
		}
	}
	return cells
}

func TestTracedLessons(t *testing.T) {
	testenv.Long(t)
	for name, points := range map[string]string{"compare": "55 of 55", "chiffres": "50 of 50", "pousse": "50 of 50"} {
		t.Run(name, func(t *testing.T) {
			n, cells := newNotebook(t), workedCells(t, name)
			want, _ := n.outcome(t.Context(), cells, "")
			n.holds(strings.Join(want, ""), points)
			got, players := n.outcome(t.Context(), cells, "300")
			if diff := cmp.Diff(want, got); diff != "" || players != len(cells)-1 {
				t.Errorf("with %d players for %d cells (-plain +traced):\n%s", players, len(cells)-1, diff)
			}
		})
	}
}
