package kernel_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/wire/wiretest"
)

// A sliders is a live view, with its client in the place of the browser.
type sliders struct {
	*process
	id string
}

// slide runs a cell that makes one view, and answers as the view's script does.
func (p *process) slide(code string) (s sliders, first string) {
	p.t.Helper()
	got := p.Run(code)
	i := slices.IndexFunc(got.Outputs, func(m wiretest.Message) bool { return m.Type == "comm_open" })
	if i < 0 || got.Reply["status"] != "ok" {
		p.t.Fatalf("no view: %.2000q", got.Summary())
	}
	s = sliders{p, got.Outputs[i].Content["comm_id"].(string)}
	s.say(object{"ready": true, "inPlace": true})
	for first == "" { // on a busy machine the cell may end before its first picture
		first = s.picture()
	}
	return s, first
}

func (s sliders) say(content object) {
	s.Send("shell", "comm_msg", object{"comm_id": s.id, "data": object{"method": "custom", "content": content}})
}

func (s sliders) move(value int) { s.say(object{"action": fmt.Sprint("0 ", value)}) }

// picture waits for the next picture, and returns its text.
func (s sliders) picture() (text string) {
	s.t.Helper()
	s.Await("a picture", func(m wiretest.Message) bool {
		data, _ := m.Content["data"].(object)
		state, _ := data["state"].(object)
		picture, _ := state["picture"].(object)
		text, _ = picture["text/plain"].(string)
		return m.Type == "comm_msg" && m.Content["comm_id"] == s.id && picture != nil
	})
	return text
}

const showsItsProcess = `nb.Interact(func(int) int { return os.Getpid() }, nb.Slider("n", 0, 9))`

func TestSlidersWorkOnTheValuesOfTheirCell(t *testing.T) {
	p := start(t)
	p.output(`name, calls := "old", 0
func greet() string { return name }`)
	view, _ := p.slide(`nb.Interact(func(n int) string {
	if calls++; n == 0 {
		return "nothing read yet"
	}
	return fmt.Sprint(greet(), " ", calls)
}, nb.Slider("n", 0, 9))`)
	want(t, "a later cell", p.output(`name = "new"; fmt.Print(greet(), " ", calls)`), "new 0")
	view.move(1)
	want(t, "the view", view.picture(), "old 2")
}

func TestSlidersStandInOrderWithPrints(t *testing.T) {
	got := start(t).Run(`fmt.Print("before"); nb.Interact(func(bool) {}, nb.Switch("on")); fmt.Print("after")`)
	shown := slices.DeleteFunc(got.Summary(), func(line string) bool { return strings.HasPrefix(line, "comm_") })
	want(t, "the order", fmt.Sprint(shown[:3]), "[stdout: before display_data: on = false stdout: after]")
}

func TestSlidersOutlastAnEndlessLoopAndReportACrash(t *testing.T) {
	p := start(t)
	view, _ := p.slide(`func deep(n int) int { return deep(n+1) + 1 }
debug.SetMaxStack(1 << 20)
kept := "yes"
nb.Interact(func(n int) int {
	for n == 1 {
	}
	if n == 3 {
		return deep(0)
	}
	return n
}, nb.Slider("n", 0, 9))`)
	view.move(1)
	view.move(2)
	want(t, "after the loop", view.picture(), "2")
	view.move(3)
	last := p.Await("the end", func(m wiretest.Message) bool { return strings.Contains(fmt.Sprint(m.Content), "has stopped") })
	wantIn(t, fmt.Sprint(last.Content), "fatal error: stack overflow")
	want(t, "the next cell", p.output("fmt.Print(kept)"), "yes")
}

func TestSlidersRestBetweenMovesAndEndWhenCleared(t *testing.T) {
	view, pid := start(t).slide(showsItsProcess)
	for deadline := time.Now().Add(time.Minute); !strings.HasPrefix(ps("stat", pid), "T"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the process is not suspended, but %q", ps("stat", pid))
		}
	}
	view.move(1)
	want(t, "the process that answers", view.picture(), pid)
	view.say(object{"gone": true})
	wantEnded(t, pid)
}

func TestNoSlidersOutliveTheKernel(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			p := start(t)
			_, first := p.slide(showsItsProcess)
			_, second := p.slide(showsItsProcess)
			testenv.OK(t, p.cmd.Process.Signal(signal))
			wantEnded(t, first, second)
		})
	}
}

// BenchmarkRedraw moves a slider and runs the changed cell by turns, and reports the medians of the waits for the picture.
func BenchmarkRedraw(b *testing.B) {
	for name, picture := range map[string]string{
		"board":  "wordsearch.NewBoard(%v)",
		"solved": "wordsearch.NewBoard(%v).Solve(nil)",
		"chart":  "chart.HistogramOf([]int{1, 2, 2, 3, 3, 3, %v %% 7})",
	} {
		b.Run(name, func(b *testing.B) {
			p := machineFor(b).launch(b, "kernel").connect()
			const most = 1 << 30
			view, _ := p.slide(fmt.Sprintf(`nb.Interact(func(n int) any { return `+picture+` }, nb.Slider("n", 0, %d))`, "n", most))
			var moves, cells []float64
			for b.Loop() {
				n := 1 + rand.IntN(most) // which no build has seen
				moves = append(moves, milliseconds(func() { view.move(n); view.picture() }))
				cells = append(cells, milliseconds(func() { p.output(fmt.Sprintf("nb.Show("+picture+")", n)) }))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(moves), "ms/move")
			b.ReportMetric(median(cells), "ms/cell")
			b.ReportMetric(median(cells)/median(moves), "times-as-fast")
		})
	}
}

func milliseconds(f func()) float64 {
	start := time.Now()
	f()
	return time.Since(start).Seconds() * 1000
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
