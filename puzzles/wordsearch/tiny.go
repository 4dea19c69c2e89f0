package wordsearch

// A tinyIndex finds words of one or two letters, which [MinLength] can allow and quads do not cover.
// It holds a word's key plus one at the word's codes, with 0 for a missing second letter.
type tinyIndex [1 << codeBits][1 << codeBits]int32

func newTinyIndex(d *Dictionary) (x *tinyIndex) {
	for i, key := range d.keys {
		if len(key) >= openingLength || len(key) < d.shortest() || !isLatin(key) {
			continue
		}
		if x == nil {
			x = new(tinyIndex)
		}
		key += "\x00"
		x[key[0]&31][key[1]&31] = int32(i + 1)
	}
	return x
}

// each visits the words along an axis, both ways. A word of one letter runs E only.
func (x *tinyIndex) each(codes []byte, first, end int, axis Direction, stride int, visit func(r ray, key, length int)) {
	if x == nil {
		return
	}
	for at := first; at < end; at++ {
		a, b := codes[at], codes[at+stride]
		if axis == E && x[a][0] > 0 {
			visit(ray{int32(at), int32(stride)}, int(x[a][0]-1), 1)
		}
		if b != 0 && x[a][b] > 0 {
			visit(ray{int32(at), int32(stride)}, int(x[a][b]-1), 2)
		}
		if a != 0 && x[b][a] > 0 {
			visit(ray{int32(at + stride), int32(-stride)}, int(x[b][a]-1), 2)
		}
	}
}
