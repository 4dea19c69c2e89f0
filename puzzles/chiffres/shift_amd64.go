//go:build !purego

package chiffres

import "golang.org/x/sys/cpu"

func (b bitset) removeLowered(other bitset, by uint) {
	if cpu.X86.HasAVX2 && len(b) >= 4 && len(other) > len(b) {
		removeLoweredAVX2(&b[0], &other[0], len(b), by)
	} else {
		b.removeLoweredPlainly(other, by)
	}
}

// removeLoweredAVX2 takes four words at a time, and needs at least four.
//
//go:noescape
func removeLoweredAVX2(b, other *uint64, words int, by uint)
