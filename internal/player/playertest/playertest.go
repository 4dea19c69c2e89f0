// Package playertest reads the frames out of a player's HTML, as its script does.
package playertest

import (
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"html"
	"regexp"
	"strings"
	"testing"

	"puzzlebook/internal/player"
	"puzzlebook/internal/testenv"
)

// Frames returns the frames of the first player on a page. Their Text is what their HTML says.
func Frames(t testing.TB, page string) []player.Frame {
	t.Helper()
	_, rest, found := strings.Cut(page, `data-film="`)
	if !found {
		t.Fatalf("no player in %.500q", page)
	}
	packed, _, _ := strings.Cut(rest, `"`)
	unpacked, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	testenv.OK(t, err)
	var film struct {
		Pieces []string
		Frames []struct {
			player.Frame
			Pieces []int
		}
	}
	testenv.OK(t, json.NewDecoder(unpacked).Decode(&film))
	var frames []player.Frame
	for _, f := range film.Frames {
		var whole strings.Builder
		for _, piece := range f.Pieces {
			whole.WriteString(film.Pieces[piece])
		}
		f.HTML, f.Text = whole.String(), Text(whole.String())
		frames = append(frames, f.Frame)
	}
	return frames
}

var tag = regexp.MustCompile(`<[^>]*>`)

// Text returns what HTML says, with one space wherever it has spaces or tags.
func Text(page string) string {
	return strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(page, " "))), " ")
}
