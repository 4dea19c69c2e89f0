package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"puzzlebook/internal/base/atomicfile"
	"puzzlebook/kernel/board"
	"puzzlebook/puzzles/wordsearch"
)

func wordsearchMake() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "make [WORD...]",
		Short: "Make a puzzle from a word list, with a worksheet and an answer key",
		Long: `Make a puzzle that holds each word exactly once, and print its worksheet as text.
The same words and flags give the same puzzle; another --seed gives another.`,
		Example: `  puzzlebook wordsearch make otter badger heron --directions E,S --key
  puzzlebook wordsearch make --words planets.txt --size 12x12 --title Planets --out planets`,
	}
	path := cmd.Flags().String("words", "", "read the words from a `FILE`")
	size := rectangleFlag(cmd, rectangle{}, "the size of the board (default: a square with room to spare)")
	directions := cmd.Flags().StringSlice("directions", nil, "the `DIRECTIONS` that words may run in, such as E,S,SE (default all eight)")
	seed := decimalFlag(cmd, "seed", 0, "make the puzzle of seed `N`")
	title := cmd.Flags().String("title", "Word search", "the `TEXT` above the board")
	foldAccents := cmd.Flags().Bool("fold-accents", false, "write été as ete")
	key := cmd.Flags().Bool("key", false, "print the answer key instead of the worksheet")
	out := cmd.Flags().String("out", "", "also write worksheet.html and key.html, to print, and board.txt into `DIR`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		words, err := wordsToHide(*path, args)
		if err != nil {
			return err
		}
		options, err := directionOptions(*directions)
		if err != nil {
			return err
		}
		options = append(options, wordsearch.Seed(*seed), wordsearch.Title(*title))
		if size.rows > 0 {
			options = append(options, wordsearch.Size(size.rows, size.columns))
		}
		if *foldAccents {
			options = append(options, wordsearch.FoldAccents())
		}
		puzzle, err := wordsearch.Make(words, options...)
		if err != nil {
			return err
		}
		return writePuzzle(cmd, puzzle, *key, *out)
	}
	return cmd
}

func wordsToHide(path string, args []string) ([]string, error) {
	words := strings.FieldsFunc(strings.Join(args, ","), func(r rune) bool { return r == ',' })
	if path == "" {
		if len(words) == 0 {
			return nil, errors.New("give the words to hide, or a file of them with --words")
		}
		for _, word := range words {
			if ending := strings.ToLower(filepath.Ext(word)); ending == ".txt" || ending == ".csv" {
				return nil, fmt.Errorf("%s looks like a file: give it as --words %[1]s", word)
			}
		}
		return words, nil
	}
	listed, err := wordsearch.LoadWords(path)
	return append(listed, words...), err
}

func directionOptions(names []string) (options []wordsearch.Option, err error) {
	directions := make([]wordsearch.Direction, len(names))
	for i, name := range names {
		if directions[i], err = wordsearch.ParseDirection(name); err != nil {
			return nil, err
		}
	}
	if len(names) > 0 {
		options = append(options, wordsearch.Directions(directions...))
	}
	return options, nil
}

func writePuzzle(cmd *cobra.Command, puzzle *wordsearch.Puzzle, showKey bool, dir string) error {
	worksheet, key := board.Worksheet(puzzle), board.AnswerKey(puzzle)
	if dir != "" {
		for _, file := range []struct{ name, text string }{{"worksheet.html", worksheet.HTML()}, {"key.html", key.HTML()}, {"board.txt", puzzle.Board.String()}} {
			if err := atomicfile.Write(filepath.Join(dir, file.name), []byte(file.text), 0o644); err != nil {
				return err
			}
		}
		defer cmd.PrintErrf("Wrote worksheet.html, key.html and board.txt in %s.\n", dir)
	}
	shown := worksheet
	if showKey {
		shown = key
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.TrimRight(shown.String(), "\n"))
	for _, note := range puzzle.Notes {
		cmd.PrintErrf("Note: %s.\n", note)
	}
	return err
}
