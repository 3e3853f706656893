// Package torchtest makes libtorch run out of memory, for tests. Its limits hold for the whole process.
package torchtest

// #cgo CXXFLAGS: -std=c++17
// #cgo LDFLAGS: -lc10
// #include "allocator.h"
import "C"

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/torch"
	"tidings/plugins/sdk"
)

// Shortage says which of the CPU's allocations fail, in the way that a GPU's do.
type Shortage struct {
	// Cap is the most bytes in tensors at once, unless it is 0.
	Cap int
	// Count allocations in a row fail, after the First have been made.
	First, Count int
}

// Use is what some work asked of the allocator.
type Use struct {
	Peak, Leaked          int // bytes
	Allocations, Failures int
	Log                   string
}

// During calls work under the shortage.
func (s Shortage) During(t testing.TB, work func()) Use {
	before := C.memory_read().bytes
	C.memory_watch(C.int64_t(s.Cap), C.int64_t(s.First), C.int64_t(s.Count))
	defer C.memory_unwatch()
	log := logOf(t, work)
	use := C.memory_read()
	return Use{int(use.peak), int(use.bytes - before), int(use.allocations), int(use.failures), log}
}

// OnCappedGPU calls work while the GPU has only so many bytes to spare, and returns the log. Without a GPU it skips the test.
func OnCappedGPU(t testing.TB, spare int, work func()) string {
	device, err := torch.Choose(sdk.DeviceCUDA)
	if err != nil {
		t.Skip(err)
	}
	require.NoError(t, torch.Run(device, 0, func(s *torch.Session) error {
		s.Zeros(1) // which starts the allocator
		return nil
	}))
	if !C.memory_cap_gpu(C.int64_t(spare)) {
		t.Skip("this build lacks CUDA's headers")
	}
	defer C.memory_cap_gpu(0)
	return logOf(t, work)
}

func logOf(t testing.TB, work func()) string {
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	defer file.Close()
	defer func(stderr *os.File) { os.Stderr = stderr }(os.Stderr)
	os.Stderr = file
	work()
	log, err := os.ReadFile(file.Name())
	require.NoError(t, err)
	return string(log)
}
