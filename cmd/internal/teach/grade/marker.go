package grade

// Building each cell by itself would take a quarter of a minute for a lesson. But cells that only declare leave the same
// behind whether they run one by one or as one, if they all compile. So a marker saves up such cells, and runs them together
// just before the next cell that does something. For most notebooks that is the score, and there is one build in all.
// If that fails, it halves the batch until it has found the cells to blame (group testing), which then change nothing.

import (
	"context"
	"fmt"
	"slices"
	"time"

	"puzzlebook/cmd/internal/teach/course"
	"puzzlebook/cmd/internal/teach/sandbox"
	"puzzlebook/internal/protocol/verdict"
)

// A marker runs one notebook.
type marker struct {
	*course.Submission
	ctx    context.Context
	kernel *sandbox.Kernel

	limit, left time.Duration
	stopped     string // why no more can run
	scoreError  string // why the last score failed

	batch  []course.Cell
	known  map[string]course.Decl // what the kernel has been given, by name
	failed []failure
}

func (g *Grader) newMarker(ctx context.Context, s *course.Submission) (*marker, error) {
	g.environment.Compile(ctx, slices.Concat(s.Packages(), course.Packages(s.Cells)))
	b, err := g.environment.Open()
	return &marker{Submission: s, ctx: ctx, kernel: b, limit: g.limit, left: g.limit, known: map[string]course.Decl{}}, err
}

// mark scores the notebook wherever the student did, and at its end. Each exercise gets its best result.
func (m *marker) mark() verdict.Sheet {
	best := make(verdict.Sheet, len(m.Exercises))
	for i, e := range m.Exercises {
		best[i] = verdict.Verdict{Exercise: e, Status: verdict.Unchecked}
	}
	changed := true
	for i, c := range m.Cells {
		changed = m.take(c) || changed
		if scoresHere := c.Scores || i == len(m.Cells)-1; !changed || !scoresHere {
			continue
		}
		changed = false
		for _, v := range m.score() {
			if m.Own && v.Answers != nil { // the function has been held to its own results
				m.scoreError = "the lesson could not be given its Key: write it as lesson.Lesson{Name: …, Exercises: …}"
				break
			}
			at := slices.IndexFunc(m.Exercises, func(e verdict.Exercise) bool { return e.Name == v.Name })
			if at >= 0 && isBetter(v, best[at]) {
				v.Exercise, v.Answers, v.Imports = m.Exercises[at], nil, nil // the points are the lesson's to say
				best[at] = v
			}
		}
		if len(best.Names(verdict.Passed)) == len(best) {
			break
		}
	}
	for i := range best {
		m.explainMissing(&best[i])
	}
	return best
}

func isBetter(v, than verdict.Verdict) bool {
	switch {
	case v.Status == verdict.Passed || than.Status == verdict.Unchecked:
		return true
	case v.Earned() != than.Earned():
		return v.Earned() > than.Earned()
	}
	return slices.Contains([]verdict.Status{verdict.Missing, verdict.NotWritten}, than.Status) && v.Status != verdict.Missing
}

// take runs a cell or saves it up, and reports whether there was anything in it.
func (m *marker) take(c course.Cell) bool {
	switch {
	case !c.Plain:
		m.flushBatch()
		m.runAlone(c)
	case len(c.Imports)+len(c.Decls) > 0:
		m.batch = append(m.batch, c)
	default:
		return false
	}
	return true
}

// run runs code on what is left of the notebook's time.
func (m *marker) run(code string, limit time.Duration) sandbox.Result {
	if m.stopped != "" {
		return sandbox.Result{}
	}
	result, err := m.kernel.Run(m.ctx, code, min(limit, m.left))
	m.left -= result.Spent
	if err != nil {
		m.stopped = "stopped, since " + err.Error()
	} else if result.TimedOut && m.left <= 0 {
		m.stopped = fmt.Sprintf("stopped at the time limit of %v", m.limit)
	}
	return result
}

// cellLimit ends a cell that the student would have interrupted, and leaves time for the rest.
func (m *marker) cellLimit() time.Duration { return max(m.limit/6, 10*time.Second) }

func (m *marker) remember(cells ...course.Cell) {
	for _, c := range cells {
		for _, d := range c.Decls {
			for _, name := range d.Names {
				m.known[name.Name] = d
			}
		}
	}
}

func (m *marker) has(name string) bool {
	_, known := m.known[name]
	return known
}

// tryTogether runs plain cells as one.
func (m *marker) tryTogether(cells []course.Cell) bool {
	if m.run(course.Merge(cells, ""), m.cellLimit()).Failure != "" {
		return false
	}
	m.remember(cells...)
	return true
}

// flushBatch runs the batch.
func (m *marker) flushBatch() {
	batch := m.batch
	m.batch = nil
	if len(batch) > 1 && m.tryTogether(batch) {
		return
	}
	m.bisect(batch)
}

// bisect runs plain cells that do not compile together.
func (m *marker) bisect(cells []course.Cell) {
	if len(cells) == 1 {
		m.runAlone(cells[0])
	}
	if len(cells) <= 1 {
		return
	}
	for _, half := range [][]course.Cell{cells[:len(cells)/2], cells[len(cells)/2:]} {
		if len(half) == 1 || !m.tryTogether(half) {
			m.bisect(half)
		}
	}
}

func (m *marker) runAlone(c course.Cell) {
	result := m.run(c.Text, m.cellLimit())
	if result.Failure == "" {
		m.remember(c)
		return
	}
	f := readFailure(c, result)
	m.failed = append(m.failed, f)
	// A cell that compiles may fail here only for want of a keyboard, or of a file on the student's machine.
	if f.compiles {
		m.keepDeclarations(c)
	}
}

// keepDeclarations takes from a failed cell each declaration that compiles, and that does not replace an answer.
func (m *marker) keepDeclarations(c course.Cell) {
	if len(c.Imports) > 0 && !m.tryTogether([]course.Cell{c.Only()}) {
		c.Imports = nil
	}
	left := slices.DeleteFunc(slices.Clone(c.Decls), m.isAnswered)
	if len(left) == 0 || m.tryTogether([]course.Cell{c.Only(left...)}) {
		return
	}
	for before := -1; len(left) != before; {
		before = len(left)
		left = slices.DeleteFunc(left, func(d course.Decl) bool { return m.tryTogether([]course.Cell{c.Only(d)}) })
	}
}

func (m *marker) isAnswered(d course.Decl) bool {
	earlier, known := m.known[d.Name()]
	return known && !m.IsBlank(earlier) || d.Name() == "main"
}

// retry runs again the cells that lacked a name which has been declared since, as a student would have by hand.
func (m *marker) retry() {
	for i := 0; i < len(m.failed); i++ {
		f := m.failed[i]
		replaced := slices.ContainsFunc(f.Decls, func(d course.Decl) bool { return m.declaredBelow(d, f.Number) })
		if !f.Plain || replaced || !slices.ContainsFunc(f.undefined, m.has) {
			continue
		}
		if result := m.run(f.Text, m.cellLimit()); result.Failure != "" {
			m.failed[i] = readFailure(f.Cell, result)
			continue
		}
		m.remember(f.Cell)
		m.failed = slices.Delete(m.failed, i, i+1)
		i = -1 // it may have been what an earlier one lacked
	}
}

func (m *marker) declaredBelow(d course.Decl, number int) bool {
	known, ok := m.known[d.Name()]
	return ok && known.CellNumber() > number
}

// score runs the lesson's score cell.
func (m *marker) score() verdict.Sheet {
	m.scoreError = ""
	if len(m.failed) == 0 {
		inBatch := func(name string) bool {
			return m.has(name) || slices.ContainsFunc(m.batch, func(c course.Cell) bool { return c.Declares(name) })
		}
		scoring, body := m.Scoring(inBatch)
		result := m.run(course.Merge(append(slices.Clip(m.batch), scoring), body), m.left)
		if result.Failure == "" || result.TimedOut {
			m.remember(m.batch...)
			m.batch = nil
			return result.Sheet
		}
	}
	m.flushBatch()
	m.retry()
	scoring, body := m.Scoring(m.has)
	result := m.run(course.Merge([]course.Cell{scoring}, body), m.left)
	if result.Failure != "" && !result.TimedOut {
		m.scoreError = readFailure(scoring, result).cause
	}
	return result.Sheet
}
