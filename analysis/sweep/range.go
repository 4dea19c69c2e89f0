package sweep

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Range is the whole numbers from First to Last, both included.
type Range struct{ First, Last int }

// ParseRange reads "A..B", or a single number.
func ParseRange(text string) (Range, error) {
	from, to, found := strings.Cut(text, "..")
	if !found {
		to = from
	}
	first, errFirst := strconv.Atoi(strings.TrimSpace(from))
	last, errLast := strconv.Atoi(strings.TrimSpace(to))
	switch err := errors.Join(errFirst, errLast); {
	case errors.Is(err, strconv.ErrRange):
		return Range{}, fmt.Errorf("range %q holds a number that is too large", text)
	case err != nil:
		return Range{}, fmt.Errorf("%q is no range: write two whole numbers as A..B", text)
	case last < first:
		return Range{}, fmt.Errorf("range %q runs backwards", text)
	}
	return Range{first, last}, nil
}

// Len returns how many numbers the range holds, or the largest int if that is fewer.
func (r Range) Len() int {
	if r.Last < r.First {
		return 0
	}
	return int(min(uint(r.Last-r.First), math.MaxInt-1)) + 1
}

// Contains reports whether n is in the range.
func (r Range) Contains(n int) bool { return r.First <= n && n <= r.Last }

// String returns "A..B".
func (r Range) String() string { return fmt.Sprintf("%d..%d", r.First, r.Last) }
