package trace

// Objects are laid out one connected group at a time, in units of a box.
//
// If each link of a group names a direction, such as 'E' or next, its boxes go where the links say,
// so that a grid of cells looks like its board. Any other group is drawn as a tree, downwards, with a
// column for each leaf and each parent over the middle of its children. A link to a box that has its
// place already moves nothing, which is why cycles and shared objects are no trouble.
//
// Everything is done in the order of the objects' numbers. So a group looks the same at
// each step, whichever of its objects the variables point to.

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// groupsAcross is how many boxes wide the groups may stand side by side.
const groupsAcross = 4

type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) left() point           { return point{p.y, -p.x} }
func (p point) unit() point           { return p.times(1 / max(math.Hypot(p.x, p.y), 1e-9)) }
func (p point) String() string        { return fmt.Sprintf("%.1f %.1f", p.x, p.y) }

var directions = map[string]point{
	"n": {0, -1}, "north": {0, -1}, "up": {0, -1},
	"s": {0, 1}, "south": {0, 1}, "down": {0, 1},
	"e": {1, 0}, "east": {1, 0}, "next": {1, 0},
	"w": {-1, 0}, "west": {-1, 0}, "prev": {-1, 0}, "previous": {-1, 0},
}

func (l link) direction() (point, bool) {
	step, ok := directions[strings.ToLower(l.label)]
	return step, ok
}

// byNumber puts "Cell 2" before "Cell 10".
func byNumber(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

func arrange(names []string, links []link) map[string]point {
	names = slices.SortedFunc(slices.Values(names), byNumber)
	placed := map[string]point{}
	var corner point
	var bottom float64
	for _, name := range names {
		if _, done := placed[name]; done {
			continue
		}
		members, own := groupOf(name, links)
		group := asTree(members, own)
		if !slices.ContainsFunc(own, func(l link) bool { _, ok := l.direction(); return !ok }) {
			group = byDirections(name, own)
		}
		least, most := group[name], group[name]
		for _, at := range group {
			least, most = point{min(least.x, at.x), min(least.y, at.y)}, point{max(most.x, at.x), max(most.y, at.y)}
		}
		size := most.minus(least).plus(point{1, 1})
		if corner.x > 0 && corner.x+size.x > groupsAcross {
			corner = point{0, bottom}
		}
		for member, at := range group {
			placed[member] = corner.plus(at.minus(least))
		}
		corner.x, bottom = corner.x+size.x, max(bottom, corner.y+size.y)
	}
	return placed
}

// groupOf returns the objects that links join to one, either way, and those links.
func groupOf(name string, links []link) (members []string, own []link) {
	members = []string{name}
	for i := 0; i < len(members); i++ {
		for _, l := range links {
			if l.from == members[i] && !slices.Contains(members, l.to) {
				members = append(members, l.to)
			} else if l.to == members[i] && !slices.Contains(members, l.from) {
				members = append(members, l.from)
			}
		}
	}
	slices.SortFunc(members, byNumber)
	own = slices.DeleteFunc(slices.Clone(links), func(l link) bool { return !slices.Contains(members, l.from) })
	slices.SortStableFunc(own, func(a, b link) int { return byNumber(a.from, b.from) })
	return members, own
}

func byDirections(first string, links []link) map[string]point {
	placed := map[string]point{first: {}}
	// extend places one more box, at the head of a link or else at its tail.
	extend := func(backwards bool) bool {
		for _, l := range links {
			step, _ := l.direction()
			if backwards {
				l.from, l.to, step = l.to, l.from, step.times(-1)
			}
			from, known := placed[l.from]
			if _, done := placed[l.to]; known && !done {
				at := from.plus(step)
				for slices.Contains(slices.Collect(maps.Values(placed)), at) {
					at.y++
				}
				placed[l.to] = at
				return true
			}
		}
		return false
	}
	for extend(false) || extend(true) {
		continue
	}
	return placed
}

func asTree(members []string, links []link) map[string]point {
	placed := map[string]point{}
	var leaves float64
	var place func(name string, depth float64)
	place = func(name string, depth float64) {
		placed[name] = point{}
		var children []string
		for _, l := range links {
			if _, done := placed[l.to]; l.from == name && !done {
				children, placed[l.to] = append(children, l.to), point{}
			}
		}
		for _, child := range children {
			place(child, depth+1)
		}
		if children == nil {
			placed[name] = point{leaves, depth}
			leaves++
		} else {
			placed[name] = point{(placed[children[0]].x + placed[children[len(children)-1]].x) / 2, depth}
		}
	}
	roots := slices.DeleteFunc(slices.Clone(members), func(name string) bool {
		return slices.ContainsFunc(links, func(l link) bool { return l.to == name })
	})
	for _, name := range append(roots, members...) { // a cycle has no root
		if _, done := placed[name]; !done {
			place(name, 0)
		}
	}
	return placed
}
