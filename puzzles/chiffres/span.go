package chiffres

// A span is the numbers from low to high, both included.
type span struct{ low, high int }

func (s span) isEmpty() bool { return s.low > s.high }

// of returns the ascending values that lie in the span.
func (s span) of(values []int) []int {
	if s.isEmpty() || len(values) == 0 || s.low > values[len(values)-1] {
		return nil
	}
	start := countBelow(values, s.low)
	end := start
	for end < len(values) && values[end] <= s.high {
		end++
	}
	return values[start:end]
}

// countBelow is a binary search among positive values. It has no branch to
// mispredict, which makes it several times as fast as slices.BinarySearch.
func countBelow(values []int, limit int) int {
	start := 0
	for n := len(values); n > 0; n /= 2 {
		isBelow := (values[start+n/2] - limit) >> 63 // all ones, or none
		start += (n + 1) / 2 & isBelow
	}
	return start
}

// A role is how a known number takes part in a step with an unknown partner.
type role struct {
	op    Op
	first bool // the known number comes first
}

var roles = [...]role{{op: Add}, {op: Subtract}, {Subtract, true}, {op: Multiply}, {op: Divide}, {Divide, true}}

func (r role) apply(m arithmetic, known, partner int) int {
	if r.first {
		return m.apply(known, r.op, partner)
	}
	return m.apply(partner, r.op, known)
}

// partners runs the step backwards: any partner that gives a result in want lies in the span returned.
func (r role) partners(known int, want span) span {
	switch r {
	case role{op: Add}:
		return span{max(want.low-known, 1), want.high - known}
	case role{op: Subtract}:
		return span{plus(want.low, known), plus(want.high, known)}
	case role{Subtract, true}:
		return span{max(known-want.high, 1), known - want.low}
	case role{op: Multiply}:
		return span{(want.low-1)/known + 1, want.high / known}
	case role{op: Divide}:
		return span{times(want.low, known), times(want.high, known)}
	}
	return span{(known-1)/want.high + 1, known / want.low}
}
