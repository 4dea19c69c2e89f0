package grade

import (
	"slices"
	"time"

	"puzzlebook/internal/protocol/verdict"
)

// explain finds the failures that only follow from others. It puts the worked solution in place of each
// failing answer that needs no other failing one, scores again, and sees what else now passes.
// The marks are settled by then, so the solutions that enter the sandbox can change none.
func (m *marker) explain(sheet verdict.Sheet, limit time.Duration) map[string][]string {
	m.left = limit
	follows := map[string][]string{}
	failing := slices.DeleteFunc(slices.Clone(sheet), func(v verdict.Verdict) bool { return works(v.Status) })
	var mended []string
	for {
		var roots, dependents verdict.Sheet
		for _, v := range failing {
			isNeeded := func(other verdict.Verdict) bool { return slices.Contains(m.Needs(v.Exercise), other.Name) }
			if v.Status != verdict.NotWritten && slices.ContainsFunc(failing, isNeeded) {
				dependents = append(dependents, v)
			} else {
				roots = append(roots, v)
			}
		}
		if len(roots) == 0 || len(dependents) == 0 {
			return follows
		}
		for _, v := range roots {
			solution, found := m.Solution(v.Exercise, m.has)
			if !found {
				return follows
			}
			m.batch, mended = append(m.batch, solution), append(mended, v.Name)
		}
		again := m.score()
		failing = nil
		for _, v := range dependents {
			if !slices.ContainsFunc(again, func(now verdict.Verdict) bool { return now.Name == v.Name && works(now.Status) }) {
				failing = append(failing, v)
				continue
			}
			follows[v.Name] = slices.DeleteFunc(m.Needs(v.Exercise), func(name string) bool { return !slices.Contains(mended, name) })
		}
	}
}

func works(status verdict.Status) bool { return status == verdict.Passed || status == verdict.Shortcut }
