package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"puzzlebook/internal/cell"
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
	own := job
	if e.traceSteps > 0 {
		if traced, code := e.tracedJob(source, job, e.traceSteps, nil); code != nil {
			own, t.recording = traced, trace.New(code)
		}
	}
	err := e.runProgram(own)
	if t.recording != nil && !t.show(e.failure(err)) && err == nil {
		e.out.note("%trace has nothing to show, since none of the notebook's code ran. Call a function below its declaration.")
	}
	for _, offer := range t.takeOffers() {
		if err == nil && e.ctx.Err() == nil {
			e.replay(offer, source, job)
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

// tracedJob returns the job that records a program's steps, and its map. If there can be none, it says why.
func (e *execution) tracedJob(source build.Source, job run.Job, limit int, aside []string) (run.Job, *instrument.Map) {
	binary, code, err := e.buildTraced(source, aside)
	if err != nil {
		if e.ctx.Err() == nil {
			e.out.note("This cell cannot be traced: " + e.sources.rename(resolve.Demangle(err.Error())))
		}
		return job, nil
	}
	job.Args = slices.Concat([]string{binary}, job.Args[1:])
	job.Env = append(slices.Clip(job.Env), fmt.Sprint(steps.EnvLimit, "=", limit))
	return job, code
}

func (e *execution) buildTraced(plain build.Source, aside []string) (binary string, code *instrument.Map, err error) {
	if slices.Contains(e.flags, "-race") {
		return "", nil, errors.New("reading its variables would mislead the race detector")
	}
	settings, source := e.settings(e.out.note), plain
	source.Imports = append(slices.Clip(source.Imports), instrument.Recorder)
	importer, err := e.module.Load(e.ctx, settings, source.Imports)
	if err != nil {
		return "", nil, err
	}
	if source.Text, code, err = instrument.Trace(source.Text, e.sources, aside, importer); err != nil {
		return "", nil, err
	}
	binary, err = e.buildMetered(settings, source)
	// The checks read main.go, and so may the user.
	return binary, code, errors.Join(err, os.WriteFile(filepath.Join(e.module.Dir(), "main.go"), []byte(plain.Text), 0o600))
}
