package persist

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// newCatalog is a catalog as a new program would have it, which knows the variables' own types.
func newCatalog(variables map[string]any) *Catalog {
	c := NewCatalog()
	c.Share("io.EOF", io.EOF)
	for _, pointer := range variables {
		c.Link(pointer)
	}
	return c
}

func save(t testing.TB, g *Group) []byte {
	t.Helper()
	var saved bytes.Buffer
	if err := g.Write(&saved); err != nil {
		t.Fatal(err)
	}
	return saved.Bytes()
}

// carry saves variables, and restores each group apart from the others.
func carry(t testing.TB, variables map[string]any) map[string]any {
	t.Helper()
	groups, lost := Split(newCatalog(variables), variables)
	if len(lost) > 0 {
		t.Fatalf("lost: %v", lost)
	}
	restored, catalog := map[string]any{}, newCatalog(variables)
	for _, g := range groups {
		some, _, err := Read(catalog, save(t, g), slices.Collect(maps.Keys(g.DynamicTypes)))
		if err != nil {
			t.Fatal(err)
		}
		maps.Copy(restored, some)
	}
	return restored
}

func carryOne[T any](t testing.TB, value T) T {
	t.Helper()
	return *carry(t, map[string]any{"v": &value})["v"].(*T)
}

func TestValuesComeBackEqual(t *testing.T) {
	var builder strings.Builder
	builder.WriteString("built")
	for _, value := range []any{
		nil, true, int8(-1), uint64(1 << 63), 1.5, 2i, "", "é", strings.Repeat("long", 100), struct{}{}, new(struct{}), [0]*int{},
		[]int(nil), []int{}, make([]struct{}, 3), map[string]int(nil), map[string]int{}, (*int)(nil), (func())(nil), (chan int)(nil),
		[2][]string{{"a"}, nil}, map[[2]any]any{{1, "a"}: []any{nil}}, map[string]bool{strings.Repeat("key", 30): true},
		errors.New("plain"), fmt.Errorf("%w and %w", io.EOF, os.ErrClosed), &builder, &sync.Mutex{},
		reflect.TypeFor[map[string]int](), sync.NewCond(&sync.Mutex{}),
		time.Date(2000, 1, 2, 3, 4, 5, 6, time.FixedZone("there", 3600)), time.Now(),
	} {
		if got := carryOne(t, value); !reflect.DeepEqual(got, value) {
			t.Errorf("%#v came back as %#v", value, got)
		}
	}
}

func TestSharedPointersAreNotCopied(t *testing.T) {
	got := carryOne(t, []any{fmt.Errorf("wrapped: %w", io.EOF), os.Stdout, time.Now()})
	if !errors.Is(got[0].(error), io.EOF) || got[1] != os.Stdout || got[2].(time.Time).Location() != time.Local {
		t.Errorf("got %#v", got)
	}
}

func TestAtomicPointer(t *testing.T) {
	var p atomic.Pointer[string]
	p.Store(new("inside"))
	if got := carryOne(t, &p).Load(); got == p.Load() || *got != "inside" {
		t.Errorf("got %q at %p, from %p", *got, got, p.Load())
	}
}

func TestALongListNeedsNoDeepStack(t *testing.T) {
	type link struct{ next *link }
	const length = 200_000
	var head *link
	for range length {
		head = &link{head}
	}
	n := 0
	for at := carryOne(t, head); at != nil; at = at.next {
		n++
	}
	if n != length {
		t.Errorf("the list has %d links", n)
	}
}

func TestOnlyWhatHoldsAnObstacleIsLost(t *testing.T) {
	type task struct {
		shared []int
		run    func()
	}
	shared := []int{1}
	_, cancel := context.WithCancel(t.Context())
	defer cancel()
	variables := map[string]any{
		"shared": &shared, "task": &[]any{&task{shared, cancel}}, "channel": new(time.After(time.Hour)),
		"timer": new(time.NewTimer(time.Hour)), "type": new(reflect.ValueOf(struct{ n int }{}).Field(0)),
	}
	groups, lost := Split(NewCatalog(), variables)
	want := map[string]string{
		"task": "a closure made inside a library in the field run", "channel": "a timer", "timer": "a timer",
		"type": "a reflect.Value of an unexported field",
	}
	if !maps.Equal(lost, want) || len(groups) != 1 {
		t.Errorf("%d groups, and lost %q", len(groups), lost)
	}
}

func TestOnlyVariablesThatShareMemoryAreGrouped(t *testing.T) {
	numbers, table, text := []int{1, 2, 3}, map[int]int{}, strings.Repeat("x", 100)
	groups, _ := Split(NewCatalog(), map[string]any{
		"a": new(numbers[:1:1]), "b": new(&numbers[2]), "c": new(numbers), "d": new(table), "e": new(any(table)),
		"f": new(text), "g": new(text),
	})
	var got []string
	for _, g := range groups {
		got = append(got, strings.Join(slices.Sorted(maps.Keys(g.DynamicTypes)), ""))
	}
	if slices.Sort(got); !slices.Equal(got, []string{"abc", "de", "f", "g"}) {
		t.Errorf("the groups are %q", got)
	}
}

func TestCopiesOfALongStringAreSavedOnce(t *testing.T) {
	groups, _ := Split(NewCatalog(), map[string]any{"v": new(slices.Repeat([]string{strings.Repeat("x", 10_000)}, 100))})
	if size := len(save(t, groups[0])); size > 20_000 {
		t.Errorf("saved %d bytes", size)
	}
}

func TestSlicesOfOneStringAreSavedOnce(t *testing.T) {
	text := strings.Repeat("abc", 10_000)
	var suffixes []string
	for i := range text {
		suffixes = append(suffixes, text[i:])
	}
	groups, _ := Split(NewCatalog(), map[string]any{"v": &suffixes})
	if size := len(save(t, groups[0])); size > 10*len(text) {
		t.Errorf("saved %d bytes", size)
	}
	if !slices.Equal(carryOne(t, suffixes), suffixes) {
		t.Error("they came back changed")
	}
}

func TestAChannelIsSavedWithoutBeingDisturbed(t *testing.T) {
	c := make(chan string, 3)
	for _, text := range []string{"a", "b", "c"} {
		c <- text
	}
	<-c
	c <- "d"
	close(c)
	for _, channel := range []chan string{carryOne(t, c), c} {
		got := fmt.Sprint(cap(channel))
		for text := range channel {
			got += text
		}
		if got != "3bcd" {
			t.Errorf("it gave %q", got)
		}
	}
}

func TestAFunctionThatNoMakerKnowsIsFoundByName(t *testing.T) {
	scanner := bufio.NewScanner(strings.NewReader("two words"))
	scanner.Split(bufio.ScanWords)
	if got := carryOne(t, scanner); !got.Scan() || got.Text() != "two" {
		t.Errorf("it scanned %q", got.Text())
	}
}

func TestASnapshotSeesEveryChangeAndNoReading(t *testing.T) {
	type all struct {
		table map[string]*int
		list  []string
		held  any
		queue chan int
		safe  sync.Map
	}
	for name, change := range map[string]func(v *all){
		"nothing":       func(v *all) { *v.table["a"], v.list[0], v.held = 1, strings.Clone("x"), [2]int{1, 2} },
		"pointee":       func(v *all) { *v.table["a"]++ },
		"equal pointee": func(v *all) { v.table["a"] = new(1) },
		"key":           func(v *all) { v.table["b"] = v.table["a"]; delete(v.table, "a") },
		"spare room":    func(v *all) { _ = append(v.list, "y") },
		"held":          func(v *all) { v.held = [2]int{2, 1} },
		"held type":     func(v *all) { v.held = [2]uint{1, 2} },
		"sent":          func(v *all) { v.queue <- 0 },
		"closed":        func(v *all) { close(v.queue) },
		"stored":        func(v *all) { v.safe.Store(1, 1) },
	} {
		variables := map[string]any{"v": &all{
			table: map[string]*int{"a": new(1)}, list: []string{"x", ""}[:1], held: [2]int{1, 2}, queue: make(chan int, 1),
		}}
		catalog := newCatalog(variables)
		groups, _ := Split(catalog, variables)
		restored, snapshot, err := Read(catalog, save(t, groups[0]), []string{"v"})
		if err != nil {
			t.Fatal(err)
		}
		change(restored["v"].(*all))
		if got := snapshot.Changed(); got != (name != "nothing") {
			t.Errorf("%s: Changed is %v", name, got)
		}
	}
}

func TestAChangedTypeOrAShortFileIsAnError(t *testing.T) {
	var saved []byte
	{
		type record struct{ a int }
		groups, _ := Split(NewCatalog(), map[string]any{"v": &record{1}})
		saved = save(t, groups[0])
	}
	type record struct{ a *int }
	catalog := NewCatalog()
	catalog.Link(record{a: nil})
	if _, _, err := Read(catalog, saved, []string{"v"}); err == nil || !strings.Contains(err.Error(), "record has changed") {
		t.Errorf("with a changed type: %v", err)
	}
	for length := range len(saved) {
		if _, _, err := Read(catalog, saved[:length], []string{"v"}); err == nil {
			t.Errorf("%d of %d bytes were accepted", length, len(saved))
		}
	}
}

func BenchmarkCarry(b *testing.B) {
	type entry struct {
		next *entry
		name string
	}
	var list *entry
	for i := range 100_000 {
		list = &entry{list, fmt.Sprint(i)}
	}
	for name, value := range map[string]any{"100MB": make([]byte, 100<<20), "100000links": list} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				carryOne(b, value)
			}
		})
	}
}

func TestAnErrorOfAnUnexportedVariableStaysItself(t *testing.T) {
	_, hidden := io.NewSectionReader(nil, 0, 0).Seek(0, 99)
	twin := errors.New(hidden.Error())
	got := carryOne(t, [2]error{hidden, twin})
	if !errors.Is(got[0], hidden) || errors.Is(got[1], hidden) || got[1].Error() != twin.Error() {
		t.Errorf("got %p and %p for %p and its twin", got[0], got[1], hidden)
	}
}
