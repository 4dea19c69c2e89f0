package jupyter

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
)

func (c computer) environment(more ...string) Environment {
	return LabEnvironment(filepath.Join(c.cache, "jupyter"), more...)
}

// ensure makes the environment, and returns the notes.
func (c computer) ensure(more ...string) string {
	c.t.Helper()
	var notes transcript
	if err := c.environment(more...).Ensure(c.t.Context(), &notes); err != nil {
		c.t.Fatalf("%v\n%s", err, &notes)
	}
	if !c.environment(more...).ready() {
		c.t.Fatalf("not ready after:\n%s", &notes)
	}
	return notes.String()
}

func TestEachInstallerWorksAloneAndOnlyOnce(t *testing.T) {
	for name, body := range map[string]string{
		"uv": fakeUV, "python3": fakePython, "python": fakePython, "micromamba": fakeConda, "mamba": fakeConda, "conda": fakeConda,
	} {
		t.Run(name, func(t *testing.T) {
			c := newComputer(t)
			c.script(name, body)
			wantAll(t, c.ensure(), "Installing JupyterLab with "+name)
			calls := c.read("calls")
			wantAll(t, calls, "jupyterlab>=", "anywidget>=")
			if notes := c.ensure(); notes != "" || c.read("calls") != calls {
				t.Errorf("the second time it said %q, and the calls are:\n%s", notes, c.read("calls"))
			}
		})
	}
}

func TestAFailedInstallerGivesWayToTheNext(t *testing.T) {
	c := newComputer(t)
	c.script("uv", `mkdir -p "$4"; touch "$4/debris"; `+offline)
	c.script("python3", `"$HOME/parts/venv" "$3"; echo "exit 0" >"$3/bin/python"`) // a Python that cannot start
	c.script("micromamba", `"$HOME/parts/venv" "$4"`)                              // succeeds, and installs nothing
	c.script("mamba", fakeConda)
	c.script("conda", fakeConda)
	notes := c.ensure()
	wantAll(t, notes, "uv failed: exit status 1: no route to the index", "pip failed", "micromamba failed", "JupyterLab with mamba")
	wantNone(t, notes, "with conda")
	if exists(filepath.Join(c.environment().dir, "debris")) {
		t.Error("a failed attempt left files in the environment")
	}
}

func TestFailureSaysWhatToInstall(t *testing.T) {
	c := newComputer(t)
	env := c.environment()
	wantAll(t, fmt.Sprint(env.Ensure(t.Context(), io.Discard)), "neither JupyterLab", "uv", "python3-venv", "micromamba")

	c.script("uv", offline)
	c.script("conda", offline)
	wantAll(t, fmt.Sprint(env.Ensure(t.Context(), io.Discard)), "with uv, nor conda", env.logFile(), "check the network")
	log, _ := os.ReadFile(env.logFile())
	wantAll(t, string(log), "$ uv venv", "$ conda create", "looking for packages")

	c.script("conda", fakeConda)
	c.ensure()
	if exists(env.logFile()) {
		t.Error("the log of a failure outlived a success")
	}
}

func TestADamagedOrOutdatedEnvironmentIsMadeAgain(t *testing.T) {
	c := newComputer(t)
	c.script("python3", fakePython)
	c.ensure()
	for _, name := range []string{"python", "jupyter-lab"} {
		c.remove(filepath.Join(c.environment().Bin(), name))
		wantAll(t, c.ensure(), "Installing")
	}
	wantAll(t, c.ensure("nbconvert"), "Installing")
}

// slowConda has put all in place, but goes on until the file "quit" is there.
const slowConda = fakeConda + `; echo yes >"$HOME/installing"; ` + untilQuit

func TestAnInterruptedSetUpIsNotTakenForAWholeOne(t *testing.T) {
	c := newComputer(t)
	c.script("micromamba", slowConda)
	c.script("conda", fakeConda)
	ctx, interrupt := context.WithCancel(t.Context())
	var group errgroup.Group
	group.Go(func() error { return c.environment().Ensure(ctx, io.Discard) })
	c.await("installing", "yes")
	interrupt()
	if err := group.Wait(); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want a cancellation", err)
	}
	wantNone(t, c.read("calls"), "\nconda ")
	c.write("quit", "")
	wantAll(t, c.ensure(), "Installing")
}

func TestSetUpsAtOnceInstallOnce(t *testing.T) {
	c := newComputer(t)
	c.script("micromamba", slowConda)
	var group errgroup.Group
	var notes transcript
	for range 3 {
		group.Go(func() error { return c.environment().Ensure(t.Context(), &notes) })
	}
	await(t, func() string { return fmt.Sprint(strings.Count(notes.String(), "Waiting")) }, "2")
	c.write("quit", "")
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	if n := strings.Count(c.read("calls"), "micromamba create"); n != 1 {
		t.Errorf("installed %d times", n)
	}
}

func TestAnInstallerThatOutlivesAKilledSetUpIsWaitedFor(t *testing.T) {
	const victimDir = "PUZZLEBOOK_TEST_VICTIM"
	if dir := os.Getenv(victimDir); dir != "" {
		t.Fatalf("not killed: %v", LabEnvironment(dir).Ensure(t.Context(), io.Discard))
	}
	c := newComputer(t)
	c.script("micromamba", slowConda)
	victim := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	victim.Env = append(os.Environ(), victimDir+"="+c.environment().dir)
	if err := victim.Start(); err != nil {
		t.Fatal(err)
	}
	c.await("installing", "yes")
	if err := victim.Process.Kill(); err != nil || victim.Wait() == nil {
		t.Fatalf("the set-up was not killed: %v", err)
	}

	var group errgroup.Group
	var notes transcript
	group.Go(func() error { return c.environment().Ensure(t.Context(), &notes) })
	await(t, notes.String, "Waiting")
	c.write("quit", "")
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	wantAll(t, notes.String(), "Installing")
}
