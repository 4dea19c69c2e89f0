// Package compare is the lesson on the word-search game: its points, its cases with their advice and pictures, and its right answers.
package compare

import (
	"puzzlebook/notebooks/check/internal/caseutil"
	"puzzlebook/notebooks/check/lesson"
)

// Lesson returns the lesson. Its points are those of the handout.
func Lesson() lesson.Lesson {
	noSorts := caseutil.NoEngines("sort.", "slices.Sort", "container/heap.")
	return caseutil.Lesson("compare", []lesson.Exercise{
		{Step: 1, Name: "search", Cases: caseutil.Cases(search),
			Shortcut: caseutil.NoEngines("sort.", "slices.BinarySearch", "slices.Index")},
		{Step: 2, Name: "makeBoard", Points: 3, Cases: caseutil.Cases(makeBoard)},
		{Step: 2, Name: "boardText", Points: 2, Cases: caseutil.Cases(boardText)},
		{Step: 3, Name: "fits", Points: 5, Cases: caseutil.Cases(fits)},
		{Step: 3, Name: "wordAt", Points: 5, Cases: caseutil.Cases(wordAt)},
		{Step: 3, Name: "allStrings", Points: 10, Cases: caseutil.Cases(allStrings)},
		{Step: 4, Name: "countWords", Points: 5, Cases: caseutil.Cases(countWords)},
		{Step: 5, Name: "storeWords", Points: 5, Cases: caseutil.Cases(storeWords)},
		{Step: 6, Name: "bubbleSort", Points: 5, Cases: caseutil.Cases(bubbleSort), Shortcut: noSorts},
		{Step: 7, Name: "markFound", Cases: caseutil.Cases(markFound)},
		{Step: 7, Name: "listWords", Cases: caseutil.Cases(listWords)},
		{Step: 8, Name: "onBoard", Points: 3, Cases: caseutil.Cases(onBoard)},
		{Step: 8, Name: "judge", Points: 5, Cases: caseutil.Cases(judge)},
		{Step: 8, Name: "play", Points: 7, Cases: caseutil.Cases(play)},
		{Step: 9, Name: "markNextCopy", Cases: caseutil.Cases(markNextCopy)},
	}, "newGenerator", "generator.next", "countFound", "countsLine", "parseGuess")
}
