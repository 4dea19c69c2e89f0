// Package confine takes rights away from the running process and from all that it starts, for good. It needs no root.
//
// On Linux, Landlock limits the files and the signals, and a seccomp filter forbids what Landlock
// cannot on most kernels: sockets of every kind, and changing the modes, owners and times of files.
package confine

// A Cage says what a process may still touch.
type Cage struct {
	Read  []string // files and folders, which need not exist
	Write string   // one folder
}

// System lists where programs and their libraries lie. It holds no home folder, and nothing of /etc but what a program needs to start.
var System = []string{
	"/bin", "/lib", "/lib32", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec", "/usr/share/zoneinfo",
	"/nix/store", "/etc/ld.so.cache", "/etc/localtime", "/etc/alternatives", "/dev/zero", "/dev/random", "/dev/urandom",
}
