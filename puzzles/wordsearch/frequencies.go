package wordsearch

import (
	"maps"
	"math"
	"slices"

	"puzzlebook/internal/splitmix"
)

// Frequencies say how often each letter is drawn. They never change.
// Wherever they are asked for, nil means the handout's generator, with a to z alike.
type Frequencies struct {
	name    string
	letters []string  // sorted
	upTo    []float64 // the share of each letter and of those before it
}

// NewFrequencies takes a weight for each letter, in any alphabet. Only the weights' ratios matter.
func NewFrequencies(name string, weights map[string]float64) (*Frequencies, error) {
	merged := map[string]float64{}
	for _, typed := range slices.Sorted(maps.Keys(weights)) {
		letter, weight := spell(typed), weights[typed]
		switch {
		case len(splitLetters(letter)) != 1 || !isLetter(letter):
			return nil, malformed("%.20q is not one letter", typed)
		case weight < 0 || math.IsNaN(weight):
			return nil, illegal("the letter %s cannot have the weight %v", typed, weight)
		case weight > 0:
			merged[letter] += weight
		}
	}
	f, total := &Frequencies{name: name, letters: slices.Sorted(maps.Keys(merged))}, 0.0
	for _, letter := range f.letters {
		total += merged[letter]
		f.upTo = append(f.upTo, total)
	}
	if total == 0 || math.IsInf(total, 0) {
		return nil, illegal("the letters' weights add up to %v", total)
	}
	for i := range f.upTo {
		f.upTo[i] /= total
	}
	return f, nil
}

// EnglishFrequencies returns those of English prose, from 12.7% for e to 0.07% for z.
func EnglishFrequencies() *Frequencies {
	return latinFrequencies("English", []float64{
		8.167, 1.492, 2.782, 4.253, 12.702, 2.228, 2.015, 6.094, 6.966, 0.153, 0.772, 4.025, 2.406,
		6.749, 7.507, 1.929, 0.095, 5.987, 6.327, 9.056, 2.758, 0.978, 2.360, 0.150, 1.974, 0.074,
	})
}

func latinFrequencies(name string, fromA []float64) *Frequencies {
	weights := map[string]float64{}
	for i, weight := range fromA {
		weights[latin[i:i+1]] = weight
	}
	f, _ := NewFrequencies(name, weights) // these letters and weights are sound
	return f
}

func (f *Frequencies) isUniform() bool { return f == nil || len(f.letters) == 0 }

// String returns their name, as in "English letters".
func (f *Frequencies) String() string {
	if f.isUniform() {
		return "uniform letters"
	}
	return f.name + " letters"
}

// Board draws each square by itself, row by row. A seed gives the same board on every machine.
func (f *Frequencies) Board(seed, rows, columns int) (*Board, error) {
	if f.isUniform() {
		return NewBoardOfSize(seed, rows, columns)
	}
	if err := checkSize(rows, columns); err != nil {
		return nil, err
	}
	b := &Board{rows: rows, columns: columns, letters: make([]string, rows*columns)}
	random := splitmix.Source(splitmix.Mix(uint64(seed)))
	for i := range b.letters {
		at, _ := slices.BinarySearch(f.upTo, float64(random.Next()>>11)/(1<<53))
		b.letters[i] = f.letters[at]
	}
	return b, nil
}

// EachChance visits the dictionary's words that these letters can spell, with the chance that a line of
// so many squares does. A word with several lengths, as where ß stands for ss, is visited for each.
func (f *Frequencies) EachChance(d *Dictionary, visit func(word string, length int, chance float64)) {
	if d = d.orEnglish(); f.isUniform() {
		f = latinFrequencies("", slices.Repeat([]float64{1}, len(latin)))
	}
	shares, longest, before := map[string]float64{}, 0, 0.0
	for i, letter := range f.letters {
		key := d.key(letter)
		shares[key] += f.upTo[i] - before
		longest, before = max(longest, len(key)), f.upTo[i]
	}
	var chances []float64
	for i, key := range d.keys {
		// Row end holds, for each number of squares, the chance that they spell key[:end].
		width := len(key) + 1
		chances = resize(chances, width*width)
		clear(chances)
		chances[0] = 1
		for end := 1; end < width; end++ {
			for start := max(end-longest, 0); start < end; start++ {
				share := shares[key[start:end]]
				for squares := 0; squares <= start && share > 0; squares++ {
					chances[end*width+squares+1] += float64(chances[start*width+squares] * share) // never fused, so all machines agree
				}
			}
		}
		for length, chance := range chances[len(key)*width:] {
			if chance > 0 && length >= d.shortest() && visit != nil {
				visit(d.word(i), length, chance)
			}
		}
	}
}
