// Package pousse is the lesson on linked cells: its points, its cases with their advice and pictures, and its right answers.
package pousse

import (
	"puzzlebook/notebooks/check/internal/caseutil"
	"puzzlebook/notebooks/check/internal/source"
	"puzzlebook/notebooks/check/lesson"
)

// playerSteps leaves room for a player that looks several moves ahead.
const playerSteps = 300_000_000

// Lesson returns the lesson.
func Lesson() lesson.Lesson {
	return caseutil.Lesson("pousse", []lesson.Exercise{
		{Step: 1, Name: "Accept", Function: "Cell.Accept", Points: 3, Cases: onCells("func(*Cell, rune, *Cell)", accept)},
		{Step: 2, Name: "Display", Function: "Cell.Display", Points: 4, Cases: onCells("func(*Cell, rune) string", display)},
		{Step: 3, Name: "Move", Function: "Cell.Move", Points: 6, Cases: onCells("func(*Cell, rune, rune)", move)},
		{Step: 4, Name: "IsStraight", Function: "Cell.IsStraight", Points: 5, Cases: onCells("func(*Cell, rune) bool", isStraight)},
		{Step: 5, Name: "newRow", Points: 3, Cases: onCells("func(int) []*Cell", newRow)},
		{Step: 5, Name: "newGrid", Points: 4, Cases: onCells("func(int) [][]*Cell", newGrid)},
		{
			Step: 6, Name: "NewSmartCell", Points: 5, Cases: lesson.Cases{smartCells{}},
			Methods: []string{"Accept", "Display", "Move", "IsStraight"}, Shortcut: asksForNeighbour,
		},
		{Step: 7, Name: "testMove", Points: 3, Cases: caseutil.Cases(testMove)},
		{Step: 7, Name: "testStraight", Points: 3, Cases: caseutil.Cases(testStraight)},
		{Step: 8, Name: "push", Points: 3, Cases: onCells("func([][]*Cell, string, rune)", push)},
		{Step: 8, Name: "countStraights", Points: 3, Cases: onCells("func([][]*Cell, rune) int", countStraights)},
		{Step: 8, Name: "winner", Points: 4, Cases: caseutil.Cases(winner)},
		{Step: 9, Name: "choose", Points: 4, Cases: caseutil.Cases(choose), Steps: playerSteps},
	}, "NewCell", "parseMove", "other", "snapshot", "allMoves", "gridFrom")
}

func asksForNeighbour(use string) string {
	if use == "nil" || use == source.CommaOK {
		return "It still asks whether a neighbour is there, with nil or with a map's second result. " +
			"Let an Edge answer in the neighbour's place."
	}
	return caseutil.NoEngines()(use)
}
