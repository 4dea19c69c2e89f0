package session

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

// smallLibrary stands in for ours where a test must edit it, or have a module cache of its own.
func smallLibrary(t *testing.T) string {
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"go.mod": "module puzzlebook\n\ngo 1.26.0\n", "go.sum": "",
		"puzzles/pousse/pousse.go": "package pousse\n\nimport \"puzzlebook/deep\"\n\nfunc Answer() int { return deep.Answer }\n",
		"deep/deep.go":             "package deep\n\nconst Answer = 1\n",
	})
	for _, support := range []string{"kernel/internal/incell", "internal"} {
		testenv.OK(t, os.CopyFS(filepath.Join(dir, support), os.DirFS(filepath.Join("../../../..", support))))
	}
	return dir
}

// proxyWithGreeter serves one module, whose package has a name that its path does not suggest.
func proxyWithGreeter(t *testing.T) string {
	const goMod = "module example.test/greeter\n\ngo 1.26.0\n"
	source, proxy := t.TempDir(), t.TempDir()
	writeFiles(t, source, map[string]string{"go.mod": goMod, "hello.go": "package hello\n\nconst Word = \"fetched\"\n"})
	versions := filepath.Join(proxy, "example.test/greeter/@v")
	writeFiles(t, versions, map[string]string{"list": "v1.0.0\n", "v1.0.0.mod": goMod, "v1.0.0.info": `{"Version":"v1.0.0"}`})
	archive, err := os.Create(filepath.Join(versions, "v1.0.0.zip"))
	if err == nil {
		greeter := module.Version{Path: "example.test/greeter", Version: "v1.0.0"}
		err = errors.Join(zip.CreateFromDir(archive, greeter, source), archive.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	return "file://" + proxy
}

func TestModulesAreFetchedOnlyWhenMissingAndWorkOffline(t *testing.T) {
	n := newNotebookOn(t, smallLibrary(t))
	n.run("%env GOFLAGS -modcacherw\n%env GOSUMDB off\n%env GONOPROXY none")
	n.run("%env GOMODCACHE " + t.TempDir() + "\n%env GOPROXY " + proxyWithGreeter(t))
	const named = "import hi \"example.test/greeter\"\n%%\nfmt.Println(hi.Word)"
	const unnamed = "import \"example.test/greeter\"\n%%\nfmt.Println(hello.Word)"
	n.fails("%noautoget\n"+named, "line 2", "%autoget")
	n.prints("%autoget\n"+unnamed, "Fetching example.test/greeter\nfetched")
	n.prints(named, "fetched")
	n.fails("import \"example.test/absent\"\n%%\nabsent.F()", "line 1", `cannot import "example.test/absent"`)

	n.run("%env GOPROXY off\n%reset go.mod")
	n.prints(named, "Fetching example.test/greeter\nfetched")
}

func TestAModulesOwnStateLastsOrIsRefused(t *testing.T) {
	n := newNotebook(t)
	writeFiles(t, n.WorkDir(), map[string]string{
		"tally/go.mod":                  "module example.test/tally\n\ngo 1.26.0\n",
		"tally/internal/store/store.go": "package store\n\nvar Names []string\n",
		"tally/tally.go": `package tally
			import ("runtime/debug"; "sync"; "example.test/tally/internal/store")
			type Book struct{ Pages int }
			type Tree map[string]Tree
			type shelf struct{ books []*Book }
			var total, book, shelves, hook = 0, &Book{}, map[string]*shelf{}, func() {}
			func Next() int { total++; return total }
			func Open() *Book { return book }
			func Shelve(name string, b *Book) { shelves[name] = &shelf{[]*Book{b}}; store.Names = append(store.Names, name) }
			func First() *Book { return shelves[store.Names[0]].books[0] }
			func Hook() { hook = sync.OnceFunc(hook) }
			func Version() string { info, _ := debug.ReadBuildInfo(); return info.Deps[0].Path }`,
	})
	n.run("!*go mod edit -require example.test/tally@v0.0.0 -replace example.test/tally=$GONB_DIR/tally")
	n.prints("import \"example.test/tally\"\nbook := tally.Open()\ntally.Next()", "1")
	n.prints("book.Pages++\nown := &tally.Book{7}\ntally.Shelve(`a`, own)\ntally.Next()", "2")
	n.prints("own.Pages++", "")
	n.prints("fmt.Println(book == tally.Open(), tally.Open().Pages, tally.First() == own, own.Pages, tally.Next(), tally.Version())",
		"true 1 true 8 3 example.test/tally")
	n.prints("tally.Hook()", "")
	n.fails("tally.Next()", "depends on a change to tally.hook that was not kept", "Cell [6]")
	n.run("%rm tally.hook\nfunc init() { tally.Hook() }")
	n.prints("tally.Next()", "4")
	n.says("tree := tally.Tree{}\ngo func() { time.Sleep(time.Hour); clear(tree) }()", "still running")
	n.fails("tree", "tree was not kept: a goroutine")
}

func TestAModulesStateIsSeenHoweverItChanges(t *testing.T) {
	n := newNotebook(t)
	writeFiles(t, n.WorkDir(), map[string]string{
		"deep/go.mod":       "module example.test/deep\n\ngo 1.26.0\n",
		"deep/below/sum.go": "package below\n\nvar sum int\n\nfunc Add() int { sum++; return sum }\n",
		"deep/deep.go": `package deep
			import ("log"; "reflect"; "sync"; "sync/atomic"; "example.test/deep/below")
			type link struct{ n int; next *link }
			type adder interface{ add() }
			type Counter interface{ Count() int }
			type counter struct{}
			func (l *link) add() { l.n++ }
			func (counter) Count() int { return below.Add() }
			var (
				list, byValue = &link{next: &link{}}, func() int { calls++; return calls }
				calls int
				nameCache, stored, byType = map[string]int{}, sync.Map{}, sync.Map{}
				current atomic.Pointer[link]
				once sync.Once
				lazy map[int]int
				stepCache func()
				hidden adder
			)
			func New() Counter { return counter{} }
			func Step(value any) []int {
				once.Do(func() { lazy = map[int]int{}; current.Store(&link{}) })
				byType.Store(reflect.TypeOf(value), sync.OnceFunc(func() {}))
				adder(list.next).add()
				current.Load().add()
				nameCache["a"]++
				lazy[0]++
				old, _ := stored.LoadOrStore("a", 0)
				stored.Store("a", old.(int)+1)
				return []int{list.next.n, byValue(), current.Load().n, nameCache["a"], lazy[0], old.(int) + 1}
			}
			func Cache() { stepCache = sync.OnceFunc(func() {}) }
			func Hide() { hidden = &link{} }
			func Quiet() { quiet() }
			func quiet() { log.SetFlags(0) }`,
	})
	n.run("!*go mod edit -require example.test/deep@v0.0.0 -replace example.test/deep=$GONB_DIR/deep")
	n.prints("import \"example.test/deep\"\nc := deep.New()\ndeep.Cache()\nc.Count()", "1")
	n.prints("c.Count()", "2")
	n.prints("%rm deep.stepCache\nfmt.Println(deep.Step(1))", "Removed the change to deep.stepCache\n[1 1 1 1 1 1]")
	n.prints("fmt.Println(deep.Step(``), c.Count())", "[2 2 2 2 2 2] 3")
	n.run("deep.Cache()\ndeep.Quiet()")
	n.fails("log.Print()", "depends on a change to log.SetFlags")
	n.fails("c.Count()", "this cell depends on a change to deep.stepCache") // the Once might have filled it
	n.run("%rm deep.stepCache\ndeep.Hide()")
	n.fails("deep.New()", "deep.hidden that was not kept: it holds a value of an unexported interface")
}

func TestAModuleSharesItsMemoryAndOwnsUpToItsSetters(t *testing.T) {
	n := newNotebook(t)
	writeFiles(t, n.WorkDir(), map[string]string{
		"inner/go.mod": "module example.test/inner\n\ngo 1.26.0\n",
		"inner/inner.go": `package inner
			import ("io"; "log"; "runtime"; "sync")
			type Link struct{ N int; next *Link }
			type quiet struct{}
			func (quiet) Close() error { log.SetFlags(0); return nil }
			var (
				list = &Link{next: &Link{next: &Link{}}}
				ends = map[string]*Link{"last": list.next.next}
				fixed = struct{ f func(); link *Link }{sync.OnceFunc(func() {}), &Link{}}
				hooks = []func(){func() { log.SetPrefix("a") }}
			)
			func Last() *Link { return list.next.next }
			func Add() int { ends["last"].N++; return list.next.next.N }
			func Fixed() *Link { return fixed.link }
			func New() io.Closer { _ = runtime.GOMAXPROCS(0); return quiet{} }
			func Finish(c io.Closer) { c.Close() }
			func Hook() { hooks[0]() }`,
	})
	n.run("!*go mod edit -require example.test/inner@v0.0.0 -replace example.test/inner=$GONB_DIR/inner")
	n.run("import \"example.test/inner\"\nc := inner.New()")
	n.prints("log.Flags() + runtime.NumCPU()*0", "3")
	for cell, setter := range map[string]string{"c.Close();": "SetFlags", "inner.Finish(c)": "SetFlags", "inner.Hook()": "SetPrefix"} {
		n.run(cell)
		n.fails("log.Flags()", "depends on a change to log."+setter)
		n.run("%rm log." + setter)
	}
	n.run("last := inner.Last()")
	n.prints("inner.Add()", "1")
	n.run("last.N += 10")
	n.prints("fmt.Println(inner.Add(), last.N, last == inner.Last())", "12 12 true")
	n.run("link := inner.Fixed()")
	n.fails("link == inner.Fixed()", "inner.fixed that was not kept")
}

func TestChartsAndTablesWatchNoModule(t *testing.T) {
	n := newNotebook(t)
	n.run(`t, c := table.OfMap(map[string]int{"a": 1}, "k", "n"), chart.Bars([]string{"a"}, chart.Values("n", []int{1}))`)
	n.prints(`fmt.Println(c.Save("a.png"), len(t.Rows))`, "<nil> 1")
	n.prints("!*grep -c Watched main.go || true", "0")
}

func TestAModuleStillKnowsTheErrorsThatItHides(t *testing.T) {
	n := newNotebook(t)
	writeFiles(t, n.WorkDir(), map[string]string{
		"shop/go.mod":                  "module example.test/shop.v1\n\ngo 1.26.0\n",
		"shop/internal/stock/stock.go": "package stock\n\nimport \"fmt\"\n\nvar Out = fmt.Errorf(\"out of %s\", \"stock\")\n",
		"shop/shop.go": `package shop
			import ("errors"; "fmt"; "example.test/shop.v1/internal/stock")
			type fault struct{ code int }
			func (*fault) Error() string { return "fault" }
			var closed, broken = errors.New("closed"), &fault{1}
			func Fail() []error { return []error{closed, broken, fmt.Errorf("tea: %w", stock.Out), errors.New("closed")} }
			func Knows(err error) bool { return err == closed || err == broken || errors.Is(err, stock.Out) }`,
	})
	n.run("!*go mod edit -require example.test/shop.v1@v0.0.0 -replace example.test/shop.v1=$GONB_DIR/shop")
	n.run("import shop \"example.test/shop.v1\"\nfaults := shop.Fail()")
	n.prints("faults = slices.Clone(faults)\nfmt.Print(faults)", "[closed fault tea: out of stock closed]")
	const cell = "for _, err := range faults { fmt.Print(shop.Knows(err), ` `) }"
	n.prints(cell, "true true true false")
	n.run("%goflags -p=2") // any flag leaves the work to go build
	n.prints(cell, "true true true false")
}

func TestAnEditedLibraryIsRebuilt(t *testing.T) {
	library := smallLibrary(t)
	n := newNotebookOn(t, library)
	const cell = "%%\nfmt.Println(pousse.Answer())"
	n.prints(cell, "1")
	writeFiles(t, library, map[string]string{"deep/deep.go": "package deep\n\nconst Answer = 2\n"})
	n.prints(cell, "2")
	writeFiles(t, library, map[string]string{"deep/added.go": "package deep\n\nvar _ = mistake\n"})
	n.fails(cell, "added.go:3", "undefined: mistake")
	if err := os.Remove(filepath.Join(library, "deep/added.go")); err != nil {
		t.Fatal(err)
	}
	n.run("!*go mod edit -droprequire puzzlebook -dropreplace puzzlebook")
	n.prints(cell, "2")
	n.run("!*rm go.mod")
	n.prints(cell, "2")
	n.run("!rm -r $GONB_TMP_DIR")
	n.fails(cell, "restart the kernel")
}

func TestDraftPutsTheCursorInAWholeProgram(t *testing.T) {
	n := newNotebook(t)
	n.run("func double(x int) int { return 2 * x }\ngame := pousse.NewGame(4)")
	for _, typed := range []string{"é := 1\ngame.|", "func f() { strings.|", "func f() {}\n%%\nwordsearch.New|(1)"} {
		before, after, _ := strings.Cut(typed, "|")
		draft, ok := n.Draft(before+after, len(before))
		lastLine := before[strings.LastIndexByte(before, '\n')+1:]
		if !ok || !strings.HasSuffix(draft.Source[:draft.Offset], lastLine) || !strings.HasPrefix(draft.Source[draft.Offset:], after) {
			t.Errorf("the cursor of %q is at %d in:\n%s", typed, draft.Offset, draft.Source)
		}
		n.holds(draft.Source, "func double(", "var game *")
	}
	if _, ok := n.Draft("!ls", 3); ok {
		t.Error("a shell command has a draft")
	}
}
