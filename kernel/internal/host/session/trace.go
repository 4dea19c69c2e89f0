package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/protocol/replay"
	"puzzlebook/internal/protocol/steps"
	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/instrument"
	"puzzlebook/kernel/internal/host/resolve"
	"puzzlebook/kernel/internal/host/run"
	"puzzlebook/kernel/internal/host/trace"
)

const (
	usualSteps = 1000
	mostSteps  = 5000
	maxReplays = 3 // for one cell
	// stepTime ends a replay that waits, or works in a library, and so never reaches the limit of steps.
	stepTime = 20 * time.Second
)

func (e *execution) setTrace(words []string) error {
	runsEarlierCode := func(c cell.Command) bool { return c.Name == "%exec" || c.Name == "%test" }
	if !e.cell.HasGo() && !slices.ContainsFunc(e.cell.Commands, runsEarlierCode) {
		return errors.New("%trace shows the run of its own cell: put it above the code to trace")
	}
	e.traceSteps = usualSteps
	if len(words) == 0 {
		return nil
	}
	limit, err := strconv.Atoi(words[0])
	if err != nil || limit < 1 || limit > mostSteps {
		return fmt.Errorf("%%trace takes the number of steps to record, from 1 to %d, and not %q", mostSteps, words[0])
	}
	e.traceSteps = limit
	return nil
}

// runTraced runs a cell's program, and then shows its steps for %trace, and those of the failed cases that it has offered.
func (e *execution) runTraced(source build.Source, job run.Job) error {
	t := &tracer{Frontend: e.out.Frontend}
	e.out.Frontend = t
	traced := &tracedProgram{execution: e, source: source}
	own := job
	if e.traceSteps > 0 {
		own = traced.prepare(t, job, e.traceSteps)
	}
	err := e.runProgram(own)
	if t.recording != nil && !t.show(e.failure(err)) && err == nil {
		e.out.note("%trace has nothing to show, since none of the notebook's code ran. Call a function below its declaration.")
	}
	for _, offer := range t.takeOffers() {
		if err == nil && e.ctx.Err() == nil {
			traced.replay(offer, job)
		}
	}
	return err
}

func (e *execution) failure(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, context.Canceled):
		return "The cell was interrupted here."
	}
	return e.explain(err).Value
}

// A tracedProgram is built when it is first needed.
type tracedProgram struct {
	*execution
	source build.Source
	binary string
	code   *instrument.Map
}

// prepare returns the job that records into t. If there can be none it says why, and returns the job as it was.
func (p *tracedProgram) prepare(t *tracer, job run.Job, limit int) run.Job {
	if err := p.build(); err != nil {
		if p.ctx.Err() == nil {
			p.out.note("This cell cannot be traced: " + p.sources.rename(resolve.Demangle(err.Error())))
		}
		return job
	}
	t.recording = trace.New(p.code)
	job.Args = slices.Concat([]string{p.binary}, job.Args[1:])
	job.Env = append(slices.Clip(job.Env), fmt.Sprint(steps.EnvLimit, "=", limit))
	return job
}

func (p *tracedProgram) build() (err error) {
	if p.binary != "" {
		return nil
	}
	if slices.Contains(p.flags, "-race") {
		return errors.New("reading its variables would mislead the race detector")
	}
	settings, source := p.settings(p.out.note), p.source
	source.Imports = append(slices.Clip(source.Imports), instrument.Recorder)
	importer, err := p.module.Load(p.ctx, settings, source.Imports)
	if err != nil {
		return err
	}
	if source.Text, p.code, err = instrument.Trace(source.Text, p.sources, importer); err != nil {
		return err
	}
	p.binary, err = p.buildMetered(settings, source)
	// The checks read main.go, and so may the user.
	return errors.Join(err, os.WriteFile(filepath.Join(p.module.Dir(), "main.go"), []byte(p.source.Text), 0o600))
}

// replay runs the program once more, unseen, and shows the steps of one case.
func (p *tracedProgram) replay(offer replay.Request, job run.Job) {
	t := &tracer{Frontend: p.out.Frontend, title: "Step through your code: " + offer.Title, unseen: true}
	job = p.prepare(t, job, usualSteps)
	if t.recording == nil {
		return
	}
	job.Env = slices.Concat(job.Env, offer.Env, []string{fmt.Sprint(replay.EnvCase, "=", offer.Case)})
	ctx, cancel := context.WithCancel(p.ctx)
	defer cancel()
	t.stall = time.AfterFunc(stepTime, cancel)
	defer t.stall.Stop()
	again := &execution{Session: p.Session, ctx: ctx, cell: p.cell, sources: p.sources, out: &output{Frontend: t}}
	failure := again.failure(again.runProgram(job))
	if ctx.Err() != nil && p.ctx.Err() == nil {
		failure = fmt.Sprintf("The code was still on this line after %.0f seconds.", stepTime.Seconds())
	}
	t.show(failure)
}
