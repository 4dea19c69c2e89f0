//go:build !amd64 || purego

package chiffres

func (b bitset) removeLowered(other bitset, by uint) { b.removeLoweredPlainly(other, by) }
