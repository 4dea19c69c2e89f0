package trace

import (
	"slices"

	"puzzlebook/internal/protocol/steps"
)

// same reports whether two values look alike, whatever their names.
func same(a, b steps.Value) bool {
	return a.Kind == b.Kind && a.Text == b.Text && a.HTML == b.HTML && a.Len == b.Len && sameItems(a.Items, b.Items)
}

// sameItems passes over the items of a long list that only one of the two copies has.
func sameItems(a, b []steps.Value) bool {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].At < b[0].At:
			a = a[1:]
		case a[0].At > b[0].At:
			b = b[1:]
		case !same(a[0], b[0]):
			return false
		default:
			a, b = a[1:], b[1:]
		}
	}
	return true
}

// isCut reports whether a value has parts that were not recorded.
func isCut(v steps.Value) bool {
	switch v.Kind {
	case steps.List:
		return len(v.Items) < v.Len || slices.ContainsFunc(v.Items, isCut)
	case steps.Map:
		return len(v.Items) < 2*v.Len || slices.ContainsFunc(v.Items, isCut)
	case steps.String:
		return len(content(v)) < v.Len
	}
	return v.Kind == steps.Picture || v.Text == "…" || slices.ContainsFunc(v.Items, isCut)
}
