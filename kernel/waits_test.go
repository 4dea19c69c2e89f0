package kernel_test

// These benchmarks time the kernel's waits through Jupyter's protocol. A cell runs by turns with the first release,
// and with stock GoNB if it is on PATH. Each reports our median, and how many times as fast that is.

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"puzzlebook/internal/library"
	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/wire"
	"puzzlebook/kernel/internal/host/wire/wiretest"
)

// A contender is a kernel, and what it has taken in each round.
type contender struct {
	name     string
	argv     []string // all but the connection file
	checkout string

	client    *wiretest.Client
	cmd       *exec.Cmd
	wall, cpu []time.Duration
}

// contenders returns this kernel first.
func contenders(b *testing.B) []*contender {
	checkout, _ := library.Checkout()
	ours := filepath.Join(b.TempDir(), "puzzlebook")
	if said, err := exec.Command("go", "build", "-o", ours, "puzzlebook").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, said)
	}
	b.Setenv("PATH", filepath.Dir(ours)+string(os.PathListSeparator)+os.Getenv("PATH"))
	release, source := testenv.ReleaseBinary(b, testenv.Version1), testenv.Release(b, testenv.Version1)
	// Go's cache stays warm, and the store of programs is the benchmark's own.
	b.Setenv("GOCACHE", strings.TrimSpace(string(testenv.Must(exec.Command("go", "env", "GOCACHE").Output()))))
	b.Setenv("XDG_CACHE_HOME", b.TempDir())
	all := []*contender{
		{name: "ours", argv: []string{ours, "kernel", "--connection-file"}, checkout: checkout},
		{name: "release", argv: []string{release, "kernel", "--connection-file"}, checkout: source},
	}
	if gonb, err := exec.LookPath("gonb"); err == nil {
		all = append(all, &contender{name: "gonb", argv: []string{gonb, "--kernel"}, checkout: checkout})
	}
	return all
}

func (c *contender) start(b *testing.B) {
	dir, err := os.MkdirTemp("", "k") //nolint:usetesting // b.TempDir is too long for a socket's path
	testenv.OK(b, err)
	b.Cleanup(func() { testenv.OK(b, os.RemoveAll(dir)) })
	config := wire.Config{
		Transport: "ipc", IP: filepath.Join(dir, "k"), Key: "key", Scheme: "hmac-sha256",
		Shell: 1, Control: 2, Stdin: 3, IOPub: 4, Heartbeat: 5,
	}
	file := filepath.Join(dir, "connection.json")
	testenv.OK(b, os.WriteFile(file, testenv.Must(json.Marshal(config)), 0o600))
	c.cmd = exec.Command(c.argv[0], append(c.argv[1:], file)...)
	c.cmd.Dir, c.cmd.Env = dir, append(os.Environ(), library.EnvCheckout+"="+c.checkout, "TMPDIR="+dir)
	testenv.OK(b, c.cmd.Start())
	c.client = wiretest.Dial(b, config).Greet()
}

func (c *contender) stop() {
	_ = c.cmd.Process.Signal(syscall.SIGTERM)
	_ = c.cmd.Wait() // GoNB ends with an error
}

func (c *contender) run(b *testing.B, code string) {
	request := object{"code": code, "silent": false, "store_history": true, "allow_stdin": false} // GoNB needs them all
	if got := c.client.Finish(c.client.Send("shell", "execute_request", request)); got.Reply["status"] != "ok" {
		b.Fatalf("%s failed on %s: %.1000q", code, c.name, got.Summary())
	}
}

// cpuSoFar is what the kernel and the processes that it has waited for have used. It is 0 but on Linux.
func (c *contender) cpuSoFar() (total time.Duration) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", c.cmd.Process.Pid))
	if fields := strings.Fields(string(stat)); len(fields) > 17 {
		for _, ticks := range fields[13:17] {
			total += time.Duration(testenv.Must(strconv.Atoi(ticks))) * 10 * time.Millisecond
		}
	}
	return total
}

// report also clears the rounds.
func report(b *testing.B, all []*contender) {
	median := func(times []time.Duration) float64 {
		return slices.Sorted(slices.Values(times))[len(times)/2].Seconds()
	}
	sum := func(times []time.Duration) (total float64) {
		for _, t := range times {
			total += t.Seconds()
		}
		return total
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*median(all[0].wall), "ms")
	b.ReportMetric(1000*sum(all[0].cpu)/float64(len(all[0].cpu)), "cpu-ms")
	for _, other := range all[1:] {
		b.ReportMetric(median(other.wall)/median(all[0].wall), "×"+other.name)
		if sum(all[0].cpu) > 0 {
			b.ReportMetric(sum(other.cpu)/sum(all[0].cpu), "×"+other.name+"-cpu")
		}
	}
	for _, c := range all {
		c.wall, c.cpu = nil, nil
	}
}

// A changed cell has a number N that no build has seen.
func BenchmarkCell(b *testing.B) {
	const imports = `!*puzzlebook link
import ("puzzlebook/kernel/nb"; "puzzlebook/puzzles/wordsearch"; "puzzlebook/analysis/chart")`
	kernels := contenders(b)
	for _, cell := range []struct{ name, code string }{
		{"print", "%%\nfmt.Println(\"hello\", NUMBER)"},
		{"board", "%%\nnb.Show(wordsearch.NewBoard(NUMBER))"},
		{"chart", "%%\nnb.Show(chart.HistogramOf([]int{1, 2, 2, 3, 3, 3, NUMBER % 7}))"},
		{"sum", "1 + NUMBER"},
	} {
		for step, state := range []string{"unchanged", "changed"} {
			b.Run(cell.name+"/"+state, func(b *testing.B) {
				all, n := kernels, int(time.Now().UnixMicro()%(1<<30))
				if !strings.HasPrefix(cell.code, "%%") {
					all = all[:2] // GoNB has no statements
				}
				code := func() string { return strings.ReplaceAll(cell.code, "NUMBER", strconv.Itoa(n)) }
				for _, c := range all {
					c.start(b)
					defer c.stop()
					c.run(b, imports)
					c.run(b, code())
				}
				for b.Loop() {
					n += step
					for _, c := range all {
						started, cpu := time.Now(), c.cpuSoFar()
						c.run(b, code())
						c.wall, c.cpu = append(c.wall, time.Since(started)), append(c.cpu, c.cpuSoFar()-cpu)
					}
				}
				report(b, all)
			})
		}
	}
}

// The kernel runs a worked lesson that it has run before, from its own start to the end of the last cell.
func BenchmarkRestartAndRunAll(b *testing.B) {
	c := contenders(b)[0]
	for _, name := range []string{"compare", "chiffres", "pousse"} {
		b.Run(name, func(b *testing.B) {
			path := filepath.Join(c.checkout, "notebooks/lessons/solutions", name+".ipynb")
			var lesson struct {
				Cells []struct {
					Type     string `json:"cell_type"`
					Metadata struct{ Tags []string }
					Source   []string
				}
			}
			testenv.OK(b, json.Unmarshal(testenv.Must(os.ReadFile(path)), &lesson))
			runAll := func() (wall, cpu time.Duration) {
				started := time.Now()
				c.start(b)
				defer c.stop()
				for _, cell := range lesson.Cells {
					if cell.Type == "code" && !slices.Contains(cell.Metadata.Tags, "skip-execution") {
						c.run(b, strings.Join(cell.Source, ""))
					}
				}
				return time.Since(started), c.cpuSoFar()
			}
			_, first := runAll()
			for b.Loop() {
				wall, cpu := runAll()
				c.wall, c.cpu = append(c.wall, wall), append(c.cpu, cpu)
			}
			report(b, []*contender{c})
			b.ReportMetric(float64(first.Milliseconds()), "first-cpu-ms")
		})
	}
}
