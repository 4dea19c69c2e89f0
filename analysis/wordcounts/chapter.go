package wordcounts

import (
	"fmt"

	"puzzlebook/analysis/internal/present"
	"puzzlebook/analysis/report"
	"puzzlebook/analysis/sweep"
	"puzzlebook/internal/number"
	"puzzlebook/kernel/board"
	"puzzlebook/puzzles/wordsearch"
)

// Chapter runs every study but the census, for a report. seed is the board to list and to rank.
// The first section is that board's, with its picture.
func Chapter(b Boards, seed int, options ...sweep.Option) (report.Chapter, error) {
	standing, err := Rank(seed, b, options...)
	if err != nil {
		return report.Chapter{}, err
	}
	rows, columns := b.size()
	shown, err := b.Letters.Board(seed, rows, columns)
	if err != nil {
		return report.Chapter{}, err
	}
	chapter := report.Chapter{
		Title: "Word search",
		Intro: "A seed fills a board with random letters, and some of them spell words by chance. A word runs straight in any of " +
			"eight directions, and every copy counts. How many words does a board hold, and which, and where?",
		Settings: []report.Setting{
			{Name: "Seeds", Value: b.Seeds.String()},
			{Name: "Seed of the board shown", Value: fmt.Sprint(seed)},
			{Name: "Board", Value: fmt.Sprintf("%d×%d", rows, columns)},
			{Name: "Dictionary", Value: b.Dictionary.Name() + ", " + number.Of(b.Dictionary.Len(), "word")},
		},
		Sections: []report.Section{
			boardSection(seed, shown.Solve(b.Dictionary)),
			present.Main("Words on a board", standing.Among),
			present.Main(fmt.Sprintf("Where seed %d stands", seed), standing),
			present.Main("The richest and the poorest boards", standing.Among.Extremes()),
		},
	}
	if b.Letters != nil {
		chapter.Settings = append(chapter.Settings, report.Setting{Name: "Drawn with", Value: b.Letters.String()})
	}
	for _, part := range []struct {
		title   string
		section func(string, report.Study) report.Section
		run     func() (report.Study, error)
	}{
		{"Seed by seed", report.SectionOf, func() (report.Study, error) { return BySeed(b.first(1000), options...) }},
		{"Words by length", present.Main, func() (report.Study, error) { return ByLength(b, options...) }},
		{"Words by direction", report.SectionOf, func() (report.Study, error) { return ByDirection(b, options...) }},
		{"Where words start", present.Main, func() (report.Study, error) { return BySquare(b, options...) }},
		{"The commonest words", report.SectionOf, func() (report.Study, error) { return Commonest(b, 15, options...) }},
		{"Words by board size", report.SectionOf, func() (report.Study, error) {
			return BySize(b.first(10_000), []int{5, 10, 15, 20, 25}, options...)
		}},
		{"Words by dictionary", report.SectionOf, func() (report.Study, error) {
			return ByDictionary(b.first(10_000), rivals(b.Dictionary), options...)
		}},
	} {
		study, err := part.run()
		if err != nil {
			return report.Chapter{}, err
		}
		chapter.Sections = append(chapter.Sections, part.section(part.title, study))
	}
	return chapter, nil
}

// first returns at most n of the boards.
func (b Boards) first(n int) Boards {
	b.Seeds.Last = b.Seeds.First + min(n, b.Seeds.Len()) - 1
	return b
}

// rivals returns a dictionary, the same without its short words, and the default one.
func rivals(d *wordsearch.Dictionary) []*wordsearch.Dictionary {
	dictionaries := []*wordsearch.Dictionary{d}
	for _, rival := range []*wordsearch.Dictionary{d.With(wordsearch.MinLength(4)), d.With(wordsearch.MinLength(5)), wordsearch.English()} {
		if rival.String() != d.String() {
			dictionaries = append(dictionaries, rival)
		}
	}
	return dictionaries
}

func boardSection(seed int, s *wordsearch.Solution) report.Section {
	finding := fmt.Sprintf("The board of seed %d holds %s, %s of them distinct.",
		seed, number.Of(len(s.Words), "word"), number.Count(len(s.Distinct())))
	title := fmt.Sprint("The board of seed ", seed)
	return report.Section{Title: title, Findings: []string{finding}, Picture: board.Of(s), Table: WordList(s)}
}
