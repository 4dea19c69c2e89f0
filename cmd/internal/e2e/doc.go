// Package e2e tests the built command as people use it: through real Jupyter and a real browser.
//
// The tests install a Jupyter of their own in the user's cache folder on the
// first run, and never touch the user's kernels or settings. -short skips them.
//
// To refresh the outputs saved in the shipped notebooks:
//
//	go test ./cmd/internal/e2e -run TestShippedNotebooks -update
//
// A saved output that differs from a fresh one fails the test, unless its cell is tagged output-varies.
package e2e
