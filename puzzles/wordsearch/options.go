package wordsearch

const defaultMinLength = 3

// An Option changes how words are searched for, played or placed.
// Each says which functions heed it; the others ignore it.
type Option func(*settings)

type settings struct {
	spelling
	badLanguage error
	minLength   int
	everyCopy   bool

	sized         bool
	rows, columns int
	directions    []Direction
	seed          int
	title         string
	capitals      bool
}

func (s settings) with(options []Option) settings {
	for _, option := range options {
		if option != nil {
			option(&s)
		}
	}
	return s
}

// MinLength counts only words that cover at least n squares, in place of 3, or of 2 for a
// list in a script of syllables, such as Korean. It is for [Board.Solve], [NewGame] and [Dictionary.With].
func MinLength(n int) Option { return func(s *settings) { s.minLength = max(n, 1) } }

// FoldAccents reads été as ete and cœur as coeur, and drops Hebrew and Arabic vowel points, in words,
// boards and guesses. It is for [Board.Solve], [NewGame], [Dictionary.With] and [Make].
func FoldAccents() Option { return func(s *settings) { s.foldAccents = true } }

// Language lets a language, named by a BCP 47 tag such as "tr" or "es-MX", decide case and what counts
// as a letter: Turkish I is ı, Dutch ij takes one square, Hebrew ם is מ, and [FoldAccents] leaves Spanish ñ.
// It is for [Board.Solve], [NewGame], [Dictionary.With] and [Make].
//
// Make refuses a tag that is not one. The others say so in the dictionary's name; [CheckLanguage] tells sooner.
func Language(tag string) Option {
	name, err := parseLanguage(tag)
	return func(s *settings) { s.language, s.badLanguage = name, err }
}

// CheckLanguage returns an error unless [Language] can read the tag.
func CheckLanguage(tag string) error {
	_, err := parseLanguage(tag)
	return err
}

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

// Capitals writes the board of [Make] in capitals. The words lie where they would without it.
// Greek capitals have no accents: if a word could then be read twice, the board is that of [FoldAccents].
func Capitals() Option { return func(s *settings) { s.capitals = true } }
