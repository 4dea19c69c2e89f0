package sandbox

import (
	"errors"
	"fmt"
	"os"

	"github.com/landlock-lsm/go-landlock/landlock"
	"golang.org/x/sys/unix"
)

const (
	mostMemory  = 4 << 30 // for each process
	largestFile = 1 << 30
)

// enforce confines the process, as far as the system can. parent is a socket, whose other end goes to [superviseSignals].
func (p policy) enforce(parent *os.File) error {
	rules := []landlock.Rule{landlock.RWDirs(p.Write).WithRefer(), landlock.RWFiles(os.DevNull)}
	for _, path := range p.Read {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			rules = append(rules, landlock.RODirs(path))
		} else if err == nil {
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	versions := []landlock.Config{{}, landlock.V1, landlock.V2, landlock.V3, landlock.V4, landlock.V5, landlock.V6}
	if version := len(versions) - 1 - p.Older; version > 0 {
		if err := versions[version].BestEffort().Restrict(rules...); err != nil {
			return fmt.Errorf("limit the files: %w", err)
		}
	}
	unix.Umask(0) // a file gets its mode when it is made, since none can be changed. The scratch folder is private
	if err := errors.Join(limit(unix.RLIMIT_DATA, mostMemory), limit(unix.RLIMIT_FSIZE, largestFile)); err != nil || !canFilter() {
		return err
	}
	if _, err := install(forbidden(), 0); err != nil {
		return fmt.Errorf("filter the system calls: %w", err)
	}
	if canSignalParent() {
		return referSignals(parent)
	}
	return nil
}

func limit(resource int, most uint64) error {
	var current unix.Rlimit
	if err := unix.Getrlimit(resource, &current); err != nil {
		return err
	}
	return unix.Setrlimit(resource, &unix.Rlimit{Cur: min(current.Cur, most), Max: min(current.Max, most)})
}
