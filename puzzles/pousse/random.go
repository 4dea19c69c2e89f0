package pousse

import (
	"math/bits"

	"puzzlebook/internal/splitmix"
)

// An Outcome is how a random game went.
type Outcome struct {
	First   Move
	Moves   int
	Winner  Token
	Reason  Reason
	Rows    uint32 // the winner's straights, if they ended the game: bit 0 is row 1
	Columns uint32 // likewise
	Tied    bool   // at some point both players had straights, equally many, and play went on
}

// OwnGoal reports whether the last mover lost on straights.
func (o Outcome) OwnGoal() bool {
	return o.Reason == ByStraights && (o.Winner == O) == (o.Moves%2 == 1)
}

// RandomGames is an endless, numbered series of games in which both players
// pick evenly among all 4N moves. A size, a seed and a number give the same game
// everywhere. It holds scratch space, so each goroutine needs its own.
type RandomGames struct {
	size  int
	seed  splitmix.Source
	moves []Move
	steps []step

	lanes    []lane
	offBoard uint64
	boards   []uint64 // after each move: the mover's markers, or on a large board its hash
	// When a board with each hash was last made, by a clock that runs on from game
	// to game, so that nothing needs clearing.
	lastMade [1 << stampBits]uint32
	clock    uint32
}

const (
	stampBits = 11
	eachRow   = 0x0101010101010101
)

// NewRandomGames returns the series for a board size and a seed.
func NewRandomGames(size, seed int) (*RandomGames, error) {
	if err := CheckSize(size); err != nil {
		return nil, err
	}
	r := &RandomGames{size: size, seed: newSource(uint64(size), uint64(seed)), moves: allMoves(size)}
	if size <= maxBitboardSize {
		r.lanes, r.offBoard = newLanes(size, maxBitboardSize), ^uint64(0)
		for _, l := range r.lanes {
			r.offBoard &^= l.line
		}
	}
	return r, nil
}

func (r *RandomGames) source(number int) splitmix.Source {
	return newSource(uint64(r.seed) ^ uint64(number))
}

// Game plays one game of the series, and returns it with all its moves.
func (r *RandomGames) Game(number int) *Game {
	if r == nil || r.size == 0 {
		return nil
	}
	g := NewGame(r.size)
	for random := r.source(number); !g.Over(); {
		g.push(r.moves[random.Below(len(r.moves))])
	}
	return g
}

// Outcome plays the same game as [RandomGames.Game], but faster, and many times so on boards up to 8×8.
func (r *RandomGames) Outcome(number int) Outcome {
	switch {
	case r == nil || r.size == 0:
		return Outcome{}
	case r.lanes != nil:
		return r.playOnBitboards(number)
	}
	return r.playOnLines(number)
}

// playOnLines uses a Game's board and steps, but in place of its map only the keys since the last new marker.
func (r *RandomGames) playOnLines(number int) (outcome Outcome) {
	g, random, keys := Game{board: board{size: r.size}, steps: r.steps[:0]}, r.source(number), r.boards[:0]
	for outcome.Winner == Empty {
		move, mover := r.moves[random.Below(len(r.moves))], g.mover()
		before := g.board.push(move, mover)
		if g.steps = append(g.steps, step{move, before}); before[0]|before[1] != g.board.full() {
			keys = keys[:0]
		}
		keys = append(keys, g.board.hash)
		straights := g.board.straights()
		if lead := bits.OnesCount64(straights[0]) - bits.OnesCount64(straights[1]); lead != 0 {
			winner := 0
			if lead < 0 {
				winner = 1
			}
			outcome.Winner, outcome.Reason = X+Token(winner), ByStraights
			outcome.Rows, outcome.Columns = uint32(straights[winner])&g.board.full(), uint32(straights[winner]>>r.size)
		} else if repeatsLast(keys) && g.repeats() {
			outcome.Winner, outcome.Reason = g.Turn(), ByRepetition
		} else if straights[0] != 0 {
			outcome.Tied = true
		}
	}
	r.steps, r.boards = g.steps, keys
	outcome.First, outcome.Moves = g.steps[0].move, len(g.steps)
	return outcome
}

func (r *RandomGames) playOnBitboards(number int) Outcome {
	random := r.source(number)
	first := random
	outcome := Outcome{First: r.moves[first.Below(len(r.moves))]}
	lanes, offBoard, boards := r.lanes, r.offBoard, r.boards[:0]
	var mine, theirs uint64
	// The count of markers never falls, so only boards since the last new marker can recur.
	clock, grown := r.clock, r.clock
	for {
		l := &lanes[random.Below(len(lanes))]
		gaps := l.line &^ (mine | theirs)
		shifted := l.shifted(gaps)
		mine, theirs = l.slide(theirs, shifted)|l.entry, l.slide(mine, shifted)
		if clock++; gaps != 0 {
			grown = clock
		}
		boards = append(boards, mine)
		stamp := &r.lastMade[mine*splitmix.Step>>(64-stampBits)]
		if *stamp-grown < clock-grown && repeatsLast(boards[len(boards)-1-int(clock-grown):]) {
			outcome.Reason, outcome.Winner = ByRepetition, X+Token(len(boards)%2)
			break
		}
		*stamp = clock
		if (fullLines(mine|offBoard)|fullLines(theirs|offBoard))&^offBoard != 0 && r.settle(&outcome, mine, theirs, len(boards)) {
			break
		}
	}
	r.clock, r.boards = clock, boards
	outcome.Moves = len(boards)
	return outcome
}

// fullLines is not zero in row 0 or column 0 if and only if some row or column is all ones.
func fullLines(b uint64) uint64 { return fullRows(b) | fullColumns(b) }

// fullRows marks the first square of each row that is all ones.
func fullRows(b uint64) uint64 {
	b &= b >> 4
	b &= b >> 2
	return b & (b >> 1) & eachRow
}

// fullColumns marks the first square of each column that is all ones.
func fullColumns(b uint64) uint64 {
	b &= b >> 32
	b &= b >> 16
	return b & (b >> 8)
}

// repeatsLast reports whether the last board's maker made it before. The boards all have the same gaps.
func repeatsLast(boards []uint64) bool {
	last := len(boards) - 1
	for i := last - 2; i >= 0; i -= 2 {
		if boards[i] == boards[last] {
			return true
		}
	}
	return false
}

// settle counts the straights on a board that has some, and reports whether they end the game.
func (r *RandomGames) settle(outcome *Outcome, mine, theirs uint64, moves int) bool {
	var rows, columns [2]uint32
	for i, markers := range [...]uint64{mine | r.offBoard, theirs | r.offBoard} {
		const gather = 0x0102040810204080 // brings the rows' first bits together in the top byte
		rows[i] = uint32(fullRows(markers) &^ r.offBoard * gather >> 56)
		columns[i] = uint32(fullColumns(markers) &^ r.offBoard)
	}
	lead := bits.OnesCount32(rows[0]<<8|columns[0]) - bits.OnesCount32(rows[1]<<8|columns[1])
	if lead == 0 {
		outcome.Tied = true
		return false
	}
	winner := 0
	if lead < 0 {
		winner = 1
	}
	outcome.Reason, outcome.Winner = ByStraights, X+Token((moves+1+winner)%2)
	outcome.Rows, outcome.Columns = rows[winner], columns[winner]
	return true
}
