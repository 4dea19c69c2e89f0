package straights

import (
	"fmt"
	"math"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
)

// Findings names the winner, and says why any player forfeited.
func (s Standings) Findings() []string {
	if len(s.Players) < 2 {
		return noGames()
	}
	findings := []string{s.places()}
	var asX sweep.Rate
	for _, p := range s.Players {
		asX.Merge(p.AsX)
		if p.Forfeits > 0 {
			findings = append(findings, fmt.Sprintf("%s forfeits %s. The first time: %s.", p.Name, number.Of(p.Forfeits, "game"), p.Fault))
		}
	}
	findings = append(findings, fmt.Sprintf("X wins %v of all games.", asX))
	if s.Unfinished > 0 {
		findings = append(findings, fmt.Sprintf("Nobody wins %s, left unfinished.", number.Of(s.Unfinished, "game")))
	}
	return findings
}

func byWins(a, b Standing) int { return a.Wins.Hits - b.Wins.Hits }

func nameOf(p Standing) string { return p.Name }

func (s Standings) places() string {
	first := present.Leaders(s.Players, byWins)
	wins := first[0].Wins
	if len(first) > 1 {
		return fmt.Sprintf("First place is shared: %s each win %v of their %s.",
			present.Few(first, nameOf), wins, number.Of(wins.Trials, "game"))
	}
	second, next := present.Leaders(s.Players[1:], byWins), "is next"
	if len(second) > 1 {
		next = "are next"
	}
	return fmt.Sprintf("First place goes to %s, which wins %v of its %s; %s %s, with %s.",
		first[0].Name, wins, number.Of(wins.Trials, "game"), present.Few(second, nameOf), next, percent(second[0].Wins))
}

func (s Standings) names() []string {
	return present.Map(s.Players, nameOf)
}

func (s Standings) note() string {
	return fmt.Sprintf("%s for each pair on %s, seed %d", number.Of(s.Games, "game"), board(s.Size), s.Seed)
}

// Chart draws each player's share of wins.
func (s Standings) Chart() *chart.Chart {
	wins := present.Map(s.Players, func(p Standing) sweep.Rate { return p.Wins })
	c := chart.Bars(s.names(), chart.Rates("", wins)).Percent().Noted(s.note()).Titled(present.Title(noGames()[0]), "Player", "Games won")
	first := present.Leaders(s.Players, byWins)
	for i, p := range first {
		c.Highlight(float64(i), "")
		c.Title = fmt.Sprintf("The tournament goes to %s, with %s of games won",
			present.Few(first, nameOf), percent(p.Wins))
	}
	return c
}

// Table has a row for each player, the best first.
func (s Standings) Table() *table.Table {
	t := newTable("player", "games", "wins", "share", "low", "high", "as_x", "as_o", "forfeits")
	for _, p := range s.Players {
		cells := rateCells(p.Wins, p.Name, table.Count(p.Wins.Trials), table.Count(p.Wins.Hits))
		t.Add(append(cells, share(p.AsX), share(p.AsO), table.Count(p.Forfeits))...)
	}
	return t
}

// String returns the findings and the table.
func (s Standings) String() string { return present.Text(s) }

// MIMEBundle returns the standings as a notebook shows them.
func (s Standings) MIMEBundle() (map[string][]byte, error) { return present.Bundle(s) }

// Pairings shows how each player did against each other one.
func (s Standings) Pairings() View {
	if len(s.Players) < 2 {
		return View{findings: noGames()}
	}
	t := newTable("player", "opponent", "games", "wins", "share", "low", "high")
	cells := present.Map(s.Players, func(p Standing) []float64 {
		return present.Map(s.names(), func(opponent string) float64 {
			wins, met := p.Against[opponent]
			if !met {
				return math.NaN()
			}
			t.Add(rateCells(wins, p.Name, opponent, table.Count(wins.Trials), table.Count(wins.Hits))...)
			return wins.Value()
		})
	})
	first, second := s.Players[0], s.Players[1]
	pair := "Between the best two"
	if len(s.Players) > 2 && byWins(second, s.Players[2]) == 0 {
		pair = "Between two of the best"
	}
	title := fmt.Sprintf("%s, %s wins %s against %s", pair, first.Name, percent(first.Against[second.Name]), second.Name)
	return View{[]string{fmt.Sprintf("%s, %s wins %v of its games against %s.", pair, first.Name, first.Against[second.Name], second.Name)},
		chart.HeatMap(s.names(), s.names(), cells).Percent().Between(0, 1).Noted(s.note()).
			Titled(title, "Opponent", "Player").Scaled("Games won by the player"), t}
}
