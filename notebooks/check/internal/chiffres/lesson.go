// Package chiffres is the lesson on the numbers game: its points, its cases with their advice and pictures, and its right answers.
package chiffres

import (
	"puzzlebook/notebooks/check/internal/caseutil"
	"puzzlebook/notebooks/check/lesson"
)

// searchSteps leaves room for a search that tries each pair in both orders, and does much else that it need not.
const searchSteps = 300_000_000

// Lesson returns the lesson.
func Lesson() lesson.Lesson {
	return caseutil.Lesson("chiffres", []lesson.Exercise{
		{Step: 1, Name: "combine", Points: 5, Cases: caseutil.Cases(combine)},
		{Step: 2, Name: "toggle", Points: 4, Cases: caseutil.Cases(toggle)},
		{Step: 2, Name: "replace", Points: 4, Cases: caseutil.Cases(replace)},
		{Step: 3, Name: "press", Points: 7, Cases: caseutil.Cases(press)},
		{Step: 4, Name: "solve", Points: 10, Cases: caseutil.Cases(solve), Steps: searchSteps},
		{Step: 5, Name: "nearest", Points: 4, Cases: caseutil.Cases(nearest), Steps: searchSteps},
		{Step: 5, Name: "fewestTiles", Points: 4, Cases: caseutil.Cases(fewestTiles), Steps: searchSteps},
		{Step: 6, Name: "nearestUntil", Points: 5, Cases: caseutil.Cases(nearestUntil), Steps: searchSteps},
		{Step: 7, Name: "cappedProduct", Points: 4, Cases: caseutil.Cases(cappedProduct)},
		{Step: 8, Name: "rowUnderPen", Points: 3, Cases: caseutil.Cases(rowUnderPen)},
	}, "workedLine", "closer")
}
