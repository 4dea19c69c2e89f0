package persist

import (
	"errors"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// A case has a value that needs an assumption, and runs its check on a sample that is not as assumed.
var assumptionCases = map[*assumption]struct {
	value  any
	misled func() bool
}{
	&assumeHeaders:   {1, func() bool { return headersAreKnown(make([]int32, 3)) }},
	&assumeChannels:  {make(chan int), func() bool { return channelsAreKnown(make(chan int32, 6)) }},
	&assumeFiles:     {closedFile(), func() bool { return wrapsOnePointer(reflect.TypeFor[struct{ fd int }]()) }},
	&assumeFunctions: {strings.ToUpper, func() bool { return functionsAreKnown(sampleReceiver(8).method, sampleLiteral) }},
	&assumeTimes:     {time.Now(), func() bool { return timesAreKnown(time.Unix(1, 0)) }},
	&assumeSections:  {errors.New("new"), func() bool { return sectionsAreKnown(variableSections()[1:]) }},
	&assumeTypelinks: {new(strings.Reader), func() bool { return listsSampleType([]interfaceHeader{{}}) }},
}

func closedFile() *os.File {
	f, _ := os.Open(".") // nil would fail the test
	_ = f.Close()
	return f
}

func TestWhatIsAssumedHoldsOfThisGo(t *testing.T) {
	for a := range assumptionCases {
		if !a.holds() {
			t.Error(a.obstacle())
		}
	}
}

func TestAFailedCheckRefusesTheValuesThatNeedIt(t *testing.T) {
	for a, c := range assumptionCases {
		t.Run(a.subject, func(t *testing.T) {
			variables := map[string]any{"v": &c.value}
			holds := a.holds
			defer func() { a.holds = holds }()
			a.holds = c.misled
			groups, lost := Split(newCatalog(variables), variables)
			refusal := lost["v"]
			if refusal == "" { // only the next program can tell
				if _, _, err := Read(newCatalog(variables), save(t, groups[0]), []string{"v"}); err != nil {
					refusal = err.Error()
				}
			}
			if !strings.Contains(refusal, a.subject+" that "+runtime.Version()) || !strings.Contains(refusal, "use an older Go") {
				t.Errorf("the refusal is %q", refusal)
			}
			if a != &assumeHeaders && !slices.Equal(carryOne(t, []int{1}), []int{1}) {
				t.Error("plain data came back changed")
			}
		})
	}
}

func TestALiteralThatCannotTellItIsInspectedFailsTheCheck(t *testing.T) {
	if functionsAreKnown(sampleReceiver(7).method, func() int { return 0 }) {
		t.Error("the check passed")
	}
}

// With -race, this also fails if the flag that literals test is not synchronised.
func TestALiteralRunsAsUsualWhileAnotherGoroutineInspectsIt(t *testing.T) {
	step := 1
	literal := func(n int) int {
		if Inspecting() {
			ReportCaptures("add", "v", &step)
		}
		return n + step
	}
	var stop atomic.Bool
	var caller sync.WaitGroup
	caller.Go(func() {
		for n := 0; n == 0 || !stop.Load(); n++ {
			if got := literal(n); got != n+1 {
				t.Errorf("%d + 1 = %d", n, got)
			}
			runtime.Gosched()
		}
	})
	for range 1000 {
		if f := inspect(reflect.ValueOf(literal)); f.name != "add" || f.arguments[0] != &step {
			t.Errorf("it reported %+v", f)
		}
	}
	stop.Store(true)
	caller.Wait()
}

var literals = map[string]func(total *int) func(int){
	"AsWritten": func(total *int) func(int) { return func(n int) { *total += n } },
	"Inspectable": func(total *int) func(int) {
		return func(n int) {
			if Inspecting() {
				ReportCaptures("add", "v", total)
			}
			*total += n
		}
	},
}

func BenchmarkLiteral(b *testing.B) {
	for name, newLiteral := range literals {
		b.Run(name, func(b *testing.B) {
			add := newLiteral(new(0))
			for b.Loop() {
				add(1)
			}
		})
	}
}
