package sandbox

import (
	"slices"
	"time"

	"github.com/prometheus/procfs"
)

// A clock tells the time that a process and its descendants spend, however busy the machine is: their processor
// time, and the time in which none of them wanted a processor. Without Linux's /proc, it is the time on the wall.
type clock struct {
	pid       int
	last      time.Time
	processor time.Duration // at the last reading
	spent     time.Duration
}

func newClock(pid int) *clock {
	processor, _ := usage(pid)
	return &clock{pid: pid, last: time.Now(), processor: processor}
}

func (c *clock) read() time.Duration {
	processor, busy := usage(c.pid)
	used, passed := max(processor-c.processor, 0), time.Since(c.last)
	if !busy && used < passed/10 {
		used = passed
	}
	c.spent, c.processor, c.last = c.spent+used, processor, time.Now()
	return c.spent
}

// usage returns the processor time of a process and its descendants, and whether any of them is running or waiting to.
func usage(pid int) (processor time.Duration, busy bool) {
	const tick = 10 * time.Millisecond // the unit of Linux's times
	stats, children := map[int]procfs.ProcStat{}, map[int][]int{}
	all, _ := procfs.AllProcs() // there are none without /proc
	for _, p := range all {
		if stat, err := p.Stat(); err == nil { // or else it has ended
			stats[p.PID], children[stat.PPID] = stat, append(children[stat.PPID], p.PID)
		}
	}
	for queue := []int{pid}; len(queue) > 0; queue = append(queue[1:], children[queue[0]]...) {
		stat := stats[queue[0]]
		own, endedChildren := stat.UTime+stat.STime, stat.CUTime+stat.CSTime
		processor += (time.Duration(own) + time.Duration(endedChildren)) * tick
		busy = busy || hasBusyThread(queue[0])
	}
	return processor, busy
}

func hasBusyThread(pid int) bool {
	threads, _ := procfs.AllThreads(pid) // the process may have ended
	return slices.ContainsFunc(threads, func(thread procfs.Proc) bool {
		stat, _ := thread.Stat()
		return stat.State == "R" || stat.State == "D" // runnable, or waiting for a disk
	})
}
