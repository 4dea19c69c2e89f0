package session

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

// A theme is a part of the grammar that reaches outside the notebook's variables, where a cell may be refused.
// A program is its opening, some of its steps in any order, and its closing. «a|b» is a choice, # a digit, and @ the theme's prefix.
type theme struct {
	opening, steps, closing []string
	mayRefuse               bool
}

var themes = []theme{
	{
		opening: []string{
			`os.WriteFile("@.txt", []byte("a\nb#\nc\nd\n"), 0o600); @f, _ := os.Open("@.txt")`,
			`«defer @f.Close()|defer func() { @f.Close() }()|defer shut(@f)|_ = 0»`, `@lines := bufio.NewScanner(@f)`,
		},
		steps:   []string{`say("@", @lines.Scan(), @lines.Text(), @lines.Err())`, `say("@", @f.Close())`},
		closing: []string{`say("@", @lines.Scan(), @lines.Text(), @lines.Err())`},
	},
	{
		opening: []string{`@f, _ := os.Create("@.txt"); @w := bufio.NewWriterSize(@f, 16)`, `«defer @f.Close(); defer @w.Flush()|_ = 0»`},
		steps:   []string{`fmt.Fprint(@w, "line #")`, `@w.Flush(); @f.WriteString("#")`},
		closing: []string{`say("@", @w.Flush(), contents("@.txt"))`},
	},
	{
		opening: []string{
			`@f, _ := os.Create("@.gz"); @w := gzip.NewWriter(@f)`,
			`«defer @w.Close()|defer shut(@w)|@done := @w.Close; defer @done()|defer @f.Close()|_ = 0»`,
		},
		steps:     []string{`fmt.Fprint(@w, "text #")`, `say("@", @w.Flush())`},
		closing:   []string{`say("@", @w.Close(), contents("@.gz"))`},
		mayRefuse: true,
	},
	{
		opening: []string{
			`@dir := "@dir"; os.Mkdir(@dir, 0o700); os.WriteFile(@dir+"/a", nil, 0o600)`,
			`«defer os.RemoveAll(@dir)|defer func() { os.Remove(@dir + "/a") }()|defer os.Remove("@dir/a")|_ = 0»`,
		},
		steps: []string{
			`say("@", contents(@dir+"/a"))`, `say("@", contents("@dir/a"))`, `say("@", @dir, os.WriteFile(@dir+"/b", nil, 0o600))`,
			`{ _, err := os.«Stat|ReadDir»(@dir + "«|/a»"); say("@", err) }`, `{ list, _ := filepath.Glob("@d*/*"); say("@", list) }`,
			`func() { defer func() { recover() }(); say("@", contents("@dir/a")) }()`,
		},
		mayRefuse: true,
	},
	{
		opening: []string{
			`@n := #; @in, @out := make(chan int), make(chan int, 1)`,
			`«go func() { for x := range @in { @n += x; @out <- @n } }()|go serve(@in, @out, &@n)|start(@in, @out, &@n)»`,
		},
		steps:     []string{`@in <- #; say("@", <-@out)`, `say("@", @n)`, `@n *= 2`},
		closing:   []string{`close(@in)`},
		mayRefuse: true,
	},
	{
		opening:   []string{`var @wg sync.WaitGroup; @m := map[int]int{}`, `@wg.Go(func() { time.Sleep(«0|time.Second / 4»); @m[1] = # })`},
		steps:     []string{`@wg.Wait(); say("@", @m)`},
		mayRefuse: true,
	},
	{
		opening: []string{
			`«@ctx, @stop :=|var @ctx, @stop =» context.«WithCancel(context.TODO())|WithTimeout(context.TODO(), time.Hour)»`,
			`«defer @stop()|_ = @stop»`,
		},
		steps: []string{
			`say("@", @ctx.Err())`, `@stop()`, `@ctx, @stop = context.WithCancel(context.TODO())`, `@ctx = context.WithValue(@ctx, 1, #)`,
		},
		closing:   []string{`say("@", @ctx.Err(), @ctx.Value(1))`},
		mayRefuse: true,
	},
	{
		opening: []string{`var @log bytes.Buffer; log.SetFlags(0); log.SetOutput(&@log)`},
		steps: []string{
			`log.SetPrefix("p# ")`, `log.Print(#)`, `log.Default().SetFlags(«0|log.Lmsgprefix»)`, `log.Default().SetPrefix("q# ")`,
			`time.Local = time.FixedZone("Z#", 3600); log.Print(time.Unix(0, 0))`, `@log.Reset()`, `slog.Info("i#")`,
		},
		closing: []string{`log.Print(log.Flags()); say("@", @log.String())`},
	},
	{
		opening: []string{`@sum := «crc32.NewIEEE()|crc32.New(crc32.MakeTable(crc32.Castagnoli))|fnv.New32()|adler32.New()»`},
		steps:   []string{`@sum.Write([]byte("#"))`, `say("@", @sum.Sum32())`},
		closing: []string{`say("@", @sum.Sum32())`},
	},
	{
		opening:   []string{`var @stream bytes.Buffer; @encoder := gob.NewEncoder(&@stream)`},
		steps:     []string{`@encoder.Encode(«struct{ A int }{#}|struct{ B string }{"#"}|[]int{#}»)`},
		closing:   []string{`for d := gob.NewDecoder(&@stream); @stream.Len() > 0; { say("@", d.Decode(nil)) }`},
		mayRefuse: true,
	},
}

const (
	worldImports = `import ("bufio"; "bytes"; "compress/gzip"; "context"; "encoding/gob"; "fmt"; "hash/adler32"; "hash/crc32"; "hash/fnv")
import ("io"; "log"; "log/slog"; "os"; "path/filepath"; "sync"; "time")
`
	worldPrelude = `func say(prefix string, values ...any) { fmt.Printf("%s %q\n", prefix, fmt.Sprintln(values...)) }
func contents(path string) string { text, err := os.ReadFile(path); return fmt.Sprint(text, err) }
func shut(c io.Closer) { c.Close() }
func serve(in, out chan int, n *int) { for x := range in { *n += x; out <- *n } }
func start(in, out chan int, n *int) { go serve(in, out, n) }
`
	usesImports = `var _ = []any{bufio.ScanLines, bytes.Cut, gzip.NewWriter, context.TODO, gob.Register, adler32.New, crc32.New, fnv.New32,
	filepath.Glob, log.Print, slog.Info, sync.OnceFunc, time.Now}
`
)

var (
	choice  = regexp.MustCompile(`«[^»]*»`)
	refusal = regexp.MustCompile(`was not kept|is gone: the defer`)
)

// cells draws a program of the theme, and cuts it at random.
func (th theme) cells(dice *rand.Rand, prefix string) (cells []string) {
	lines := slices.Clone(th.opening)
	for range 1 + dice.IntN(4) {
		lines = append(lines, th.steps[dice.IntN(len(th.steps))])
	}
	for i, line := range append(lines, th.closing...) {
		line = choice.ReplaceAllStringFunc(line, func(rule string) string {
			options := strings.Split(strings.Trim(rule, "«»"), "|")
			return options[dice.IntN(len(options))]
		})
		if i == 0 || dice.IntN(2) == 0 {
			cells = append(cells, "")
		}
		cells[len(cells)-1] += strings.NewReplacer("@", prefix, "#", fmt.Sprint(dice.IntN(10))).Replace(line) + "\n"
	}
	return cells
}

// TestGeneratedNotebooksThatReachOutsideAreRightOrRefused holds each theme, up to any refusal, to what one program prints.
func TestGeneratedNotebooksThatReachOutsideAreRightOrRefused(t *testing.T) {
	testenv.Long(t)
	n := newNotebook(t)
	for seed := *firstSeed; seed < *firstSeed+*notebooks; seed++ {
		dice, programs, body := rand.New(rand.NewPCG(uint64(seed), 0)), [][]string{}, ""
		for i, th := range themes {
			programs = append(programs, th.cells(dice, fmt.Sprint("t", i)))
			body += strings.Join(programs[i], "")
		}
		all := runOneProgram(t, "package main\n"+worldImports+usesImports+worldPrelude+"func main() {\n"+body+"}\n")
		for i, cells := range programs {
			var want, got string
			for line := range strings.Lines(all) {
				if strings.HasPrefix(line, fmt.Sprint("t", i, " ")) {
					want += line
				}
			}
			n.play(t.TempDir(), nil)
			var failure error
			for j, code := range cells {
				if j == 0 {
					code = worldImports + worldPrelude + code
				}
				out := &streams{}
				failure = n.Execute(t.Context(), j+1, code+noResult, out)
				if got += out.String(); failure != nil {
					break
				}
			}
			isRefused := failure != nil && themes[i].mayRefuse && refusal.MatchString(failure.Error())
			if isRight := failure == nil && got == want || isRefused && strings.HasPrefix(want, got); !isRight {
				t.Errorf("seed %d:\n%s--- printed:\n%s--- want:\n%s--- error: %v", seed, strings.Join(cells, "---\n"), got, want, failure)
			}
		}
	}
}
