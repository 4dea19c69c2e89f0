package wordcounts

import (
	"fmt"
	"slices"
	"strconv"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/number"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/puzzles/wordsearch"
)

// Squares says where words start.
type Squares struct {
	Scope string            // the dictionary, the size and the seeds
	Words [][]sweep.Summary // by row and column: the words that start there, on a board
}

// BySquare counts the words that start on each square.
func BySquare(b Boards, options ...sweep.Option) (Squares, error) {
	rows, columns := b.size()
	found, _, err := tallyKinds(b, func(p wordsearch.Placement) int { return p.Row*columns + p.Column }, labelled("Words by square", options))
	if err != nil {
		return Squares{}, err
	}
	words := make([]sweep.Summary, rows*columns)
	for square := range words {
		words[square] = found[square].summary(b.Seeds.Len())
	}
	return Squares{b.String(), slices.Collect(slices.Chunk(words, columns))}, nil
}

// Findings returns the result in sentences.
func (s Squares) Findings() []string {
	var byEdges [3][]float64 // by how many edges a square touches
	for row, words := range s.Words {
		for column, square := range words {
			edges := 0
			for _, onEdge := range []bool{row == 0 || row == len(s.Words)-1, column == 0 || column == len(words)-1} {
				if onEdge {
					edges++
				}
			}
			byEdges[edges] = append(byEdges[edges], square.Mean)
		}
	}
	var parts []string
	for edges, place := range []string{"an inner square", "an edge square", "a corner"} {
		if means := byEdges[edges]; len(means) > 0 {
			parts = append(parts, figure(sum(means)/float64(len(means)))+" on "+place)
		}
	}
	if parts == nil {
		return []string{"No boards were counted."}
	}
	return []string{fmt.Sprintf("The mean number of words that start on a square is %s (%s).", number.List(parts), s.Scope)}
}

// Chart returns a heat map of the board.
func (s Squares) Chart() *chart.Chart {
	var rows, columns []string
	means := make([][]float64, len(s.Words))
	for row, words := range s.Words {
		rows = append(rows, wordsearch.RowLabel(row))
		for column, square := range words {
			if means[row] = append(means[row], square.Mean); row == 0 {
				columns = append(columns, strconv.Itoa(column))
			}
		}
	}
	return chart.HeatMap(rows, columns, means).Titled("Where words start", "Column", "Row").Scaled("Mean number on a board").Noted(s.Scope)
}

// Table returns the columns row, column, mean, and low and high (the 95% interval).
func (s Squares) Table() *table.Table {
	t := table.New("row", "column", "mean", "low", "high")
	t.Title = s.Scope
	for row, words := range s.Words {
		for column, square := range words {
			low, high := interval(square)
			t.Add(wordsearch.RowLabel(row), column, square.Mean, low, high)
		}
	}
	return t
}

func (s Squares) String() string { return present.Text(s) }

// MIMEBundle returns the study as a notebook shows it.
func (s Squares) MIMEBundle() (map[string][]byte, error) { return present.Bundle(s) }
