// Package xgb is a thin wrapper of XGBoost's C API.
package xgb

// #cgo pkg-config: xgboost
// #include "api.h"
import "C"

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// session holds what one piece of work has made, and its first error. After an error, calls do nothing.
type session struct {
	err      error
	cleanups []func()
	pinned   runtime.Pinner
}

// run does work on one thread, where XGBoost keeps its last error and the results that it lends.
func run(work func(*session)) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	s := &session{}
	s.call(func() C.int { return C.XGBSetGlobalConfig(s.text(`{"verbosity":0}`)) })
	work(s)
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
	s.pinned.Unpin()
	return s.err
}

func (s *session) call(function func() C.int) bool {
	if s.err == nil && function() != 0 {
		cause, _, _ := strings.Cut(C.GoString(C.XGBGetLastError()), "\nStack trace:")
		s.err = failure(strings.TrimSpace(cause))
	}
	return s.err == nil
}

// failure names the way out when the GPU is full. Trees are grown on all rows at once, so there is no batch to
// shrink, and the CPU would draw other samples for a fit that is recorded as the GPU's.
func failure(cause string) error {
	if strings.Contains(cause, "Memory allocation error on worker") || strings.Contains(cause, "cudaErrorMemoryAllocation") {
		return fmt.Errorf("the GPU has too little free memory to grow these trees; close other programs that use it, or use --device cpu (XGBoost: %s)", cause)
	}
	return fmt.Errorf("XGBoost: %s", cause)
}

// text returns a C string that lasts as long as the session.
func (s *session) text(content string) *C.char {
	text := C.CString(content)
	s.cleanups = append(s.cleanups, func() { C.free(unsafe.Pointer(text)) })
	return text
}

// array describes values in NumPy's array interface. They stay where they are until s.pinned lets go.
func array[T any](s *session, values []T, kind string) *C.char {
	first := unsafe.SliceData(slices.Grow(values, 1-min(len(values), 1))) // XGBoost refuses a null pointer
	s.pinned.Pin(first)
	return s.text(fmt.Sprintf(`{"data":[%d,true],"shape":[%d],"typestr":"%s","version":3}`, uintptr(unsafe.Pointer(first)), len(values), kind))
}

// matrix copies x, and labels unless they are nil, into XGBoost.
func (s *session) matrix(x Matrix, labels []float32) (matrix C.handle) {
	defer s.pinned.Unpin()
	if s.call(func() C.int {
		return C.XGDMatrixCreateFromCSR(array(s, x.Starts, "<u8"), array(s, x.Columns, "<u4"), array(s, x.Values, "<f4"),
			C.uint64_t(x.Width), s.text(`{"missing":NaN,"nthread":0}`), &matrix)
	}) {
		s.cleanups = append(s.cleanups, func() { C.XGDMatrixFree(matrix) })
	}
	if labels != nil {
		s.call(func() C.int { return C.XGDMatrixSetInfoFromInterface(matrix, s.text("label"), array(s, labels, "<f4")) })
	}
	return matrix
}

// adopt frees, when the session ends, the booster that a call makes.
func (s *session) adopt(create func(out *C.handle) C.int) (booster C.handle) {
	if s.call(func() C.int { return create(&booster) }) {
		s.cleanups = append(s.cleanups, func() { C.XGBoosterFree(booster) })
	}
	return booster
}

// booster makes one with the given parameters, which remembers its predictions for the matrices.
func (s *session) booster(params map[string]string, matrices ...C.handle) C.handle {
	booster := s.adopt(func(out *C.handle) C.int {
		return C.XGBoosterCreate(unsafe.SliceData(matrices), C.uint64_t(len(matrices)), out)
	})
	for name, value := range params {
		s.call(func() C.int { return C.XGBoosterSetParam(booster, s.text(name), s.text(value)) })
	}
	return booster
}

// Version is the loaded library's.
func Version() string {
	var major, minor, patch C.int
	C.XGBoostVersion(&major, &minor, &patch)
	return fmt.Sprintf("%d.%d.%d", major, minor, patch)
}

// HasCUDA reports whether the library can train on a GPU here. Asking the driver is slow, so a process asks once.
var HasCUDA = sync.OnceValue(probeCUDA)

// probeCUDA asks for a GPU. Where the library cannot use one, it sets itself back to the CPU.
func probeCUDA() (has bool) {
	_ = run(func(s *session) { // a library that fails here cannot
		booster := s.booster(map[string]string{"device": "cuda", "num_feature": "1"})
		var length C.uint64_t
		var settings *C.char
		has = s.call(func() C.int { return C.XGBoosterSaveJsonConfig(booster, &length, &settings) }) &&
			strings.Contains(C.GoString(settings), `"device":"cuda`)
	})
	return has
}
