package cmd

import (
	"errors"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"puzzlebook/analysis/table"
	"puzzlebook/analysis/wordcounts"
	"puzzlebook/puzzles/console"
	"puzzlebook/puzzles/wordsearch"
)

func wordsearchCommands() []*cobra.Command {
	cmd := group("wordsearch", `The word search "Compare": play, solve, make and study boards`,
		wordsearchPlay(), wordsearchWords(), wordsearchMake(), wordsearchSweep(), wordsearchCensus())
	cmd.Aliases = []string{"compare"}
	return []*cobra.Command{cmd}
}

// handoutDictionary is the file that the handout's program reads from the current folder.
const handoutDictionary = "dictionary.txt"

func wordsearchPlay() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play the handout's game",
		Long: `Play the handout's game. Claim a word by its first square, as in "d 3 den".
Type l to list your words, s to see those that are left, or x to exit.

Without --dict, a file named dictionary.txt in the current folder is used if there is one.`,
		Example: `  puzzlebook compare play
  puzzlebook wordsearch play --board animals.csv --dict animals.txt --every-copy`,
		Args: cobra.NoArgs,
	}
	board, words := letterBoardFlags(cmd), dictionaryFlags(cmd)
	everyCopy := cmd.Flags().Bool("every-copy", false, "let each copy of a word be found, so that any board can be won")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		b, err := board()
		if err != nil {
			return err
		}
		if _, err := os.Lstat(handoutDictionary); len(words.paths) == 0 && !errors.Is(err, fs.ErrNotExist) {
			words.paths = []string{handoutDictionary}
			cmd.PrintErrf("Using %s from the current folder.\n", handoutDictionary)
		}
		d, err := words.one()
		if err != nil {
			return err
		}
		var options []wordsearch.Option
		if *everyCopy {
			options = append(options, wordsearch.EveryCopy())
		}
		return wordsearch.PlayContext(cmd.Context(), console.New(cmd.InOrStdin(), cmd.OutOrStdout()), wordsearch.NewGame(b, d, options...))
	}
	return cmd
}

func wordsearchWords() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "words",
		Short: "List the words on a board",
		Long: `List the words on a board, sorted, each with its first square and its direction.
With a word list of 1,000 words or fewer, those not found, or too short to count, are named too.`,
		Example: `  puzzlebook wordsearch words --seed 63 --format csv
  puzzlebook wordsearch words --board grid.txt --dict mots.txt --fold-accents
  puzzlebook wordsearch words --letters cat/ore/wed --counts`,
		Args: cobra.NoArgs,
	}
	board, words, format := letterBoardFlags(cmd), dictionaryFlags(cmd), formatFlag(cmd)
	showBoard := cmd.Flags().Bool("show-board", false, "draw the board first, on standard error")
	counts := cmd.Flags().Bool("counts", false, "give a row for each word, with how often it is on the board")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		b, err := board()
		if err != nil {
			return err
		}
		d, err := words.one()
		if err != nil {
			return err
		}
		if *showBoard {
			cmd.PrintErrln(b)
		} else if b.Title() != "" {
			cmd.PrintErrf("Read %d×%d letters under the title %q.\n", b.Rows(), b.Columns(), b.Title())
		}
		solution := b.Solve(d)
		rows := wordcounts.WordList(solution)
		if *counts {
			rows.Columns, rows.Rows = []string{"word", "count"}, nil
			for _, c := range solution.Counts() {
				rows.Add(c.Word, c.Count)
			}
		}
		noteTitle(cmd, rows.Title, *format)
		if err := writeTable(cmd, rows, *format); err != nil {
			return err
		}
		for _, note := range solution.Notes() {
			cmd.PrintErrln(note)
		}
		return nil
	}
	return cmd
}

// noteTitle gives a title as a note where the format has no room for it.
func noteTitle(cmd *cobra.Command, title string, format table.Format) {
	if format == table.CSV || format == table.JSON {
		cmd.PrintErrln(title)
	}
}
