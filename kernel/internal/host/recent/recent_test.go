package recent

import (
	"strconv"
	"testing"
)

func TestHoldsTheLastKeysAndForgetsOldOnes(t *testing.T) {
	const n = 10
	set := NewSet(n)
	for newest := range 5 * n {
		set.Add(strconv.Itoa(newest))
		for key := range newest + 2 {
			age, has := newest-key, set.Has(strconv.Itoa(key))
			if 0 <= age && age < n && !has || (age < 0 || age >= 2*n) && has {
				t.Fatalf("after adding 0..%d, Has(%d) is %v", newest, key, has)
			}
		}
	}
}
