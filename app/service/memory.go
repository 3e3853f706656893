package service

import "runtime/debug"

// collectSooner suits work whose heap is mostly panels or texts. They stay in use and cost
// little to mark, and by default the garbage around them would double the memory.
func collectSooner(garbagePercent int) { debug.SetGCPercent(garbagePercent) }
