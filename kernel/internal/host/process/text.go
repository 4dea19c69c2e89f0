package process

import (
	"strings"
	"unicode/utf8"

	"puzzlebook/kernel/internal/host/run"
)

// A text turns the bytes of standard output or standard error into whole characters.
type text struct {
	name    string
	partial string // the first bytes of a character
}

// add returns all that has come, but for a last character that is still incomplete.
func (t *text) add(bytes []byte) string {
	all := t.partial + string(bytes)
	whole := len(all)
	for i := len(all) - 1; i >= 0 && i > len(all)-utf8.UTFMax; i-- {
		if utf8.RuneStart(all[i]) {
			if !utf8.FullRuneInString(all[i:]) {
				whole = i
			}
			break
		}
	}
	t.partial = all[whole:]
	return all[:whole]
}

func (t *text) deliver(out run.Output, characters string) {
	if characters != "" {
		out.Stream(t.name, strings.ToValidUTF8(characters, "\uFFFD"))
	}
}

// note tells the user something in the kernel's own voice.
func (s *streams) note(text string) {
	s.afterPrints(func() { s.out.Stream("stderr", text+"\n") })
}
