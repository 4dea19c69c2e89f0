package session

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

const tracedWork = `func fib(n int) int {
	if n < 2 { return n }
	return fib(n-1) + fib(n-2)
}
func bubble(list []int) {
	for end := len(list) - 1; end > 0; end-- {
		for i := range end {
			if list[i] > list[i+1] { list[i], list[i+1] = list[i+1], list[i] }
		}
	}
}
func replace(numbers []int, i, j, result int) (rest []int) {
	rest = make([]int, 0, len(numbers)-1)
	for k, number := range numbers {
		if k != i && k != j { rest = append(rest, number) }
	}
	return append(rest, result)
}
func explore(numbers []int) (ends int) {
	for i, a := range numbers {
		for j, b := range numbers[:i] {
			ends += 1 + explore(replace(numbers, i, j, a+b)) + explore(replace(numbers, i, j, a*b))
		}
	}
	return ends
}
func cpu() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return usage.Utime.Nano() + usage.Stime.Nano()
}`

// BenchmarkPastTheTraceLimit gives the ratio of a traced program's processor time to the plain one's, once recording has stopped.
func BenchmarkPastTheTraceLimit(b *testing.B) {
	s := testenv.Must(open(testenv.Must(filepath.Abs("../../../..")), b.TempDir()))
	defer func() { testenv.OK(b, s.Close()) }()
	testenv.OK(b, s.Execute(b.Context(), 1, tracedWork, &recorder{}))
	for name, work := range map[string]string{
		"calls": "fib(37)", "loops": "bubble(rand.Perm(12000))", "allocation": "explore([]int{1, 2, 3, 4, 5, 6, 7})",
	} {
		b.Run(name, func(b *testing.B) {
			spent := map[string]float64{}
			for b.Loop() {
				for _, command := range []string{"", "%trace 5"} {
					out := &unplayed{}
					testenv.OK(b, s.Execute(b.Context(), 2, command+"\n%%\nstart := cpu()\n"+work+"\nfmt.Print(cpu() - start)", out))
					var nanoseconds float64
					testenv.Must(fmt.Fscan(strings.NewReader(out.String()), &nanoseconds))
					spent[command] += nanoseconds
				}
			}
			b.ReportMetric(spent["%trace 5"]/spent[""], "traced/plain")
		})
	}
}
