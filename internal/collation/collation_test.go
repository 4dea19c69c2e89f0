package collation

import (
	"cmp"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

func TestCompareAgreesWithTheCollator(t *testing.T) {
	pieces := strings.Split("a|A|l|L|z|Z|0|9| |-|_|@|[|\x10|é|\u0301|·|ß|й|\u0306|日|\xff", "|")
	random, collator := rand.New(rand.NewPCG(1, 2)), collate.New(language.Und)
	text := func() (text string) {
		for range random.IntN(4) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for range 50_000 {
		start := text()
		a, b := start+text(), start+text()
		if got, want := Compare(a, b), cmp.Or(collator.CompareString(a, b), strings.Compare(a, b)); got != want {
			t.Fatalf("%q against %q: got %d, want %d", a, b, got, want)
		}
	}
}
