package market

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// EachRow calls work for the rows from <= t < to, on all cores. Each core
// passes its own S to every call, for memory that is reused between rows.
func EachRow[S any](from, to int, work func(scratch *S, t int)) {
	// Rows are taken in runs, so that cores seldom meet in one page of a panel.
	cores := runtime.GOMAXPROCS(0)
	run := max((to-from)/(8*cores), 1)
	var workers sync.WaitGroup
	var taken atomic.Int64
	for range min(cores, to-from) {
		workers.Go(func() {
			var scratch S
			for first := from; first < to; {
				first = from + int(taken.Add(int64(run))) - run
				for t := first; t < min(first+run, to); t++ {
					work(&scratch, t)
				}
			}
		})
	}
	workers.Wait()
}
