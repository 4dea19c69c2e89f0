package catalog

import "context"

// search has no modules to look through in a browser.
func search(context.Context, string, []string) string { return "" }
