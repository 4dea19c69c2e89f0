package sandbox

// A policy says what a process may still touch. To enforce it takes all other rights from the process
// and from all that it starts, for good, and needs no root.
//
// On Linux, Landlock limits the files and the signals, and a seccomp filter forbids what Landlock
// cannot: sockets of every kind, and changing priorities, or the modes, owners, times and attributes of files.
type policy struct {
	Read  []string // files and folders, which need not exist
	Write string   // one folder
	Older int      // by how many versions Landlock is held back, so that tests can stand in for older systems
}

// systemPaths are where programs and their libraries lie: no home folder, and nothing of /etc but what a program needs to start.
var systemPaths = []string{
	"/bin", "/lib", "/lib32", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec", "/usr/share/zoneinfo",
	"/nix/store", "/etc/ld.so.cache", "/etc/localtime", "/etc/alternatives", "/dev/zero", "/dev/random", "/dev/urandom",
}
