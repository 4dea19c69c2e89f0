// Package loans records which reference versions the running program has called.
package loans

import "sync"

var (
	mu    sync.Mutex
	taken []string
	seen  = map[string]bool{}
)

// Record notes a call of the reference version of an exercise.
func Record(exercise string) {
	mu.Lock()
	defer mu.Unlock()
	if !seen[exercise] {
		seen[exercise], taken = true, append(taken, exercise)
	}
}

// Take returns the exercises recorded since it was last called.
func Take() []string {
	mu.Lock()
	defer mu.Unlock()
	result := taken
	taken, seen = nil, map[string]bool{}
	return result
}
