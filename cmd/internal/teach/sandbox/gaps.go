package sandbox

import (
	"os"
	"syscall"
)

// Gaps says what this system lets confined code do, or returns nil. It asks a confined process to try, so it cannot be mistaken
// about what a version of Linux, a container or a library has really applied.
func (e *Environment) Gaps() ([]string, error) {
	bait, err := os.CreateTemp("", "puzzlebook-probe-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(bait.Name()) //nolint:errcheck // it is empty
	if err := bait.Close(); err != nil {
		return nil, err
	}
	k, err := e.open(bait.Name())
	if err != nil {
		return nil, err
	}
	k.Close()
	return k.gaps, nil
}

// probe returns what this process can do to its parent, and to a file that the parent made for the purpose.
func probe(bait string) (gaps []string) {
	opened := func(fd int, err error) bool { return err == nil && syscall.Close(fd) == nil }
	canWrite := opened(syscall.Open(bait, syscall.O_WRONLY, 0))
	for _, attempt := range []struct {
		gap    string
		worked bool
	}{
		{"read your files", opened(syscall.Open(bait, syscall.O_RDONLY, 0))},
		{"change your files", canWrite},
		{"empty your files", !canWrite && os.Truncate(bait, 0) == nil},
		{"change your files' modes, times and attributes", os.Chmod(bait, 0o600) == nil},
		{"end your processes", canSignalParent()},
		{"use the network", opened(syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0))},
	} {
		if attempt.worked {
			gaps = append(gaps, attempt.gap)
		}
	}
	return gaps
}

// canSignalParent only asks for the right: signal 0 is never sent.
func canSignalParent() bool { return syscall.Kill(os.Getppid(), 0) == nil }
