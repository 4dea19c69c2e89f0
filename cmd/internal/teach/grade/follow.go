package grade

import (
	"slices"

	"puzzlebook/internal/protocol/verdict"
)

// followThrough gives a function the points that it earns once the worked solutions stand in for the failing
// exercises that it calls, and returns the names of those. As with a reference version, only earlier exercises
// are put in, or a function could leave its own work to a later one. So it takes the exercises in order.
func (m *marker) followThrough(sheet verdict.Sheet) (follows map[string][]string, notes []string) {
	if m.stopped != "" {
		return nil, nil
	}
	m.left, follows = m.limit, map[string][]string{}
	var replaced []string
	var again verdict.Sheet
	for i, v := range sheet {
		if works(v.Status) || v.Status == verdict.NotWritten && v.Groups == nil {
			continue
		}
		var causes []string
		needs, isFresh := m.Needs(v.Exercise), true
		for _, earlier := range sheet[:i] {
			if works(earlier.Status) || !slices.Contains(needs, earlier.Name) {
				continue
			}
			if causes = append(causes, earlier.Name); slices.Contains(replaced, earlier.Name) {
				continue
			}
			solution, found := m.Solution(earlier.Exercise, m.has)
			if !found {
				return follows, []string{v.Name + " may fail only through " + earlier.Name + ", but there is no worked copy to try it with"}
			}
			m.batch, replaced, isFresh = append(m.batch, solution), append(replaced, earlier.Name), false
		}
		if !isFresh {
			again = m.score()
		}
		at := slices.IndexFunc(again, func(now verdict.Verdict) bool { return now.Name == v.Name })
		if causes != nil && at >= 0 && again[at].Earned() > v.Earned() {
			sheet[i], follows[v.Name] = raised(v, again[at]), causes
		}
	}
	if m.stopped != "" {
		notes = []string{"while failures that may follow from others were tried again, it was " + m.stopped}
	}
	return follows, notes
}

// raised returns a verdict with the points of a second try, but none of its evidence, which could quote a solution.
func raised(v, second verdict.Verdict) verdict.Verdict {
	if second.Status == verdict.Passed {
		return verdict.Verdict{Exercise: v.Exercise, Status: verdict.Passed, Groups: second.Groups}
	}
	for i, group := range second.Groups {
		second.Groups[i].Evidence = verdict.Evidence{}
		if group.Status != verdict.Passed && i < len(v.Groups) && v.Groups[i].Status != verdict.Passed {
			second.Groups[i] = v.Groups[i]
		}
	}
	return verdict.Verdict{Exercise: v.Exercise, Status: second.Status, Groups: second.Groups}
}

func works(status verdict.Status) bool { return status == verdict.Passed || status == verdict.Shortcut }
