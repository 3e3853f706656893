package market

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// EachRow calls work for the rows from <= t < to, on all cores. Each core
// passes its own S to every call, for memory that is reused between rows.
func EachRow[S any](from, to int, work func(scratch *S, t int)) {
	var workers sync.WaitGroup
	var taken atomic.Int64
	for range min(runtime.GOMAXPROCS(0), to-from) {
		workers.Go(func() {
			var scratch S
			for t := from + int(taken.Add(1)) - 1; t < to; t = from + int(taken.Add(1)) - 1 {
				work(&scratch, t)
			}
		})
	}
	workers.Wait()
}
