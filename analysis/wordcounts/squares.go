package wordcounts

import (
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"puzzlebook/analysis/chart"
	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/internal/number"
	"puzzlebook/puzzles/wordsearch"
)

// Squares says where words start.
type Squares struct {
	Scope string            // the dictionary, the size and the seeds
	Words [][]sweep.Summary // by row and column: the words that start there, on a board

	shortest int // the length of the shortest word searched for
}

// BySquare counts the words that start on each square.
func BySquare(b Boards, options ...sweep.Option) (Squares, error) {
	rows, columns := b.size()
	square := func(p wordsearch.Placement) int { return p.Row*columns + p.Column }
	found, s, err := tallyKinds(b, square, present.Labelled("Words by square", options))
	if err != nil {
		return Squares{}, err
	}
	words := make([]sweep.Summary, rows*columns)
	for square := range words {
		words[square] = found[square].summary(b.Seeds.Len())
	}
	shortest := slices.IndexFunc(s.weights(), func(weight float64) bool { return weight > 0 })
	return Squares{b.String(), slices.Collect(slices.Chunk(words, columns)), shortest}, nil
}

// Findings returns the result in sentences.
func (s Squares) Findings() []string {
	byRoom := s.byRoom()
	var parts []string
	for room, means := range slices.Backward(byRoom[:]) {
		if len(means) > 0 && room > 0 && s.shortest > 1 {
			parts = append(parts, fmt.Sprintf("%s with room in %s",
				figure(mean(means)), number.Of(room, "direction")))
		}
	}
	if parts == nil {
		return []string{fmt.Sprintf("A board holds %s words on average.", figure(floats.Sum(slices.Concat(byRoom[:]...))))}
	}
	return []string{fmt.Sprintf("Words start where %d letters fit. The mean for a square is %s.", s.shortest, number.List(parts))}
}

func mean(values []float64) float64 { return floats.Sum(values) / float64(len(values)) }

// byRoom returns the squares' means, by their room.
func (s Squares) byRoom() (byRoom [9][]float64) {
	for row, words := range s.Words {
		for column, square := range words {
			room := s.room(row, column)
			byRoom[room] = append(byRoom[room], square.Mean)
		}
	}
	return byRoom
}

// title sets the squares with most room, which are in the middle, against those with as little as a corner.
func (s Squares) title() string {
	byRoom := s.byRoom()
	for room, middle := range slices.Backward(byRoom[:]) {
		if len(middle) > 0 && room > s.room(0, 0) && mean(byRoom[s.room(0, 0)]) > 0 {
			return fmt.Sprintf("%.1f times as many words start on a square in the middle as on one in a corner",
				mean(middle)/mean(byRoom[s.room(0, 0)]))
		}
	}
	return fmt.Sprintf("A board holds %s words on average", figure(floats.Sum(slices.Concat(byRoom[:]...))))
}

// room returns in how many directions the shortest word fits, from a square.
func (s Squares) room(row, column int) (directions int) {
	for _, direction := range wordsearch.AllDirections() {
		lastRow, lastColumn := wordsearch.Placement{Row: row, Column: column, Direction: direction}.Square(s.shortest - 1)
		if lastRow >= 0 && lastRow < len(s.Words) && lastColumn >= 0 && lastColumn < len(s.Words[row]) {
			directions++
		}
	}
	return directions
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
	return chart.HeatMap(rows, columns, means).Titled(s.title(), "Column", "Row").Scaled("Words that start here, on average").Noted(s.Scope)
}

// Table returns the columns row, column, mean, and low and high (the 95% interval).
func (s Squares) Table() *table.Table {
	t := newTable("row", "column", "mean", "low", "high")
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
