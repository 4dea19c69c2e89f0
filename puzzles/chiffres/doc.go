// Package chiffres is the numbers round of "Des chiffres et des lettres" and
// Countdown, after René Grothmann's handheld version: make a target from a few
// tiles by adding, subtracting, multiplying and dividing.
//
// A step replaces two available numbers by its result, which must be a
// positive whole number. Each tile is used at most once.
//
// A [Puzzle] can be solved, can list its solutions and can check an answer. A
// [Game] is a puzzle being played. [Rules] deal puzzles and say which targets
// a set of tiles can reach.
package chiffres
