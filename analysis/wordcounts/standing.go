package wordcounts

import (
	"fmt"
	"math"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
)

// A Standing is where one board stands among others.
type Standing struct {
	SeedCount
	Richer, Equal, Poorer int // other boards; the seed's own is not among them
	Among                 Counts
}

// Rank compares the board of a seed with the boards, which need not include it.
func Rank(seed int, b Boards, options ...sweep.Option) (Standing, error) {
	search, err := b.searcher()
	if err != nil {
		return Standing{}, err
	}
	counts, err := histogram(search, options)
	if err != nil {
		return Standing{}, err
	}
	s := Standing{SeedCount: SeedCount{seed, search.count(seed)}, Among: counts}
	s.Richer, s.Equal = counts.Boards.AtLeast(s.Words+1).Hits, counts.Boards[s.Words]
	s.Poorer = b.Seeds.Len() - s.Richer - s.Equal
	if b.Seeds.Contains(seed) {
		s.Equal--
	}
	return s, nil
}

// Findings returns the result in sentences.
func (s Standing) Findings() []string {
	own := fmt.Sprintf("Seed %d holds %s", s.Seed, number.Of(s.Words, "word"))
	others := s.Richer + s.Equal + s.Poorer
	if others == 0 {
		return []string{own + ", and there is no other board to compare it with."}
	}
	findings := []string{fmt.Sprintf("%s. Of %s, %s hold more, %s as many and %s fewer.",
		own, number.Of(others, "other board"), number.Count(s.Richer), number.Count(s.Equal), number.Count(s.Poorer))}
	asRich := sweep.Rate{Hits: s.Richer + s.Equal, Trials: others}
	if asRich.Hits > 0 && asRich.Value() < 0.25 {
		findings = append(findings, fmt.Sprintf("About one board in %s is at least as rich: %v.",
			number.Count(int(math.Round(1/asRich.Value()))), asRich))
	}
	if all := s.Among.Boards.Summary(); all.StdDev > 0 {
		side, deviations := "above", (float64(s.Words)-all.Mean)/all.StdDev
		if deviations < 0 {
			side = "below"
		}
		findings = append(findings, fmt.Sprintf("It lies %.1f standard deviations %s the mean of %s.",
			math.Abs(deviations), side, figure(all.Mean)))
	}
	return findings
}

// Chart returns the histogram with the seed marked.
func (s Standing) Chart() *chart.Chart {
	title := fmt.Sprintf("Seed %d holds %s", s.Seed, number.Of(s.Words, "word"))
	if others := s.Richer + s.Equal + s.Poorer; others > 0 {
		title += fmt.Sprintf(", and is beaten by %s of %s", number.Count(s.Richer), number.Of(others, "other board"))
	}
	return s.Among.histogram(title).
		MarkX(float64(s.Words), fmt.Sprintf("seed %d: %s", s.Seed, number.Of(s.Words, "word")))
}

// Table returns one row, with the columns seed, words, richer, equal and poorer.
func (s Standing) Table() *table.Table {
	t := newTable("seed", "words", "richer", "equal", "poorer")
	t.Title = s.Among.Scope
	return t.Add(s.Seed, s.Words, table.Count(s.Richer), table.Count(s.Equal), table.Count(s.Poorer))
}

func (s Standing) String() string { return present.Text(s) }

// MIMEBundle returns the study as a notebook shows it.
func (s Standing) MIMEBundle() (map[string][]byte, error) { return present.Bundle(s) }
