package table

import (
	"cmp"
	"strings"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// A collator serves one goroutine at a time.
var collators = sync.Pool{New: func() any { return collate.New(language.Und) }}

// compareText orders text as a dictionary does: by its letters, then by accents, then by case.
// Only equal texts tie.
func compareText(a, b string) int {
	if a == b {
		return 0
	}
	// Most texts first differ in a plain letter or digit, which settles it without the collator.
	for i := 0; i < min(len(a), len(b)) && a[i] < 0x80; i++ {
		if a[i] == b[i] {
			continue
		}
		if x, y := a[i]|0x20, b[i]|0x20; x != y && isAlphanumeric(a[i]) && isAlphanumeric(b[i]) {
			return cmp.Compare(x, y)
		}
		break
	}
	collator := collators.Get().(*collate.Collator)
	defer collators.Put(collator)
	return cmp.Or(collator.CompareString(a, b), strings.Compare(a, b))
}

func isAlphanumeric(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' }
