package kernel_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

// cpuOfLastCell is a program that runs cells, and prints the CPU seconds of the last one's processes.
const cpuOfLastCell = `package main

import ("context"; "fmt"; "io"; "os"; "syscall"; "puzzlebook/kernel")

func cpu() float64 {
	var used syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_CHILDREN, &used)
	return float64(used.Utime.Nano()+used.Stime.Nano()) / 1e9
}

func main() {
	s, err := kernel.Open(os.Args[1], ".")
	before := 0.0
	for _, cell := range os.Args[2:] {
		if err == nil {
			before, err = cpu(), s.Run(context.Background(), cell, io.Discard)
		}
	}
	if err != nil {
		panic(err)
	}
	fmt.Print(cpu() - before)
	s.Close()
}
`

// cellTimer builds that program on the module in dir, without writing there.
func cellTimer(b *testing.B, dir string) func(cells ...string) float64 {
	scratch := b.TempDir()
	source, overlay, binary := filepath.Join(scratch, "main.go"), filepath.Join(scratch, "overlay.json"), filepath.Join(scratch, "timer")
	replace := map[string]any{"Replace": map[string]string{filepath.Join(dir, "timer", "main.go"): source}}
	testenv.OK(b, os.WriteFile(source, []byte(cpuOfLastCell), 0o600))
	testenv.OK(b, os.WriteFile(overlay, testenv.Must(json.Marshal(replace)), 0o600))
	run := func(name string, args ...string) string {
		output, err := exec.Command(name, args...).CombinedOutput()
		if err != nil {
			b.Fatalf("%v: %s", err, output)
		}
		return strings.TrimSpace(string(output))
	}
	run("go", "build", "-C", dir, "-overlay", overlay, "-o", binary, "./timer")
	return func(cells ...string) float64 {
		return testenv.Must(strconv.ParseFloat(run(binary, append([]string{dir}, cells...)...), 64))
	}
}

// BenchmarkKeptValues gives the CPU time of a cell, with its build, here and on the release by turns.
func BenchmarkKeptValues(b *testing.B) {
	ours, released := cellTimer(b, testenv.Must(filepath.Abs(".."))), cellTimer(b, testenv.Release(b, testenv.Version1))
	const million = "m := map[int]*int{}\nfor i := range 1_000_000 { m[i] = new(i) }"
	const repeat = "//go:noinline\nfunc repeat(f func(int)) { for i := range 1_000_000_000 { f(i) } }\nkept := any(nil)"
	for name, cells := range map[string][]string{
		"ReadAMillionEntries":   {million, "fmt.Println(*m[7], len(m))"},
		"ChangeAMillionEntries": {million, "*m[7]++"},
		// The release keeps no closure, so its literals are just as they are written.
		"CallAPassedClosure": {repeat, "total := 0\nrepeat(func(i int) { total += i })\nkept = total"},
		"CallAStoredClosure": {repeat, "total := 0\nrepeat([]func(int){func(i int) { total += i }}[0])\nkept = total"},
	} {
		b.Run(name, func(b *testing.B) {
			var now, then, rounds float64
			for b.Loop() {
				now += ours(cells...)
				then += released(cells...)
				rounds++
			}
			b.ReportMetric(now/rounds, "cpu-s")
			b.ReportMetric(then/rounds, "released-cpu-s")
			b.ReportMetric(then/now, "times-as-fast")
		})
	}
}
