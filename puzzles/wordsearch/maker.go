package wordsearch

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// A maker lays words on a board, and starts again until all of them fit.
type maker struct {
	settings
	words    []hiddenWord
	hosts    map[string][]nesting // for a word, its copies inside longer words of the list
	unwanted *Dictionary          // what the board must not spell by chance
	filler   []string
	random   *rand.PCG
	effort   int // squares left to try before settling for the best attempt

	board  *Board // "" on a free square
	placed map[string]Placement
	turn   int // which of the directions to try first
}

// A nesting is a word inside another, as a placement on a board that is only the longer word.
type nesting struct {
	host string
	Placement
}

// within returns where the word lies once its host has a place.
func (n nesting) within(host Placement) Placement {
	p := n.Placement
	p.Row, p.Column = host.Square(n.Column)
	p.Direction = host.Direction
	if n.Direction == W {
		p.Direction = host.Direction.opposite()
	}
	return p
}

const (
	maxAttempts = 300
	maxEffort   = 30_000_000
)

func newMaker(words []hiddenWord, s settings) *maker {
	m := &maker{settings: s, words: words, hosts: map[string][]nesting{}, random: rand.NewPCG(uint64(s.seed), 0), effort: maxEffort}
	names := make([]string, len(words))
	for i, w := range words {
		names[i] = w.word
	}
	listed := m.dictionary(names)
	for _, w := range words {
		for _, p := range searchRow(w.letters, listed) {
			if p.Word != w.word {
				m.hosts[p.Word] = append(m.hosts[p.Word], nesting{w.word, p})
			}
		}
	}
	m.unwanted, m.filler = m.dictionary(append(unsuitableWords(), names...)), fillerLetters(words, s.language)
	return m
}

// dictionary returns one that finds any of the words, however short.
func (m *maker) dictionary(words []string) *Dictionary {
	d := &Dictionary{spelling: spelling{language: m.language}, minLength: 2}
	d.fill(words)
	return d
}

// below returns a number in [0, n). It is spelled out so that a seed's puzzle outlives changes to math/rand.
func (m *maker) below(n int) int { return int(m.random.Uint64() % uint64(n)) }

func (m *maker) make() (*Puzzle, error) {
	tooLong := 0
	for _, w := range m.words {
		if !slices.ContainsFunc(m.directions, func(d Direction) bool { return m.starts(w, d) > 0 }) {
			tooLong++
		}
	}
	var unfit, spoiled []string
	for attempt := 0; attempt < maxAttempts && m.effort > 0; attempt++ {
		left := m.layOut(attempt)
		if len(left) == 0 {
			spoiled = m.fill()
			if len(spoiled) == 0 {
				return m.puzzle(), nil
			}
		} else if unfit == nil || len(left) < len(unfit) {
			unfit = left
		}
		if tooLong > 0 && len(left) == tooLong {
			break
		}
	}
	problem := "there is no room for"
	if spoiled != nil {
		problem, unfit = "every layout tried spells an unwanted word or a second copy, at", spoiled
	}
	slices.Sort(unfit)
	return nil, illegal("on a %d×%d board %s %s: use a larger board, more directions or fewer words",
		m.rows, m.columns, problem, strings.Join(slices.Compact(unfit), ", "))
}

func (m *maker) puzzle() *Puzzle {
	key := slices.SortedFunc(maps.Values(m.placed), comparePlacements)
	return &Puzzle{Title: m.title, Board: m.board, Key: key, Notes: m.notes(key)}
}

// notes tells of the words that their neighbours in the list make readable twice.
func (m *maker) notes(key []Placement) (notes []string) {
	for _, p := range key {
		var hosts []string
		for _, n := range m.hosts[p.Word] {
			if !p.covers(n.within(m.placed[n.host])) {
				hosts = append(hosts, n.host)
			}
		}
		if hosts != nil {
			notes = append(notes, fmt.Sprintf("%s can also be read inside %s; the key gives %s %v",
				p.Word, strings.Join(slices.Compact(hosts), " and "), squareName(p.Row, p.Column), p.Direction))
		}
	}
	return notes
}

// layOut places the words on an empty board, and returns those left over.
// Early attempts look best; later ones pack more tightly.
func (m *maker) layOut(attempt int) (left []string) {
	m.board = &Board{rows: m.rows, columns: m.columns, letters: make([]string, m.rows*m.columns)}
	m.placed = map[string]Placement{}
	m.turn = m.below(len(m.directions))
	for _, w := range m.words {
		copies := m.nestedCopies(w.word)
		if len(copies) == 1 && slices.Contains(m.directions, copies[0].Direction) {
			m.placed[w.word] = copies[0]
			continue
		}
		if !m.place(w, attempt) {
			left = append(left, w.word)
		}
	}
	return left
}

// place writes a word on the board where it spells nothing unwanted with its neighbours.
func (m *maker) place(w hiddenWord, attempt int) bool {
	const maxTries = 8
	for try := range maxTries {
		var p Placement
		var ok bool
		switch {
		case attempt < 5 || try > 0:
			m.turn += 1 + m.below(2)*2 // take the directions roughly in turn, for variety
			p, ok = m.findPlace(w, m.turn, max(40>>try, 1), false)
		case attempt%4 == 1:
			p, ok = m.findPlace(w, m.turn, 1, true)
		default:
			p, ok = m.findPlace(w, m.below(len(m.directions)), 4000, false)
		}
		if !ok {
			break
		}
		if m.write(w, p) {
			m.placed[w.word] = p
			return true
		}
	}
	return false
}

// write puts a word's letters down, and takes them back if they complete a stray word.
func (m *maker) write(w hiddenWord, p Placement) bool {
	var added []int
	for i, letter := range w.letters {
		if at := m.index(p, i); m.board.letters[at] == "" {
			m.board.letters[at], added = letter, append(added, at)
		}
	}
	if !slices.ContainsFunc(added, func(at int) bool { return m.completesStray(p, at/m.columns, at%m.columns) }) {
		return true
	}
	for _, at := range added {
		m.board.letters[at] = ""
	}
	return false
}

func (m *maker) index(p Placement, i int) int {
	row, column := p.Square(i)
	return row*m.columns + column
}

// nestedCopies returns where word already lies inside longer words.
func (m *maker) nestedCopies(word string) (copies []Placement) {
	for _, n := range m.hosts[word] {
		host, ok := m.placed[n.host]
		if !ok {
			continue
		}
		p := n.within(host)
		// One copy can be met twice: as a palindrome, or in a host that is itself nested.
		switch i := slices.IndexFunc(copies, func(q Placement) bool { return q.covers(p) }); {
		case i < 0:
			copies = append(copies, p)
		case slices.Contains(m.directions, p.Direction):
			copies[i] = p
		}
	}
	return copies
}

// covers reports whether every square of q is one of p's.
func (p Placement) covers(q Placement) bool {
	has := func(row, column int) bool {
		i := max(row-p.Row, p.Row-row, column-p.Column, p.Column-column)
		r, c := p.Square(i)
		return i < p.Length && r == row && c == column
	}
	return has(q.Row, q.Column) && has(q.Square(q.Length-1))
}

// starts returns on how many squares the word can start and stay on the board.
func (m *maker) starts(w hiddenWord, d Direction) int {
	return places(m.rows, m.columns, len(w.letters), d)
}

func places(rows, columns, length int, d Direction) int {
	dRow, dColumn := d.Step()
	return max(rows-(length-1)*dRow*dRow, 0) * max(columns-(length-1)*dColumn*dColumn, 0)
}

// findPlace looks at up to want free places, trying the directions from number
// turn on, and returns the one that crosses the most letters. Squares are tried
// in a random order, or else in reading order.
func (m *maker) findPlace(w hiddenWord, turn, want int, inOrder bool) (best Placement, ok bool) {
	const prime = 1_000_003 // above any count of squares, so its multiples visit them all
	squares, mostShared := len(m.board.letters), -1
	mayGoOn := func() bool { return m.effort > 0 || len(m.placed) > 0 }
	for i := 0; i < len(m.directions) && want > 0 && mayGoOn(); i++ {
		direction := m.directions[(turn+i)%len(m.directions)]
		if m.starts(w, direction) == 0 {
			continue
		}
		at, step := m.below(squares), prime%squares
		if inOrder {
			at, step = 0, 1
		}
		tries := squares
		if m.effort <= 0 { // finish the attempt, but glance only
			tries = min(squares, 100)
		}
		for ; tries > 0 && want > 0; tries, at = tries-1, (at+step)%squares {
			m.effort--
			p := Placement{w.word, at / m.columns, at % m.columns, direction, len(w.letters)}
			if shared := m.sharedLetters(w, p); shared >= 0 {
				want--
				if shared > mostShared {
					best, mostShared = p, shared
				}
			}
		}
		if mostShared >= 0 && want < 100 {
			break
		}
	}
	return best, mostShared >= 0
}

// sharedLetters returns how many letters are already in place, or -1 if the word cannot lie there.
func (m *maker) sharedLetters(w hiddenWord, p Placement) int {
	if !m.board.holds(p.Square(p.Length - 1)) {
		return -1
	}
	shared := 0
	for i, letter := range w.letters {
		switch m.board.letters[m.index(p, i)] {
		case letter:
			shared++
		case "":
		default:
			return -1
		}
	}
	if shared == p.Length {
		return -1
	}
	return shared
}
