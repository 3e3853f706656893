package torch

// #cgo CXXFLAGS: -std=c++17 -O3
// #cgo LDFLAGS: -ltorch_cpu -lc10
// #include <stdlib.h>
// #include "shim.h"
import "C"

import (
	"fmt"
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
	if isOutOfMemory(cause) {
		panic(failure{fmt.Errorf("%w (libtorch: %s)", ErrOutOfMemory, cause)})
	}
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
func emptyCache()           { check(C.shim_empty_cache()) }

func discardGradient(t Tensor) { C.shim_discard_gradient(t.pointer()) }

func setAutocast(device Device, enabled bool) {
	C.shim_autocast(C.bool(device.CUDA), C.bool(enabled))
}

// gelu stands in for gotch's, which leaks a C string on each call.
func gelu(t Tensor, approximate bool) Tensor {
	return t.session.adoptResult(C.shim_gelu(t.pointer(), C.bool(approximate)))
}

// OneDNNIsFaster reports whether this machine's processor gains from Device.OneDNN.
func OneDNNIsFaster() bool { return bool(C.shim_onednn_is_faster()) }

func oneDNNLinear(t, weight, bias Tensor) Tensor {
	return t.session.adoptResult(C.shim_onednn_linear(t.pointer(), weight.pointer(), bias.pointer()))
}

func fusedAttention(query, key, value, mask Tensor, dropout float64) Tensor {
	return query.session.adoptResult(C.shim_attention(query.pointer(), key.pointer(), value.pointer(),
		unsafe.Pointer(mask.optional()), C.double(dropout)))
}

// dropoutMask returns a CPU tensor of 0 with probability rate, and 1/(1-rate) otherwise.
func dropoutMask(like Tensor, rate float64, seed uint64) Tensor {
	return like.session.adoptResult(C.shim_dropout_mask(like.pointer(), C.double(rate), C.uint64_t(seed)))
}

// GRUCell returns the next state of PyTorch's GRU in one kernel, given the projections of the input and of the state,
// both [row, gate·hidden], and the state, [row, hidden]. Only a GPU has it.
func GRUCell(input, recurrent, state Tensor) Tensor {
	return state.session.adoptResult(C.shim_gru_cell(input.pointer(), recurrent.pointer(), state.pointer()))
}

// fill copies values into t, which has room for just those.
func fill[T float32 | int](t Tensor, values []T) {
	if t.session.recording {
		raise("a replayed step uploaded values that its Feed does not know")
	}
	check(C.shim_fill(t.pointer(), unsafe.Pointer(unsafe.SliceData(values))))
}

// graph is a CUDA graph, or nil.
type graph = unsafe.Pointer

func hasGraphs() bool     { return bool(C.shim_has_graphs()) }
func useStream()          { check(C.shim_use_stream()) }
func replayGraph(g graph) { check(C.shim_graph_replay(g)) }
func freeGraph(g graph)   { C.shim_graph_free(g) }

// capture records into g the kernels that work launches, without running them.
func capture(g *graph, sibling graph, work func()) {
	var started graph
	failed := C.shim_graph_begin(&started, sibling)
	*g = started
	check(failed)
	ended := false
	defer func() {
		if !ended { // work's own error is the one to tell
			C.free(unsafe.Pointer(C.shim_graph_end(started)))
		}
	}()
	work()
	ended = true
	check(C.shim_graph_end(started))
}

func fusedAdamW(o *AdamW) {
	states := make([]C.shim_adamw_state, len(o.parameters))
	for i, parameter := range o.parameters {
		states[i] = C.shim_adamw_state{
			value: parameter.pointer(), mean: o.means[i].pointer(), square: o.squares[i].pointer(),
			decays: C.bool(parameter.Decays),
		}
	}
	check(C.shim_adamw_step(unsafe.SliceData(states), C.int(len(states)), o.steps.pointer(), unsafe.Pointer(o.deviceRate.optional()), C.shim_adamw_options{
		rate: C.double(o.rate), beta1: adamBeta1, beta2: adamBeta2, epsilon: adamEpsilon,
		weight_decay: C.double(o.weightDecay), max_norm: C.double(o.maxNorm),
	}))
}
