package chiffres

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// An Op is one of the four operators.
type Op byte

// The operators.
const (
	Add      Op = '+'
	Subtract Op = '-'
	Multiply Op = '*'
	Divide   Op = '/'
)

var operators = [...]Op{Add, Subtract, Multiply, Divide}

// ParseOp reads an operator as people type or print it, such as *, x or ×.
func ParseOp(text string) (Op, error) {
	switch text {
	case "+":
		return Add, nil
	case "-", "−", "–":
		return Subtract, nil
	case "*", "x", "X", "×", "·", "⋅", "∗":
		return Multiply, nil
	case "/", "÷", ":", "∕":
		return Divide, nil
	}
	return 0, malformed("%.20q is not an operator: use + - * or /", text)
}

// String returns one of + - * /.
func (op Op) String() string { return string(rune(op)) }

// Symbol returns one of + − × ÷.
func (op Op) Symbol() string {
	switch op {
	case Subtract:
		return "−"
	case Multiply:
		return "×"
	case Divide:
		return "÷"
	}
	return op.String()
}

// MarshalText writes the operator as String does.
func (op Op) MarshalText() ([]byte, error) { return []byte(op.String()), nil }

// UnmarshalText reads the operator as [ParseOp] does.
func (op *Op) UnmarshalText(text []byte) (err error) {
	*op, err = ParseOp(string(text))
	return err
}

func (op Op) isSum() bool    { return op == Add || op == Subtract }
func (op Op) commutes() bool { return op == Add || op == Multiply }

func (op Op) inverse() Op { return operators[slices.Index(operators[:], op)^1] }

// A Step is one worked line. A is never less than B.
type Step struct {
	A      int `json:"a"`
	Op     Op  `json:"op"`
	B      int `json:"b"`
	Result int `json:"result"`
}

// String returns the line as in "25 × 4 = 100".
func (s Step) String() string {
	return fmt.Sprintf("%d %s %d = %d", s.A, s.Op.Symbol(), s.B, s.Result)
}

// Step works out a op b, or says why the rules refuse it. A sum or a product
// is turned round to put the larger number first.
func (r Rules) Step(a int, op Op, b int) (Step, error) {
	if !slices.Contains(operators[:], op) {
		return Step{}, malformed("%q is not an operator: use Add, Subtract, Multiply or Divide", op.String())
	}
	if a < 1 || b < 1 {
		return Step{}, illegal("%d is not a positive number", min(a, b))
	}
	if result := r.arithmetic().apply(a, op, b); result != 0 {
		return Step{max(a, b), op, min(a, b), result}, nil
	}
	why := fmt.Sprintf("overflows: no number may pass %d", math.MaxInt)
	switch {
	case op == Subtract && a == b:
		why = "is zero: each step must give a positive number"
	case op == Subtract:
		why = "is negative: each step must give a positive number"
	case op == Divide:
		why = "is a fraction: each step must give a whole number"
	case op == Multiply && r.MaxProduct > 0:
		why = fmt.Sprintf("is over the cap of %d on products", r.MaxProduct)
	}
	return Step{}, illegal("%d %s %d %s", a, op.Symbol(), b, why)
}

// arithmetic is the part of the rules that a step needs.
type arithmetic struct{ maxProduct int }

func (r Rules) arithmetic() arithmetic {
	if r.MaxProduct > 0 {
		return arithmetic{r.MaxProduct}
	}
	return arithmetic{math.MaxInt}
}

// apply returns a op b for positive a and b, or 0 if the step is illegal.
//
// Refusing what overflows loses no solution within the limits. Such a number
// takes five tiles, and the other three cannot bring it below nine million.
func (m arithmetic) apply(a int, op Op, b int) int {
	switch op {
	case Add:
		return max(a+b, 0) // a sum that overflows is negative
	case Subtract:
		return max(a-b, 0)
	case Multiply:
		if high, low := bits.Mul64(uint64(a), uint64(b)); high == 0 && low <= uint64(m.maxProduct) {
			return int(low)
		}
	case Divide:
		if a%b == 0 {
			return a / b
		}
	}
	return 0
}

// plus and times saturate, for use in bounds.
func plus(a, b int) int { return min(a, math.MaxInt-b) + b }

func times(a, b int) int {
	if high, low := bits.Mul64(uint64(a), uint64(b)); high == 0 && low <= math.MaxInt {
		return int(low)
	}
	return math.MaxInt
}
