package wordlist

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestEnglishIsWhatSelectWrites(t *testing.T) {
	if Select(english) != english {
		t.Error("english.txt is unsorted or holds an unsuitable word: run go generate")
	}
	if got := Select("zoo\nParis\ncat's\nété\ncat\n" + Unsuitable()[0]); got != "cat\nzoo\nété\n" {
		t.Errorf("Select gave %q", got)
	}
}

// Every published count depends on the list, so it changes only on purpose.
func TestEnglishIsPinned(t *testing.T) {
	const want = "2bda914f206b01297afee9d3e3a3a442cb8c00e355d14c7adeb4b9cb61d883a2"
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(english))); got != want {
		t.Errorf("the SHA-256 of english.txt is %s, want %s", got, want)
	}
}

func TestNoInflectionOfAnUnsuitableWordRemains(t *testing.T) {
	harmless := strings.Fields(`assess assessed assesses assessing cocked cockier cockiest cocking crapes dicker dickers dickies
		hoed hoes hosed hoses hosing japed japes japing pricked pricking raps shatter shatters spiced spices
		spicier spiciest spicing titter titters`)
	words := English()
	for _, word := range Unsuitable() {
		last := word[len(word)-1:]
		for _, stem := range []string{word, word + last, strings.TrimSuffix(word, "e"), strings.TrimSuffix(word, "y") + "i"} {
			for _, ending := range []string{"", "s", "es", "ed", "ing", "er", "ers", "est"} {
				_, found := slices.BinarySearch(words, stem+ending)
				if found && (ending != "" || stem == word) && !slices.Contains(harmless, stem+ending) {
					t.Errorf("%q remains", stem+ending)
				}
			}
		}
	}
}
