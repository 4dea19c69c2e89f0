// Make prints a puzzle for each of many seeded lists and options. It builds against each release too.
package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"puzzlebook/puzzles/wordsearch"
)

var lists = []string{
	"Otter,Sea lion,ice-cream,don't,St. Ives,R2D2,rock & roll,E. coli",
	"sun,sunset,sunny,level,evil,live,cat,catalog,an,ox",
	"Mercury,Venus,Earth,Mars,Jupiter,Saturn,Uranus",
	"été,Noël,garçon,forêt,Straße,STRASSE,smørrebrød,łódź,piñata",
	"ΚΟΣΜΟΣ,θάλασσα,ήλιος",
	"кошка,собака,ёжик,чай",
	"שלום,ספר,ילדים",
	"أسد,كتاب,مدرسة",
	"사과,포도,바나나",
	"さくら,ねこ,図書館",
	"किताब,पानी,नमस्ते",
	"kedi,kapı,ağaç,ijsbeer",
}

func main() {
	random, english := rand.New(rand.NewPCG(1, 2)), wordsearch.English().Words()
	for seed := range 10 * len(lists) {
		words := strings.Split(lists[seed%len(lists)], ",")
		if seed >= 6*len(lists) {
			words = nil
			for range 1 + random.IntN(40) {
				words = append(words, english[random.IntN(len(english))])
			}
		}
		options := []wordsearch.Option{wordsearch.Seed(seed)}
		if random.IntN(2) == 0 {
			options = append(options, wordsearch.FoldAccents())
		}
		if random.IntN(3) == 0 {
			options = append(options, wordsearch.Directions(wordsearch.E, wordsearch.S, wordsearch.Direction(random.IntN(8))))
		}
		if random.IntN(3) == 0 {
			options = append(options, wordsearch.Size(20, 18+random.IntN(8)))
		}
		puzzle, refusal := wordsearch.Make(words, options...)
		fmt.Println(seed, strings.Join(words, ","), refusal, puzzle.Text())
	}
}
