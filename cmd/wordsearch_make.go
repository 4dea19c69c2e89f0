package cmd

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"puzzlebook/kernel/board"
	"puzzlebook/puzzles/wordsearch"
)

func wordsearchMake() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "make [WORD...]",
		Short: "Make a puzzle from a word list, with a worksheet and an answer key",
		Long: `Make a puzzle that holds each word exactly once, and print its worksheet as text.
The same words and flags give the same puzzle; another --seed gives another.

A word may have a clue, as in "otter: a river mammal" or in a table with the columns Word and Clue.`,
		Example: `  puzzlebook wordsearch make otter badger heron --directions forwards --key
  puzzlebook wordsearch make --words planets.txt --size 12x12 --title Planets --out planets
  puzzlebook wordsearch make --words clues.csv --clues --capitals --count 28 --out class
  puzzlebook wordsearch make año niño --language es --name-label Nombre --task-label "Busca {n} palabras:"`,
	}
	path := cmd.Flags().String("words", "", "read the words from a `FILE`")
	options := makeFlags(cmd)
	count := decimalFlag(cmd, "count", 1, "make a class set of `N` different puzzles, numbered")
	output := puzzleOutput{wording: wordingFlags(cmd, `"Find {n} words:", where {n} is their number`)}
	cmd.Flags().BoolVar(&output.clues, "clues", false, "show the list's clues in place of its words")
	cmd.Flags().BoolVar(&output.key, "key", false, "print the answer key instead of the worksheet")
	cmd.Flags().StringVar(&output.dir, "out", "", "also write worksheet.html and key.html, to print, and board.txt into `DIR`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		list, err := wordsToHide(*path, args)
		if err != nil {
			return err
		}
		chosen, err := options()
		if err != nil {
			return err
		}
		puzzles, err := list.MakeSet(*count, chosen...)
		if err != nil {
			return withNotes(err, list.Notes)
		}
		return output.write(cmd, puzzles, list.Notes)
	}
	return cmd
}

// withNotes adds how a list was read to an error that may come of it.
func withNotes(err error, notes []string) error {
	if len(notes) == 0 {
		return err
	}
	return fmt.Errorf("%w (%s)", err, notes[0])
}

// makeFlags adds the flags that decide the board, and returns what reads them.
func makeFlags(cmd *cobra.Command) func() ([]wordsearch.Option, error) {
	size := rectangleFlag(cmd, rectangle{}, "the size of the board (default: a square with room to spare)")
	names := cmd.Flags().StringSlice("directions", nil,
		"the `DIRECTIONS` that words may run in, such as E,S or forwards (default all eight)")
	seed := decimalFlag(cmd, "seed", 0, "make the puzzle of seed `N`")
	title := cmd.Flags().String("title", "Word search", "the `TEXT` above the board")
	capitals := cmd.Flags().Bool("capitals", false, "write the board in capitals")
	spelling := spellingFlags(cmd)
	return func() ([]wordsearch.Option, error) {
		options := append(spelling(), wordsearch.Seed(*seed), wordsearch.Title(*title))
		if size.rows > 0 {
			options = append(options, wordsearch.Size(size.rows, size.columns))
		}
		if *capitals {
			options = append(options, wordsearch.Capitals())
		}
		directions, err := parseDirections(*names)
		if len(directions) > 0 {
			options = append(options, wordsearch.Directions(directions...))
		}
		return options, err
	}
}

func parseDirections(names []string) (directions []wordsearch.Direction, err error) {
	for _, name := range names {
		if strings.TrimSuffix(strings.ToLower(strings.TrimSpace(name)), "s") == "forward" {
			directions = append(directions, wordsearch.E, wordsearch.SE, wordsearch.S)
			continue
		}
		direction, err := wordsearch.ParseDirection(name)
		if err != nil {
			return nil, err
		}
		directions = append(directions, direction)
	}
	return directions, nil
}

// wordsToHide joins the file's list and the arguments, each of which is read as a line of a list.
func wordsToHide(path string, args []string) (*wordsearch.List, error) {
	list := &wordsearch.List{}
	if path == "" && len(args) == 0 {
		return nil, errors.New("give the words to hide, or a file of them with --words")
	}
	if path != "" {
		var err error
		if list, err = wordsearch.LoadList(path); err != nil || len(args) == 0 {
			return list, err
		}
	}
	lines := make([]string, len(args))
	for i, arg := range args {
		if ending := strings.ToLower(filepath.Ext(arg)); path == "" && (ending == ".txt" || ending == ".csv") {
			return nil, fmt.Errorf("%s looks like a file: give it as --words %[1]s", arg)
		}
		lines[i] = strings.TrimLeft(arg, "# ") // an argument is never a comment
	}
	// The closing comment keeps "New York", given alone, from being read as two words.
	typed, err := wordsearch.ParseList(strings.Join(lines, "\n") + "\n#")
	if err != nil {
		return nil, err
	}
	return &wordsearch.List{Entries: append(list.Entries, typed.Entries...), Notes: append(list.Notes, typed.Notes...)}, nil
}

// A puzzleOutput is what the flags of make ask to be printed and saved.
type puzzleOutput struct {
	wording    *board.Wording
	clues, key bool
	dir        string
}

func (o puzzleOutput) write(cmd *cobra.Command, puzzles []*wordsearch.Puzzle, listNotes []string) error {
	clueNotes, err := o.checkClues(puzzles[0])
	if err != nil {
		return withNotes(err, listNotes)
	}
	worksheet, key := board.Worksheets(puzzles...).WithWording(*o.wording), board.AnswerKeys(puzzles...).WithWording(*o.wording)
	if o.clues {
		worksheet, key = worksheet.WithClues(), key.WithClues()
	}
	if o.dir != "" {
		boards := make([]string, len(puzzles))
		for i, p := range puzzles {
			boards[i] = p.Board.String()
		}
		if err := saveSheets(cmd, o.dir, worksheet, key, boards); err != nil {
			return err
		}
	}
	shown := worksheet
	if o.key {
		shown = key
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.TrimRight(shown.String(), "\n"))
	for _, note := range slices.Concat(listNotes, clueNotes, puzzles[0].Notes) {
		cmd.PrintErrf("Note: %s.\n", note)
	}
	return err
}

// checkClues tells of clues that are not shown, and of words that are shown for want of one.
func (o puzzleOutput) checkClues(p *wordsearch.Puzzle) (notes []string, err error) {
	var bare []string
	for _, word := range p.Key {
		if entry := p.Entries[word.Word]; entry.Clue == "" {
			bare = append(bare, entry.Word)
		}
	}
	switch hasClues := len(bare) < len(p.Key); {
	case o.clues && !hasClues:
		return nil, errors.New(`--clues needs a list with clues, as in "otter: a river mammal"`)
	case o.clues && bare != nil:
		notes = append(notes, "shown as they are, for want of a clue: "+strings.Join(bare, ", "))
	case !o.clues && hasClues:
		notes = append(notes, "--clues shows the clues in place of the words")
	}
	return notes, nil
}
