package booth

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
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

// The fields of /proc/PID/stat, counted from the one after the name. Its times are in hundredths of a second.
const (
	stateField     = 0
	parentField    = 1
	firstTimeField = 11 // the process's own and its ended children's, in user code and in the system
	lastTimeField  = 14
)

func statFields(dir string) []string {
	text, _ := os.ReadFile(filepath.Join(dir, "stat")) // the process may have ended
	fields := strings.Fields(string(text[strings.LastIndexByte(string(text), ')')+1:]))
	if len(fields) <= lastTimeField {
		return nil
	}
	return fields
}

// usage returns the processor time of a process and its descendants, and whether any of them is running or waiting to.
func usage(pid int) (processor time.Duration, busy bool) {
	stats, children := map[string][]string{}, map[string][]string{}
	dirs, _ := filepath.Glob("/proc/[0-9]*") // the pattern is well formed
	for _, dir := range dirs {
		stats[dir] = statFields(dir)
		if stats[dir] != nil {
			parent := "/proc/" + stats[dir][parentField]
			children[parent] = append(children[parent], dir)
		}
	}
	for queue := []string{"/proc/" + strconv.Itoa(pid)}; len(queue) > 0; queue = queue[1:] {
		dir := queue[0]
		if stats[dir] == nil {
			continue
		}
		for _, field := range stats[dir][firstTimeField : lastTimeField+1] {
			hundredths, _ := strconv.Atoi(field) // it is a number
			processor += time.Duration(hundredths) * 10 * time.Millisecond
		}
		busy = busy || hasBusyThread(dir)
		queue = append(queue, children[dir]...)
	}
	return processor, busy
}

func hasBusyThread(process string) bool {
	threads, _ := filepath.Glob(process + "/task/*") // the pattern is well formed
	for _, thread := range threads {
		if fields := statFields(thread); fields != nil && (fields[stateField] == "R" || fields[stateField] == "D") {
			return true
		}
	}
	return false
}
