package service

import (
	"runtime/debug"
	"sync"
)

// ballast counts as heap but is never touched, so that a small heap is not collected a thousand times.
var ballast = sync.OnceValue(func() []byte { return make([]byte, 160<<20) })

// collectSooner suits work whose heap is mostly panels or texts. They stay in use and cost
// little to mark, and by default the garbage around them would double the memory.
func collectSooner(garbagePercent int) {
	ballast()
	debug.SetGCPercent(garbagePercent)
}
