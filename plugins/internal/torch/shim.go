package torch

// #cgo CXXFLAGS: -std=c++17 -O3
// #cgo LDFLAGS: -ltorch_cpu -lc10
// #include <stdlib.h>
// #include "shim.h"
import "C"

import (
	"strings"
	"unsafe"

	"github.com/sugarme/gotch/libtch"
)

// check raises the error that a shim function returned, if any, and frees it.
func check(message *C.char) {
	if message == nil {
		return
	}
	defer C.free(unsafe.Pointer(message))
	cause, _, _ := strings.Cut(C.GoString(message), "\nException raised from") // a C++ stack follows
	raise("%s", cause)
}

// checkGotch raises the error of this thread's last call into gotch, if any.
func checkGotch() { check((*C.char)(unsafe.Pointer(libtch.GetAndResetLastErr()))) }

func (s *Session) adoptResult(result C.shim_result) Tensor {
	check(result.error)
	return s.adopt(handle(result.tensor))
}

// takeList reads and frees a nil-terminated list of tensors that gotch allocated.
func takeList(list *handle) []handle {
	defer C.free(unsafe.Pointer(list))
	var handles []handle
	for at := list; *at != nil; at = (*handle)(unsafe.Add(unsafe.Pointer(at), unsafe.Sizeof(*at))) {
		handles = append(handles, *at)
	}
	return handles
}

func cudaBuilt() bool       { return bool(C.shim_cuda_built()) }
func cudaHasBFloat16() bool { return bool(C.shim_cuda_has_bfloat16()) }
func seedCUDA(seed uint64)  { check(C.shim_seed_cuda(C.uint64_t(seed))) }
func useThreads(one bool)   { C.shim_use_threads(C.bool(one)) }
func releaseMemory()        { C.shim_release_memory() }

func setAutocast(device Device, enabled bool) {
	C.shim_autocast(C.bool(device.CUDA), C.bool(enabled))
}

// gelu stands in for gotch's, which leaks a C string on each call.
func gelu(t Tensor, approximate bool) Tensor {
	return t.session.adoptResult(C.shim_gelu(t.pointer(), C.bool(approximate)))
}

func fusedAttention(query, key, value, mask Tensor, dropout float64) Tensor {
	return query.session.adoptResult(C.shim_attention(query.pointer(), key.pointer(), value.pointer(),
		unsafe.Pointer(mask.optional()), C.double(dropout)))
}

// dropoutMask returns a CPU tensor of 0 with probability rate, and 1/(1-rate) otherwise.
func dropoutMask(like Tensor, rate float64, seed uint64) Tensor {
	return like.session.adoptResult(C.shim_dropout_mask(like.pointer(), C.double(rate), C.uint64_t(seed)))
}

func fusedAdamW(o *AdamW, rate float64) {
	states := make([]C.shim_adamw_state, len(o.parameters))
	for i, parameter := range o.parameters {
		states[i] = C.shim_adamw_state{
			value: parameter.pointer(), mean: o.means[i].pointer(), square: o.squares[i].pointer(),
			decays: C.bool(parameter.Decays),
		}
	}
	check(C.shim_adamw_step(unsafe.SliceData(states), C.int(len(states)), o.steps.pointer(), C.shim_adamw_options{
		rate: C.double(rate), beta1: adamBeta1, beta2: adamBeta2, epsilon: adamEpsilon,
		weight_decay: C.double(o.weightDecay), max_norm: C.double(o.maxNorm),
	}))
}
