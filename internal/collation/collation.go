// Package collation orders text as a dictionary does: by its letters, then by accents, then by case.
package collation

import (
	"cmp"
	"strings"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// pools holds a *sync.Pool for each language: a collator is slow to make, and serves one goroutine at a time.
var pools sync.Map

// Compare orders two texts in the way that suits most languages. Only equal texts tie.
func Compare(a, b string) int { return CompareIn("", a, b) }

// CompareIn is Compare in the language of a BCP 47 tag: in Swedish, å follows z.
func CompareIn(tag, a, b string) int {
	if a == b {
		return 0
	}
	if tag == "" {
		if order := comparePlain(a, b); order != 0 {
			return order
		}
	}
	found, ok := pools.Load(tag)
	if !ok {
		found, _ = pools.LoadOrStore(tag, newPool(tag))
	}
	pool := found.(*sync.Pool)
	collator := pool.Get().(*collate.Collator)
	defer pool.Put(collator)
	return cmp.Or(collator.CompareString(a, b), strings.Compare(a, b))
}

func newPool(tag string) *sync.Pool {
	return &sync.Pool{New: func() any { return collate.New(language.Make(tag)) }}
}

// comparePlain orders texts that first differ in an ASCII letter or digit, as most do. For others it returns 0.
func comparePlain(a, b string) int {
	for i := 0; i < min(len(a), len(b)) && a[i] < 0x80; i++ {
		switch {
		case a[i] == b[i]:
		case isAlphanumeric(a[i]) && isAlphanumeric(b[i]):
			return cmp.Compare(a[i]|0x20, b[i]|0x20)
		default:
			return 0
		}
	}
	return 0
}

func isAlphanumeric(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' }
