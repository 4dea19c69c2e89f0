package chiffres

// This file reads an answer into lines, by recursive descent:
//
//	answer  = step, with ; , . ! "then", "and" or a line end between steps, or just a space after a result
//	step    = [operator] sum {"=" sum}
//	sum     = product {("+" | "-") product}
//	product = operand {["*" | "/"] operand}
//	operand = number | "(" sum ")"
//
// The parser only decides what was meant. Whatever it decides, a worksheet then works each line out
// from the tiles and checks each stated result, so a misreading cannot make a wrong answer pass.

import "slices"

// maxNesting is far more than eight tiles need, and keeps the parser's stack small.
const maxNesting = 100

// A line is one expression of an answer, such as "(100 + 6) * 3 = 318".
type line struct {
	postfix []token
	claim   int // the result that the line states, or noClaim
}

const noClaim = -1

// A token is a number, or else an operator.
type token struct {
	number int
	op     Op
}

// valueOf works an expression out with no regard to tiles. It returns 0 if a step is illegal.
func valueOf(postfix []token) int {
	var stack []int
	for _, next := range postfix {
		if next.op == 0 {
			stack = append(stack, next.number)
			continue
		}
		step, err := Rules{}.Step(stack[len(stack)-2], next.op, stack[len(stack)-1])
		if err != nil {
			return 0
		}
		stack = append(stack[:len(stack)-2], step.Result)
	}
	return stack[0]
}

// parseAnswer reads one expression, or several steps.
func parseAnswer(text string) ([]line, error) {
	p := parser{scanner: scanner{text: text}}
	for p.peek() != "" {
		if p.atStepEnd() {
			p.advance()
		} else if err := p.step(); err != nil {
			return nil, err
		}
	}
	if len(p.lines) == 0 {
		return nil, malformed("the answer is empty: write an expression such as (100 + 6) * 3")
	}
	return p.lines, nil
}

type parser struct {
	scanner
	lines   []line
	results []int // of the last few lines

	postfix []token // of the side being read
	nesting int
	equals  int  // the value before the "=" that this side follows, or noClaim
	carries bool // the side starts with an operator, and so with the last result
}

func (p *parser) add(l line) {
	p.lines = append(p.lines, l)
	p.results = append(p.results[max(len(p.results)-MaxTiles, 0):], valueOf(l.postfix))
}

// step reads a chain of sides, which makes several lines if it runs on, as 25 x 4 = 100 + 7 = 107 does.
func (p *parser) step() error {
	_, notOperator := ParseOp(p.peek())
	p.carries = notOperator == nil && len(p.lines) > 0
	first, err := p.side(noClaim)
	current := line{first, noClaim}
	if err == nil && len(first) == 1 && p.accept("=") { // the result comes first
		current.claim = first[0].number
		current.postfix, err = p.side(noClaim)
	}
	endsWithResult := false
	for err == nil && p.accept("=") {
		current, endsWithResult, err = p.nextSide(current)
	}
	if err != nil {
		return err
	}
	p.add(current)
	switch {
	case p.atStepEnd(), endsWithResult && p.atOperand():
	case endsWithResult && p.peek() == ",":
		p.advance()
	default:
		return p.expected("an operator")
	}
	return nil
}

// nextSide reads what follows an "=", and returns the line that is then being worked.
func (p *parser) nextSide(current line) (_ line, isResult bool, err error) {
	value := valueOf(current.postfix)
	next, err := p.side(value)
	if err != nil {
		return line{}, false, err
	}
	// The side states the value by its first number, or else as a whole: (25 x 4) + 7 = 100 + 7.
	claim := next[0].number
	runsOn := claim == value && len(next) > 1
	if whole := valueOf(next); distance(whole, value) < distance(claim, value) {
		claim = whole
	}
	if current.claim == noClaim || current.claim == value { // a false claim stays, to be refused
		current.claim = claim
	}
	if runsOn {
		p.add(current)
		current = line{next, noClaim}
	}
	return current, len(next) == 1, nil
}

func (p *parser) side(equals int) ([]token, error) {
	p.postfix, p.equals = nil, equals
	err := p.sum()
	return p.postfix, err
}

func (p *parser) sum() error {
	err := p.product()
	for err == nil {
		op, _ := ParseOp(p.peek()) // anything else ends the sum
		if op != Add && op != Subtract {
			break
		}
		p.advance()
		err = p.product()
		p.postfix = append(p.postfix, token{op: op})
	}
	return err
}

func (p *parser) product() error {
	err := p.operand()
	for last := Multiply; err == nil; {
		op, _ := ParseOp(p.peek())
		switch {
		case op == Multiply || op == Divide:
			p.advance()
		case !p.impliesProduct():
			return nil
		case last == Divide:
			return malformed("syntax error at character %d: this could multiply the divisor or the quotient: write × or brackets",
				p.place())
		default:
			op = Multiply
		}
		err = p.operand()
		p.postfix, last = append(p.postfix, token{op: op}), op
	}
	return err
}

// impliesProduct reports whether a bracket stands for ×, as in 25(4 + 2). After a result and a space, it starts a step.
func (p *parser) impliesProduct() bool {
	if !p.atOperand() {
		return false
	}
	afterResult := p.equals != noClaim && len(p.postfix) == 1 && p.nesting == 0
	opensBracket, startsStep := closerOf(p.peek()) != "", afterResult && p.afterSpace()
	return p.afterBracket() || opensBracket && !startsStep
}

func (p *parser) operand() error {
	if p.carries {
		p.carries, p.postfix = false, []token{{number: p.results[len(p.results)-1]}}
		return nil
	}
	closer := closerOf(p.peek())
	if closer == "" {
		number, err := p.number(p.isExpected)
		p.postfix = append(p.postfix, token{number: number})
		return err
	}
	p.nesting++
	if p.nesting > maxNesting {
		return malformed("syntax error at character %d: brackets nest deeper than the limit of %d", p.place(), maxNesting)
	}
	p.advance()
	if err := p.sum(); err != nil {
		return err
	}
	if !p.accept(closer) {
		return p.expected(`an operator or "` + closer + `"`)
	}
	p.nesting--
	return nil
}

// isExpected reports whether a number is the likely one here: the result after an "=", or else an earlier result.
func (p *parser) isExpected(number int) bool {
	if p.equals != noClaim && len(p.postfix) == 0 {
		return number == p.equals
	}
	return number >= 1000 && slices.Contains(p.results, number)
}
