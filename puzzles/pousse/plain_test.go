package pousse

import "slices"

// plainGame is the rules written the obvious way, on an array with a scanned
// history: the oracle for the fast boards, and the baseline for their speed.
type plainGame struct {
	size    int
	squares []Token
	history []Token // every board so far, end to end
	outcome Outcome
}

func newPlainGame(size int) *plainGame {
	return &plainGame{size: size, squares: make([]Token, size*size)}
}

func (p *plainGame) reset() {
	clear(p.squares)
	p.history, p.outcome = p.history[:0], Outcome{}
}

func (p *plainGame) push(m Move) {
	n, i := p.size, m.Index-1
	var at, step int
	switch m.Side {
	case Left:
		at, step = i*n, 1
	case Right:
		at, step = i*n+n-1, -1
	case Top:
		at, step = i, n
	case Bottom:
		at, step = (n-1)*n+i, -n
	}
	mover := X + Token(p.outcome.Moves%2)
	for carried, left := mover, n; carried != Empty && left > 0; at, left = at+step, left-1 {
		p.squares[at], carried = carried, p.squares[at]
	}
	if p.outcome.Moves++; p.outcome.Moves == 1 {
		p.outcome.First = m
	}
	p.judge(mover)
	p.history = append(p.history, p.squares...)
}

func (p *plainGame) judge(mover Token) {
	var count [3]int
	var rows, columns [3]uint32
	for i := range p.size {
		row, column := p.owner(i*p.size, 1), p.owner(i, p.size)
		count[row]++
		count[column]++
		rows[row] |= 1 << i
		columns[column] |= 1 << i
	}
	o := &p.outcome
	if count[X] != count[O] {
		if o.Winner = X; count[O] > count[X] {
			o.Winner = O
		}
		o.Reason, o.Rows, o.Columns = ByStraights, rows[o.Winner], columns[o.Winner]
		return
	}
	area := len(p.squares)
	for start := len(p.history) - 2*area; start >= 0; start -= 2 * area {
		if slices.Equal(p.history[start:start+area], p.squares) {
			o.Winner, o.Reason = mover.Opponent(), ByRepetition
			return
		}
	}
	o.Tied = o.Tied || count[X] > 0
}

// owner returns who fills a line, or Empty.
func (p *plainGame) owner(start, step int) Token {
	for i := 1; i < p.size; i++ {
		if p.squares[start+i*step] != p.squares[start] {
			return Empty
		}
	}
	return p.squares[start]
}

// random plays a game of a series.
func (p *plainGame) random(series *RandomGames, number int) Outcome {
	p.reset()
	for random := series.source(number); p.outcome.Winner == Empty; {
		p.push(series.moves[random.Below(len(series.moves))])
	}
	return p.outcome
}
