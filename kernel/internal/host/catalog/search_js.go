package catalog

import "context"

// search has no modules to look through in a browser.
func search(_ context.Context, name string, _ []string) string {
	if paths := Lookup(name); paths != nil {
		return Usual(paths)
	}
	return ""
}
