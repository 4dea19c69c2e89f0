// Package teach holds the tests that run the shipped lessons on a kernel, as a student would.
// The packages in its folders assign, mark and return work.
package teach
