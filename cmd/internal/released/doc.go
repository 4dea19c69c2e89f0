// Package released holds the tests that keep our promises to users of the release, testenv.Released:
// its exported names, commands, flags, columns, seeds and notebooks all go on working.
//
// Each test compares with the release itself, built from git's history, so there is no listing to keep up.
package released
