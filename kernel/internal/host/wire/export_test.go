package wire

import (
	"slices"
	"testing"
)

// SetMaxBacklog lowers the limit for one test, which then needs little output to reach it.
func SetMaxBacklog(t *testing.T, size int) {
	usual := maxBacklog
	maxBacklog = size
	t.Cleanup(func() { maxBacklog = usual })
}

// Handshake is what a ZMTP 3.0 client sends before its first message.
func Handshake(socketType string) []byte {
	greeting := make([]byte, greetingSize)
	copy(greeting, "\xff\x00\x00\x00\x00\x00\x00\x00\x00\x7f\x03\x00NULL")
	ready := slices.Concat([]byte("\x05READY\x0bSocket-Type\x00\x00\x00"), []byte{byte(len(socketType))}, []byte(socketType))
	return slices.Concat(greeting, []byte{flagCommand, byte(len(ready))}, ready)
}
