// Package compare is the lesson on the word-search game: its points, its cases with their advice and pictures, and its right answers.
package compare

import (
	"puzzlebook/notebooks/check/internal/kit"
	"puzzlebook/notebooks/check/lesson"
)

// Lesson returns the lesson. Its points are those of the handout.
func Lesson() lesson.Lesson {
	noSorts := kit.NoEngines("sort.", "slices.Sort", "container/heap.")
	return kit.Lesson("compare", []lesson.Exercise{
		{Step: 1, Name: "search", Cases: kit.Cases(search), Shortcut: kit.NoEngines("sort.", "slices.BinarySearch", "slices.Index")},
		{Step: 2, Name: "makeBoard", Points: 3, Cases: kit.Cases(makeBoard)},
		{Step: 2, Name: "boardText", Points: 2, Cases: kit.Cases(boardText)},
		{Step: 3, Name: "fits", Points: 5, Cases: kit.Cases(fits)},
		{Step: 3, Name: "wordAt", Points: 5, Cases: kit.Cases(wordAt)},
		{Step: 3, Name: "allStrings", Points: 10, Cases: kit.Cases(allStrings)},
		{Step: 4, Name: "countWords", Points: 5, Cases: kit.Cases(countWords)},
		{Step: 5, Name: "storeWords", Points: 5, Cases: kit.Cases(storeWords)},
		{Step: 6, Name: "bubbleSort", Points: 5, Cases: kit.Cases(bubbleSort), Shortcut: noSorts},
		{Step: 7, Name: "markFound", Cases: kit.Cases(markFound)},
		{Step: 7, Name: "listWords", Cases: kit.Cases(listWords)},
		{Step: 8, Name: "onBoard", Points: 3, Cases: kit.Cases(onBoard)},
		{Step: 8, Name: "judge", Points: 5, Cases: kit.Cases(judge)},
		{Step: 8, Name: "play", Points: 7, Cases: kit.Cases(play)},
		{Step: 9, Name: "markNextCopy", Cases: kit.Cases(markNextCopy)},
	})
}
