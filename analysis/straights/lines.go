package straights

import (
	"fmt"
	"slices"
	"strconv"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
	"puzzlebook/puzzles/pousse"
)

// Findings says which lines win.
func (s Sample) Findings() []string { return append(s.lineFindings(), s.caveats()...) }

func (s Sample) caveats() (findings []string) {
	if s.Undecided > 0 {
		findings = append(findings, fmt.Sprintf("This leaves out %s, forfeited or unfinished.", number.Of(s.Undecided, "game")))
	}
	if s.Fault != "" {
		findings = append(findings, fmt.Sprintf("The first forfeit: %s.", s.Fault))
	}
	if 10*s.Repeats > s.Games {
		const repeats = "Of these games, %s repeat an earlier one move for move: a longer random opening gives more variety."
		findings = append(findings, fmt.Sprintf(repeats, number.Count(s.Repeats)))
	}
	return findings
}

func (s Sample) lineFindings() []string {
	switch {
	case s.Games == 0 && s.Undecided > 0:
		return []string{"No game ended on the board."}
	case s.Games == 0:
		return noGames()
	case s.Edge.Trials == 0:
		return []string{s.edgeFinding()}
	}
	edge, inner := s.lineShares()
	return []string{
		fmt.Sprintf("In %s, the average edge line is a winning straight in %s of games, and the average inner line in %s.",
			s.describe(), edge, inner),
		s.edgeFinding(),
		s.squaresTitle() + ".",
	}
}

// lineShares returns how often the average edge line wins, and the average inner one.
// Lines that mirror each other differ only by chance, so they are not told apart.
func (s Sample) lineShares() (edge, inner string) {
	return number.Percent(float64(s.Edge.Hits) / 4 / float64(s.Games)),
		number.Percent(float64(s.Edge.Trials-s.Edge.Hits) / float64(2*s.Size-4) / float64(s.Games))
}

// squaresTitle sets the average corner against the average square at the centre.
func (s Sample) squaresTitle() string {
	if s.Edge.Trials == 0 {
		return noStraight
	}
	among := func(places ...int) string {
		var all sweep.Rate
		for _, row := range places {
			for _, column := range places {
				all.Merge(s.Squares[row][column])
			}
		}
		return percent(all)
	}
	return fmt.Sprintf("A corner square is part of the winning straight in %s of games, and a central one in %s",
		among(0, s.Size-1), among((s.Size-1)/2, s.Size/2))
}

const noStraight = "No game ended with a straight"

func (s Sample) describe() string {
	return s.games() + " on " + board(s.Size)
}

func (s Sample) games() string {
	if s.Players != "" {
		return number.Of(s.Games, "game") + " of " + s.Players
	}
	return number.Of(s.Games, "random game")
}

func (s Sample) note() string { return fmt.Sprintf("%s, seed %d", s.describe(), s.Seed) }

// line names a row or column by its place among all of them, rows first.
func (s Sample) line(i int) pousse.Straight {
	return pousse.Straight{Vertical: i >= len(s.Rows), Index: i%len(s.Rows) + 1}
}

// evenEdge is the share of all lines that lie on the border.
func (s Sample) evenEdge() float64 { return 2 / float64(s.Size) }

func (s Sample) edgeFinding() string {
	if s.Edge.Trials == 0 {
		return fmt.Sprintf("%s, in %s.", noStraight, s.describe())
	}
	return fmt.Sprintf("The edges hold %s of the lines on %s and %v of the winning straights: %s.",
		number.Percent(s.evenEdge()), board(s.Size), s.Edge,
		against(s.Edge, s.evenEdge(), "an inner line wins more often than an edge",
			"too close to tell an edge from an inner line", "an edge wins more often than an inner line"))
}

// Chart draws the board as a heat map of how often each square is part of a winning straight.
func (s Sample) Chart() *chart.Chart {
	squares := present.Map(s.Squares, func(row []sweep.Rate) []float64 { return chart.Rates("", row).Y })
	return chart.HeatMap(nil, nil, squares).Percent().Noted(s.note()).Titled(s.squaresTitle(), "Column", "Row").Scaled("Share of games")
}

// Table lists how often each line is a winning straight.
func (s Sample) Table() *table.Table {
	t := newTable("line", "games", "share", "low", "high")
	for i, line := range slices.Concat(s.Rows, s.Columns) {
		t.Add(rateCells(line, s.line(i).String(), table.Count(line.Hits))...)
	}
	return t
}

// String returns the findings and the table.
func (s Sample) String() string { return present.Text(s) }

// MIMEBundle returns the sample as a notebook shows it.
func (s Sample) MIMEBundle() (map[string][]byte, error) { return present.Bundle(s) }

// ByLine sets rows against columns, and edges against inner lines, with their intervals.
func (s Sample) ByLine() View {
	findings := s.Findings()
	if s.Edge.Trials > 0 {
		findings = []string{fmt.Sprintf("Rows are %v of the winning straights, %s.", s.Horizontal,
			against(s.Horizontal, 0.5, "under half by chance, as the rules treat columns alike",
				"in line with the half that the board's symmetry gives", "over half by chance, as the rules treat columns alike"))}
	}
	if s.Edge.Trials > 0 && s.Players != "" { // a player may favour rows, though the rules do not
		findings = append([]string{fmt.Sprintf("Rows are %v of the winning straights.", s.Horizontal)}, s.caveats()...)
	}
	var labels []string
	for i := range s.Rows {
		labels = append(labels, strconv.Itoa(i+1))
	}
	c := chart.Bars(labels, chart.Rates("Row", s.Rows), chart.Rates("Column", s.Columns)).Percent().Noted(s.note()).
		Titled(noStraight, "Line, from the top or the left", "Games that it wins")
	if s.Edge.Trials > 0 {
		games := "games"
		if s.Players == "" {
			games = "random games"
		}
		edge, inner := s.lineShares()
		c.Title = fmt.Sprintf("On %s a line on the edge wins %s of %s, and an inner line %s", board(s.Size), edge, games, inner)
		findings = slices.Insert(findings, 1, c.Title+".")
		c.Highlight(0, "").Highlight(float64(s.Size-1), "")
	}
	return View{findings, c, s.Table()}
}
