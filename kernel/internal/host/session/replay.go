package session

import (
	"context"
	"fmt"
	"slices"
	"time"

	"puzzlebook/internal/number"
	"puzzlebook/internal/player"
	"puzzlebook/internal/protocol/replay"
	"puzzlebook/internal/protocol/steps"
	"puzzlebook/kernel/internal/host/build"
	"puzzlebook/kernel/internal/host/instrument"
	"puzzlebook/kernel/internal/host/run"
	"puzzlebook/kernel/internal/host/trace"
)

const (
	maxReplays = 3 // for one cell
	// mostSkipped is how far a replay looks for the end of its case.
	mostSkipped = 200_000
	// stepTime ends a replay that waits, or works in a library, and so never reaches the limit of steps.
	stepTime = 20 * time.Second
)

// replay runs the program again, unseen, and shows the steps of one case. If they are too many, it
// runs it twice more: to count them, which is quick, and to record the last, which lead to the failure.
func (e *execution) replay(offer replay.Request, source build.Source, job run.Job) {
	job, code := e.tracedJob(source, job, usualSteps, offer.Aside)
	if code == nil {
		return
	}
	job.Env = slices.Concat(job.Env, offer.Env, []string{fmt.Sprint(replay.EnvCase, "=", offer.Case)})
	start, failure := e.record(job, code, 0)
	if start.Empty() {
		return
	}
	film := start.Film("Step through your code: "+offer.Title, failure)
	if start.Full() && offer.Ends {
		head, tail := start.Len()/5, start.Len()*3/4
		if count, _ := e.record(job, code, mostSkipped); count.Len() == 0 && count.Skipped()-tail > head {
			skip := (count.Skipped() - tail) / steps.Stride * steps.Stride
			if end, failure := e.record(job, code, skip); !end.Empty() {
				film.Frames = bridged(film.Frames[:head], skip-head, end.Film("", failure).Frames)
			}
		}
	}
	showFilm(e.out.Frontend, film)
}

func bridged(first []player.Frame, leftOut int, last []player.Frame) []player.Frame {
	last[0].Caption = fmt.Sprintf("Here %s are left out. %s", number.Of(leftOut, "step"), last[0].Caption)
	return slices.Concat(first, last)
}

// record runs a traced job unseen, and passes over its first steps. It also says how the job failed, if it did.
func (e *execution) record(job run.Job, code *instrument.Map, skip int) (_ *trace.Recording, failure string) {
	ctx, cancel := context.WithCancel(e.ctx)
	defer cancel()
	t := &tracer{Frontend: e.out.Frontend, unseen: true, recording: trace.New(code), stall: time.AfterFunc(stepTime, cancel)}
	defer t.stall.Stop()
	job.Env = append(slices.Clip(job.Env), fmt.Sprint(steps.EnvSkip, "=", skip))
	again := &execution{Session: e.Session, ctx: ctx, cell: e.cell, sources: e.sources, out: &output{Frontend: t}}
	failure = again.failure(again.runProgram(job))
	if ctx.Err() != nil && e.ctx.Err() == nil {
		failure = fmt.Sprintf("The code was still on this line after %.0f seconds.", stepTime.Seconds())
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.shown = true // so that it takes no more
	return t.recording, failure
}
