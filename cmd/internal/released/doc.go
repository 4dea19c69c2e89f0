// Package released holds the tests of two promises.
//
// Programs keep working: the names, commands, flags and columns that the docs and notebooks of
// testenv.Version2 show are still there, but for the breaks that CHANGELOG.md lists.
//
// Stored data opens whole: what either release wrote is read, and a seed gives what it gave.
// Package grade tests the handed-in lessons of both, and the kernel's package play the saved clicked games.
//
// Each test compares with a release built from git's history, so there is no listing to keep up.
package released
