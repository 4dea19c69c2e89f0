// Package testenv holds what tests share: which of them run on this machine, and the release to compare with.
package testenv

import (
	"os"
	"testing"
)

// Missing ends a test that lacks something it needs. The test is skipped on a
// user's machine, and fails when CI=true, where nothing may be missing.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("missing in CI: %s", what)
	}
	t.Skipf("missing: %s", what)
}

// Long skips a slow test unless PUZZLEBOOK_LONG=1.
func Long(t testing.TB) {
	t.Helper()
	if os.Getenv("PUZZLEBOOK_LONG") != "1" {
		t.Skip("slow: set PUZZLEBOOK_LONG=1 to run it")
	}
}
