package player

// Frames are packed by dictionary coding, and then by zlib. A frame differs little from the one before,
// but may be longer than the 32 KB that zlib looks back. So each is cut before every table row and block,
// each distinct piece is stored once, and a frame is the list of its pieces' numbers:
//
//	<tr>a<tr>b and <tr>a<tr>c  become  pieces [<tr>a, <tr>b, <tr>c], frames [0 1] and [0 2]

import (
	"bytes"
	"compress/zlib"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"iter"
	"strconv"
	"strings"

	"puzzlebook/internal/inline"
)

// packed is what player.js reads. A film carries the script that reads it, so the form needs no version.
type packed struct {
	Pieces []string      `json:"pieces"`
	Frames []packedFrame `json:"frames"`
}

type packedFrame struct {
	Pieces  []int  `json:"pieces"`
	Caption string `json:"caption,omitempty"`
	Depth   int    `json:"depth,omitempty"`
	Place   string `json:"place,omitempty"`
}

func pack(frames []Frame) string {
	var film packed
	numbers := map[string]int{}
	for _, frame := range frames {
		next := packedFrame{Caption: frame.Caption, Depth: frame.Depth, Place: frame.Place}
		for piece := range pieces(frame.picture()) {
			number, seen := numbers[piece]
			if !seen {
				number = len(film.Pieces)
				numbers[piece] = number
				film.Pieces = append(film.Pieces, piece)
			}
			next.Pieces = append(next.Pieces, number)
		}
		film.Frames = append(film.Frames, next)
	}
	var compressed bytes.Buffer
	compressor := zlib.NewWriter(&compressed)
	encoder := json.NewEncoder(compressor)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(film) // strings and numbers, into memory: neither this nor Close can fail
	_ = compressor.Close()
	return base64.StdEncoding.EncodeToString(compressed.Bytes())
}

func pieces(html string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := 1; i < len(html); i++ {
			if html[i] != '<' || !strings.HasPrefix(html[i:], "<tr") && !strings.HasPrefix(html[i:], "<div") {
				continue
			}
			if !yield(html[start:i]) {
				return
			}
			start = i
		}
		yield(html[start:])
	}
}

var (
	//go:embed player.js
	playerScript string
	//go:embed player.css
	playerStyles string
)

func script() string {
	return inline.Script("const styles = " + strconv.Quote(inline.Bare(playerStyles)) + ";\n" + playerScript)
}
