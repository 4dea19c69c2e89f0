package kernel_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
	"puzzlebook/kernel/internal/host/wire/wiretest"
)

func TestInput(t *testing.T) {
	const code = `%%
fmt.Println("Welcome")
name, err := nb.Input("Name?")
if err != nil {
	log.Fatal(err)
}
var age int
fmt.Scan(&age)
fmt.Print(name, " is ", age)`
	k := start(t)
	id := k.Start(code)
	prompt := k.Next("input_request")
	wantIn(t, fmt.Sprint(prompt.Content["prompt"]), "Name?")
	want(t, "output before the answer", k.Next("stream").Content["text"], "Welcome\n")
	k.Answer(prompt.ID, "Zoé")
	k.Answer(k.Next("input_request").ID, "12")
	want(t, "output", k.succeed(id), "Zoé is 12")

	id = k.Start(code)
	k.Next("input_request")
	k.Send("control", "interrupt_request", nil)
	want(t, "a cell interrupted at a prompt", k.Finish(id).Reply["status"], "error")

	unattended := k.Finish(k.Send("shell", "execute_request", object{"code": code, "allow_stdin": false}))
	want(t, "a cell that nobody can answer", unattended.Reply["status"], "error")
	scan := k.Finish(k.Send("shell", "execute_request", object{"code": "%%\nfmt.Scan(new(int))", "allow_stdin": false}))
	wantIn(t, strings.Join(scan.Summary(), "\n"), "nb.Input")
}

func TestPrintsDisplaysAndErrorsArriveInProgramOrder(t *testing.T) {
	const rounds = 50
	got := start(t).Run(fmt.Sprintf(`%%%%
for i := range %d {
	fmt.Print("é", i)
	nb.Show(i)
}
panic("the end")`, rounds))
	var expected []string
	for i := range rounds {
		expected = append(expected, fmt.Sprint("stdout: é", i), fmt.Sprint("display_data: ", i))
	}
	summary := got.Summary()
	want(t, "output", strings.Join(summary[:min(len(summary), len(expected))], "\n"), strings.Join(expected, "\n"))
	wantIn(t, summary[len(summary)-1], "error: ", "the end", "line 6")
}

func TestABadlySignedCellIsNeverRun(t *testing.T) {
	k := start(t)
	for _, key := range []string{"wrong", k.config.Key} {
		_, parts := wiretest.Parts("execute_request", "", object{"code": "!touch " + key})
		k.SendFrames("shell", wiretest.Sign(key, parts...))
	}
	want(t, "files", k.output("!ls"), k.config.Key+"\n")
}

func TestAHundredMegabytesOfOutputLeaveMemoryBounded(t *testing.T) {
	k := start(t)
	before := k.memory()
	// The cell asks for a line so that the kernel is measured while it still holds what it kept.
	id := k.Start(`%%
line := strings.Repeat("€", 333) + "\n"
for range 1000 {
	fmt.Print(strings.Repeat(line, 100))
}
nb.Input("")`)
	prompt := k.Next("input_request")
	if after := k.memory(); after > before+60 {
		t.Errorf("memory grew from %.0f to %.0f MB", before, after)
	}
	k.Answer(prompt.ID, "")
	got := k.Finish(id)
	wantIn(t, got.Stream("stderr"), "Left out: 95.4 MB") // all but its first and last lines
	want(t, "what is not whole characters", strings.NewReplacer("€", "", "\n", "").Replace(got.Stream("stdout")), "")
	want(t, "the next cell", k.output(hello), "hello")
}

// resources are what a kernel holds between cells.
type resources struct {
	openFiles, threads, builtFiles int
	megabytes                      float64
}

func (p *process) resources(folder string) (r resources) {
	p.t.Helper()
	for name, count := range map[string]*int{"fd": &r.openFiles, "task": &r.threads} {
		entries, err := os.ReadDir(fmt.Sprintf("/proc/%d/%s", p.cmd.Process.Pid, name))
		testenv.OK(p.t, err)
		*count = len(entries)
	}
	testenv.OK(p.t, filepath.WalkDir(folder, func(_ string, _ fs.DirEntry, err error) error { r.builtFiles++; return err }))
	r.megabytes = p.memory()
	return r
}

func TestAThousandCellsLeakNothing(t *testing.T) {
	t.Run("mostly unchanged", func(t *testing.T) { runThousandCells(t, 100) })
	t.Run("all changed", func(t *testing.T) {
		testenv.Long(t)
		runThousandCells(t, 1)
	})
}

func runThousandCells(t *testing.T, changeEvery int) {
	if runtime.GOOS != "linux" {
		t.Skip("it counts open files in /proc")
	}
	k := start(t)
	folder := k.buildFolder()
	var early resources
	for i := range 1000 {
		version := i / changeEvery
		switch {
		case i%100 == 50:
			want(t, "a failing cell", k.Run("%%\nundefined()").Reply["status"], "error")
		case i%10 == 5:
			want(t, "a shell command", k.output("!echo hello"), "hello\n")
		case i%10 == 0:
			want(t, "a display", k.output(fmt.Sprintf("%%%%\nfmt.Print(%d)\nnb.Show(1)", version)), fmt.Sprint(version))
		default: // quicker to link
			want(t, "a cell", k.output(fmt.Sprintf("%%%%\nfmt.Print(%d)", version)), fmt.Sprint(version))
		}
		if i == 299 {
			early = k.resources(folder)
		}
	}
	late := k.resources(folder)
	t.Logf("after 300 cells %+v, after 1,000 %+v", early, late)
	if late.openFiles > early.openFiles+2 || late.threads > early.threads+20 ||
		late.builtFiles > early.builtFiles+50 || late.megabytes > early.megabytes+15 {
		t.Error("resources crept up")
	}
}

func TestSettingsForOtherProjectsDoNotBreakCells(t *testing.T) {
	work := filepath.Join(t.TempDir(), "go.work")
	testenv.OK(t, os.WriteFile(work, []byte("go 1.26\n\nuse ./gone\n"), 0o600))
	k := newMachine(t, "GOWORK="+work, "GOFLAGS=-mod=vendor", "GO111MODULE=off").launch(t, "kernel").connect()
	// Two packages are named rand, so goimports is asked too.
	want(t, "a cell", k.output("x := rand.IntN(1)\nfmt.Println(x, pousse.NewGame(3).Text(), os.Getenv(`GO111MODULE`))"), "0 3x3 off\n")
	want(t, "a command", k.output("!*go work init . && go list"), "puzzlebook/kernel/cell\n")
	want(t, "a cell in a workspace", k.output("fmt.Println(x + 1)"), "1\n")
}
