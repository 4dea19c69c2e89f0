// Package clip shortens text that is too long to show.
package clip

// Text returns text in at most limit characters, of which the last is "…" if any were cut.
func Text(text string, limit int) string {
	count, cut := 0, 0
	for at := range text {
		count++
		if count > limit {
			return text[:cut] + "…"
		}
		cut = at
	}
	return text
}
