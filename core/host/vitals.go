package host

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// vitals is what Linux's /proc says of a process and its descendants, whatever their language.
type vitals struct {
	cpu     time.Duration
	traffic int64 // bytes read and written
	stopped bool  // by a signal
	pressed bool  // a thread is waiting for a processor or a disk
}

// readVitals is not ok on other systems.
func readVitals(pid int) (v vitals, ok bool) {
	const clockTick = 10 * time.Millisecond
	for _, pid := range append(descendants(pid), pid) {
		stat := statFields(fmt.Sprintf("/proc/%d/stat", pid))
		if len(stat) < 15 {
			continue
		}
		ok, v.stopped = true, v.stopped || stat[0] == "T"
		for _, field := range stat[11:15] { // user and system time: its own, and that of children which have ended
			ticks, _ := strconv.Atoi(field)
			v.cpu += time.Duration(ticks) * clockTick
		}
		var read, written int64
		counts, _ := os.ReadFile(fmt.Sprintf("/proc/%d/io", pid)) // some kernels keep none
		_, _ = fmt.Sscanf(string(counts), "rchar: %d\nwchar: %d", &read, &written)
		v.traffic += read + written
		for _, path := range ofThreads(pid, "stat") {
			if stat := statFields(path); len(stat) > 0 && strings.ContainsAny(stat[0], "RDt") { // t: a debugger has it
				v.pressed = true
			}
		}
	}
	return v, ok
}

// statFields returns those after the program's name, of which the state is the first.
func statFields(path string) []string {
	stat, _ := os.ReadFile(path) // it may have just ended
	return strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
}

func ofThreads(pid int, file string) []string {
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/%s", pid, file)) // the pattern is valid
	return paths
}

func descendants(pid int) (pids []int) {
	for _, path := range ofThreads(pid, "children") {
		children, _ := os.ReadFile(path)
		for child := range strings.FieldsSeq(string(children)) {
			if pid, err := strconv.Atoi(child); err == nil {
				pids = append(append(pids, pid), descendants(pid)...)
			}
		}
	}
	return pids
}
