package cmd

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"puzzlebook/puzzles/wordsearch"
)

// spellingFlags adds --fold-accents and --language, and returns what reads them.
func spellingFlags(cmd *cobra.Command) func() []wordsearch.Option {
	foldAccents := cmd.Flags().Bool("fold-accents", false, "read été as ete and cœur as coeur, and drop vowel points")
	var language string
	parse := func(tag string) (string, error) { return tag, wordsearch.CheckLanguage(tag) }
	cmd.Flags().Var(parsedFlag[string]{&language, "TAG", parse, strings.Clone}, "language",
		"the `TAG` of the language, such as es, tr or nl, which decides case and what is a letter")
	return func() (options []wordsearch.Option) {
		if *foldAccents {
			options = append(options, wordsearch.FoldAccents())
		}
		if language != "" {
			options = append(options, wordsearch.Language(language))
		}
		return options
	}
}

// A dictionaryChoice is the value of --dict, --min-length and the spelling's flags.
type dictionaryChoice struct {
	cmd       *cobra.Command
	paths     []string
	minLength int
	spelling  func() []wordsearch.Option
}

func dictionaryFlags(cmd *cobra.Command) *dictionaryChoice {
	c := dictionaryChoice{cmd: cmd, spelling: spellingFlags(cmd)}
	cmd.Flags().StringArrayVar(&c.paths, "dict", nil, "read the words from a `FILE` (default: the built-in English list)")
	decimalVar(cmd, &c.minLength, "min-length", 3, "count words of `N` letters or more; 2 for a list in syllables, as Korean is")
	return &c
}

// one returns the dictionary of a command that takes a single one.
func (c *dictionaryChoice) one() (*wordsearch.Dictionary, error) {
	switch len(c.paths) {
	case 0:
		return c.adjust(wordsearch.English())
	case 1:
		return c.load(c.paths[0])
	}
	return nil, errors.New("--dict is given more than once: only sweep --by dictionary takes several")
}

// withEnglish returns the built-in dictionary, and then each one named.
func (c *dictionaryChoice) withEnglish() ([]*wordsearch.Dictionary, error) {
	d, err := c.adjust(wordsearch.English())
	all := []*wordsearch.Dictionary{d}
	for i := 0; i < len(c.paths) && err == nil; i++ {
		d, err = c.load(c.paths[i])
		all = append(all, d)
	}
	return all, err
}

func (c *dictionaryChoice) load(path string) (*wordsearch.Dictionary, error) {
	list, err := wordsearch.LoadList(path)
	if err != nil {
		return nil, fmt.Errorf("dictionary: %w", err)
	}
	for _, note := range list.Notes {
		c.cmd.PrintErrf("Note: %s: %s.\n", path, note)
	}
	return c.adjust(wordsearch.NewDictionary(filepath.Base(path), list.Words()...))
}

func (c *dictionaryChoice) adjust(d *wordsearch.Dictionary) (*wordsearch.Dictionary, error) {
	if c.minLength < 1 {
		return nil, fmt.Errorf("--min-length must be at least 1, not %d", c.minLength)
	}
	options := c.spelling()
	if c.cmd.Flags().Changed("min-length") {
		options = append(options, wordsearch.MinLength(c.minLength))
	}
	return d.With(options...), nil
}

// A rectangle is the value of --size.
type rectangle struct{ rows, columns int }

func (r rectangle) String() string {
	if r == (rectangle{}) {
		return ""
	}
	return fmt.Sprintf("%dx%d", r.rows, r.columns)
}

func parseRectangle(text string) (rectangle, error) {
	height, width, both := strings.Cut(strings.NewReplacer("×", "x", "X", "x", " ", "").Replace(text), "x")
	if !both {
		width = height
	}
	rows, rowsErr := strconv.Atoi(height)
	columns, columnsErr := strconv.Atoi(width)
	switch {
	case rowsErr != nil || columnsErr != nil:
		return rectangle{}, errors.New("give rows and columns, such as 12x15, or one number for a square")
	case min(rows, columns) < 1 || max(rows, columns) > wordsearch.MaxSide:
		return rectangle{}, errors.New("the limits of a board are 1×1 and 1,000×1,000")
	}
	return rectangle{rows, columns}, nil
}

func rectangleFlag(cmd *cobra.Command, size rectangle, usage string) *rectangle {
	cmd.Flags().Var(parsedFlag[rectangle]{&size, "ROWSxCOLUMNS", parseRectangle, rectangle.String}, "size", usage)
	return &size
}

// letterBoardFlags adds the flags that choose a board, and returns what makes it.
func letterBoardFlags(cmd *cobra.Command) func() (*wordsearch.Board, error) {
	seed := decimalFlag(cmd, "seed", 63, "use the board of seed `N`; 63 is the handout's")
	size := rectangleFlag(cmd, rectangle{10, 10}, "the size of a seed's board")
	path := cmd.Flags().String("board", "", "read the board from a `FILE`")
	letters := cmd.Flags().String("letters", "", "give the board's `ROWS`, as in cat/ore/wed")
	return func() (*wordsearch.Board, error) {
		given := cmd.Flags().Changed
		seeded, own := given("seed") || given("size"), given("board") || given("letters")
		switch {
		case seeded && own, given("board") && given("letters"):
			return nil, errors.New("choose one board: by --seed and --size, by --board, or by --letters")
		case given("board"):
			return wordsearch.LoadBoard(*path)
		case given("letters"):
			return wordsearch.ParseBoard(*letters)
		}
		return wordsearch.NewBoardOfSize(*seed, size.rows, size.columns)
	}
}
