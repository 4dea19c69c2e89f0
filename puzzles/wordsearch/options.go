package wordsearch

const defaultMinLength = 3

// An Option changes how words are searched for, played or placed.
// Each says which functions heed it; the others ignore it.
type Option func(*settings)

type settings struct {
	minLength   int
	foldAccents bool
	everyCopy   bool

	sized         bool
	rows, columns int
	directions    []Direction
	seed          int
	title         string
}

func (s settings) with(options []Option) settings {
	for _, option := range options {
		if option != nil {
			option(&s)
		}
	}
	return s
}

// MinLength counts only words that cover at least n squares, in place of 3.
// It is for [Board.Solve], [NewGame] and [Dictionary.With].
func MinLength(n int) Option { return func(s *settings) { s.minLength = max(n, 1) } }

// FoldAccents reads été as ete, in words, boards and guesses.
// It is for [Board.Solve], [NewGame], [Dictionary.With] and [Make].
func FoldAccents() Option { return func(s *settings) { s.foldAccents = true } }

// EveryCopy lets the player of [NewGame] find each copy of a word, so that any
// board can be won. Without it a second copy is "previously guessed", as in the handout.
func EveryCopy() Option { return func(s *settings) { s.everyCopy = true } }

// Size sets the board of [Make], which otherwise picks a square with room to spare.
func Size(rows, columns int) Option {
	return func(s *settings) { s.sized, s.rows, s.columns = true, rows, columns }
}

// Directions sets the ways that words may run in [Make], in place of all eight.
func Directions(allowed ...Direction) Option { return func(s *settings) { s.directions = allowed } }

// Seed picks another of the puzzles that [Make] can build from the same words.
func Seed(seed int) Option { return func(s *settings) { s.seed = seed } }

// Title names the puzzle of [Make].
func Title(title string) Option { return func(s *settings) { s.title = title } }
