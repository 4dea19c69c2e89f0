package session

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"puzzlebook/internal/cell"
	"puzzlebook/internal/number"
	"puzzlebook/internal/protocol/generated"
	"puzzlebook/kernel/internal/host/catalog"
	"puzzlebook/kernel/internal/host/run"
)

// A timedRunner adds up what its jobs take, for %time.
type timedRunner struct {
	run.Runner
	wall, cpu time.Duration
}

func (r *timedRunner) Run(ctx context.Context, job run.Job, out run.Output) error {
	started, cpu := time.Now(), r.CPUTime()
	defer func() {
		r.wall += time.Since(started)
		r.cpu += r.CPUTime() - cpu
	}()
	return r.Runner.Run(ctx, job, out)
}

func (e *execution) startClock(words []string) error {
	if len(words) > 0 {
		return errors.New("%time stands alone on its line, and times the whole cell. For one statement, use %timeit")
	}
	e.runner.wall, e.runner.cpu, e.started = 0, 0, time.Now()
	return nil
}

// reportTime answers %time, if the cell has run anything.
func (e *execution) reportTime() {
	wall, cpu := e.runner.wall, e.runner.cpu
	if e.started.IsZero() || wall == 0 {
		return
	}
	say := func(d time.Duration) string { return number.Seconds(d.Seconds()) }
	line := fmt.Sprintf("Ran in %s, with %s of CPU", say(wall), say(cpu))
	if e.cell.HasGo() {
		line += ", after " + say(time.Since(e.started)-wall) + " to build"
	}
	e.out.printf("%s.\n", line)
}

// The marks around a %timeit statement in the line that stands for it.
const (
	timedStart = "/*" + generated.Prefix + "Timed*/"
	timedEnd   = "/*" + generated.Prefix + "End*/"
)

// newCell reads a cell in which each %timeit line has become a statement, on the same line.
func newCell(count int, text string) *cell.Cell {
	const pkg = catalog.Timeit
	return cell.New(count, text).ExpandTimeit(pkg+".Keep", func(body cell.Timed) string {
		loop := body.Before + timedStart + body.Statement + timedEnd + body.After
		return fmt.Sprintf("%[1]s.Run(func(%[2]sB *%[1]s.B) { for %[2]sB.Loop() { %s } })", pkg, generated.Prefix, loop)
	})
}

// asTyped undoes newCell for a line that an error quotes, and moves the column to match.
func asTyped(line string, column int) (string, int) {
	before, rest, found := strings.Cut(line, timedStart)
	if !found {
		return line, column
	}
	const command = "%timeit "
	statement, _, _ := strings.Cut(rest, timedEnd)
	return command + statement, column - len(before+timedStart) + len(command)
}

func refuseTimeit(command cell.Command) error {
	_, err := cell.ParseTimeit(command.Text, "")
	return err
}
