// Package testenv holds what tests share: which of them run on this machine, and the releases to compare with.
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

// Must returns value, and panics on an error: for a test's set-up, which cannot go on without it.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// OK ends the test on an error.
func OK(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
