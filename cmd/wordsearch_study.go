package cmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"puzzlebook/analysis/report"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/analysis/wordcounts"
	"puzzlebook/puzzles/wordsearch"
)

var wordStudies = []string{"seed", "count", "rank", "extreme", "length", "direction", "square", "word", "size", "dictionary", "letters"}

// A wordSweep is what the flags of wordsearch sweep ask for.
type wordSweep struct {
	boards    wordcounts.Boards
	words     *dictionaryChoice
	by        string
	seed, top int
	sides     []int
}

func wordsearchSweep() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Count the words on the boards of many seeds",
		Long: `Count the words on the boards of many seeds.

  --by seed         the words on each board
  --by count        the boards with each number of words; the same as --histogram
  --by rank         where the board of --seed stands
  --by extreme      the ten richest and the ten poorest boards
  --by length       words of each length
  --by direction    words in each direction
  --by square       words that start on each square, charted as a heat map
  --by word         the --top commonest words
  --by size         square boards with each of --sides
  --by dictionary   the built-in dictionary beside each --dict
  --by letters      boards of uniform letters, and of English letter frequencies`,
		Example: `  puzzlebook wordsearch sweep --seeds 0..999999 --histogram --format csv
  puzzlebook wordsearch sweep --by square --chart squares.png`,
		Args: cobra.NoArgs,
	}
	s := wordSweep{words: dictionaryFlags(cmd)}
	seeds := rangeFlag(cmd, "seeds", sweep.Range{Last: 99_999}, "the seeds")
	size := rectangleFlag(cmd, rectangle{10, 10}, "the size of the boards")
	histogram := cmd.Flags().Bool("histogram", false, "give the boards with each number of words")
	cmd.Flags().StringVar(&s.by, "by", "seed", "the `STUDY`: "+strings.Join(wordStudies, ", "))
	decimalVar(cmd, &s.seed, "seed", 63, "with --by rank: rank the board of seed `N`")
	decimalVar(cmd, &s.top, "top", 20, "with --by word: list `N` words")
	cmd.Flags().IntSliceVar(&s.sides, "sides", []int{5, 10, 15, 20, 25}, "with --by size: the sides `N,N...` to compare")
	workers, format, chartFile := workersFlag(cmd), formatFlag(cmd), chartFlag(cmd)
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, _ []string) (err error) {
		if *histogram {
			if cmd.Flags().Changed("by") && s.by != "count" {
				return fmt.Errorf("--histogram and --by %s are different studies: choose one", s.by)
			}
			s.by = "count"
		}
		if err := s.checkFlags(cmd); err != nil {
			return err
		}
		s.boards = wordcounts.Boards{Seeds: *seeds, Rows: size.rows, Columns: size.columns}
		if s.by != "dictionary" {
			if s.boards.Dictionary, err = s.words.one(); err != nil {
				return err
			}
		}
		if s.by == "seed" && *chartFile == "" {
			return streamSeeds(cmd, s.boards, *format, workers.options(ctx))
		}
		study, err := s.run(workers.options(ctx))
		if err != nil {
			return err
		}
		return writeWordStudy(cmd, study, *format, *chartFile)
	})
	return cmd
}

// checkFlags refuses a flag that the study would ignore.
func (s wordSweep) checkFlags(cmd *cobra.Command) error {
	if !slices.Contains(wordStudies, s.by) {
		return fmt.Errorf("--by %q is no study: choose from %s", s.by, strings.Join(wordStudies, ", "))
	}
	for _, use := range []struct{ flag, study string }{{"seed", "rank"}, {"top", "word"}, {"sides", "size"}} {
		if cmd.Flags().Changed(use.flag) && s.by != use.study {
			return fmt.Errorf("--%s goes only with --by %s", use.flag, use.study)
		}
	}
	if s.by == "size" && cmd.Flags().Changed("size") {
		return errors.New("--by size takes its sizes from --sides, not --size")
	}
	return nil
}

func (s wordSweep) run(options []sweep.Option) (report.Study, error) {
	switch s.by {
	case "count":
		return wordcounts.Histogram(s.boards, options...)
	case "rank":
		return wordcounts.Rank(s.seed, s.boards, options...)
	case "extreme":
		counts, err := wordcounts.Histogram(s.boards, options...)
		return counts.Extremes(), err
	case "length":
		return wordcounts.ByLength(s.boards, options...)
	case "direction":
		return wordcounts.ByDirection(s.boards, options...)
	case "square":
		return wordcounts.BySquare(s.boards, options...)
	case "word":
		return wordcounts.Commonest(s.boards, s.top, options...)
	case "letters":
		return wordcounts.ByLetters(s.boards, []*wordsearch.Frequencies{nil, wordsearch.EnglishFrequencies()}, options...)
	case "size":
		return wordcounts.BySize(s.boards, s.sides, options...)
	case "dictionary":
		dictionaries, err := s.words.withEnglish()
		if err != nil {
			return nil, err
		}
		return wordcounts.ByDictionary(s.boards, dictionaries, options...)
	}
	return wordcounts.BySeed(s.boards, options...)
}

func streamSeeds(cmd *cobra.Command, boards wordcounts.Boards, format table.Format, options []sweep.Option) error {
	err := streamTable(cmd, format, []string{"seed", "words"}, func(rows *table.Writer, quiet ...sweep.Option) error {
		rows.Title = boards.String()
		return wordcounts.EachSeed(boards, func(board wordcounts.SeedCount) error { return rows.Add(board.Seed, board.Words) },
			append(options, quiet...)...)
	})
	if err == nil {
		noteTitle(cmd, boards.String(), format)
	}
	return err
}

// takeCensus is a variable so that the command's tests need not count every board again.
var takeCensus = wordcounts.Census

func wordsearchCensus() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "census",
		Short: "Count the words on every board that the generator can make",
		Long: fmt.Sprintf(`Count the words on all %d boards of the handout's generator, and print how
many boards hold each number. It takes under a minute on two cores.`, wordsearch.Seeds),
		Example: "  puzzlebook wordsearch census --dict dictionary.txt --chart census.svg",
		Args:    cobra.NoArgs,
	}
	words, workers, format, chartFile := dictionaryFlags(cmd), workersFlag(cmd), formatFlag(cmd), chartFlag(cmd)
	extremes := cmd.Flags().Bool("extremes", false, "give the ten richest and the ten poorest boards instead")
	cmd.RunE = interruptible(func(ctx context.Context, cmd *cobra.Command, _ []string) error {
		d, err := words.one()
		if err != nil {
			return err
		}
		counts, err := takeCensus(d, workers.options(ctx)...)
		if err != nil {
			return err
		}
		if *extremes {
			return writeWordStudy(cmd, counts.Extremes(), *format, *chartFile)
		}
		return writeWordStudy(cmd, counts, *format, *chartFile)
	})
	return cmd
}

// writeWordStudy prints a study's table. In every format, notes name its dictionary and give its findings.
func writeWordStudy(cmd *cobra.Command, study report.Study, format table.Format, chartFile string) error {
	rows := study.Table()
	noteTitle(cmd, rows.Title, format)
	if err := writeTable(cmd, rows, format); err != nil {
		return err
	}
	cmd.PrintErrf("\n%s\n", strings.Join(study.Findings(), "\n"))
	if chartFile == "" {
		return nil
	}
	return study.Chart().Save(chartFile)
}
