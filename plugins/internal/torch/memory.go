package torch

import (
	"errors"
	"slices"
	"strings"
)

// ErrOutOfMemory ends a Run whose work did not fit, outside Fits.
var ErrOutOfMemory = errors.New("the GPU has too little free memory for this model, even on one example at a time; " +
	"close other programs that use it, choose a smaller model or shorter inputs, or use --device cpu")

// isOutOfMemory goes by the message, since gotch keeps nothing else of an exception.
func isOutOfMemory(message string) bool {
	return slices.ContainsFunc([]string{
		"CUDA out of memory",                     // c10::OutOfMemoryError, from the caching allocator
		"CUDA error: out of memory",              // the driver, as when it instantiates a graph
		"CUDA error: CUBLAS_STATUS_ALLOC_FAILED", // a thread's first matrix product
	}, func(start string) bool { return strings.HasPrefix(message, start) })
}

// Fits calls work, and reports whether the GPU had memory for it. If not, the tensors that
// work made are freed, and undoing its other effects is up to the caller.
func (s *Session) Fits(work func()) (fits bool) {
	start := len(s.arena)
	defer func() {
		cause := recover()
		if f, ok := cause.(failure); ok && errors.Is(f.error, ErrOutOfMemory) {
			s.freeFrom(start)
			s.EmptyCache()
		} else if cause != nil {
			panic(cause)
		}
	}()
	work()
	return true
}

// EmptyCache gives the driver back the GPU's memory that no tensor or recording uses.
func (s *Session) EmptyCache() {
	if s.device.CUDA {
		emptyCache()
	}
}
