// Package torch runs tensor code on libtorch, and is the only importer of gotch.
//
// All work happens inside Run. A tensor lives until the end of the Scope in
// which it was made, and a failed operation ends Run with an error, so a model
// mentions neither memory nor errors.
//
// The package calls gotch's libtch layer. The ts layer above it adds 100 KB and
// a finalizer to each tensor, and leaks a little on each call.
package torch

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync"

	"github.com/sugarme/gotch/libtch"
)

// Session owns tensors on one device. It belongs to the goroutine that called Run.
type Session struct {
	device    Device
	random    *rand.Rand
	arena     []*cell // live tensors, oldest first
	mode      mode
	recording bool // a Replayer is computing a step
}

// gpu lets one session at a time use the process's CUDA stream.
var gpu sync.Mutex

// mode is how operations behave. libtorch keeps its part of it for each thread.
type mode struct {
	gradients, dropout, autocast bool
}

// failure carries an error from an operation up to Run.
type failure struct{ error }

func raise(format string, args ...any) {
	panic(failure{fmt.Errorf("libtorch: "+format, args...)})
}

// Run calls work with a new session, and then frees all its tensors. On the CPU
// the seed decides every random number, whatever other sessions are running.
func Run(device Device, seed int64, work func(*Session) error) error {
	defer releaseMemory()
	return RunWarm(device, seed, work)
}

// RunWarm is Run for short work that will soon be repeated. The process keeps the memory that the
// tensors used, since getting it back from the kernel would take as long as a small model's work.
func RunWarm(device Device, seed int64, work func(*Session) error) (err error) {
	runtime.LockOSThread() // for libtorch's mode and gotch's last error
	defer runtime.UnlockOSThread()
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.error
		default:
			panic(cause)
		}
	}()

	s := &Session{device: device, random: rand.New(rand.NewPCG(uint64(seed), 0))}
	s.setMode(mode{gradients: true})
	useThreads(device.OneThread)
	if device.CUDA {
		gpu.Lock()
		defer gpu.Unlock()
		useStream()
		seedCUDA(s.random.Uint64())
	}
	s.Scope(func() { err = work(s) })
	return err
}

// Device is where the session's tensors are.
func (s *Session) Device() Device { return s.device }

// Random is the session's seeded source of random numbers.
func (s *Session) Random() *rand.Rand { return s.random }

// Scope calls work, and then frees the tensors that it made.
func (s *Session) Scope(work func()) {
	defer s.freeFrom(len(s.arena))
	work()
}

func (s *Session) freeFrom(start int) {
	for _, c := range s.arena[start:] {
		libtch.AtFree(c.live)
		c.live = nil
	}
	s.arena = s.arena[:start]
}

// Keep is a Scope whose result outlives it. Without gradients, a deep model
// that computes each layer in Keep holds one layer's intermediates at a time.
func (s *Session) Keep(work func() Tensor) Tensor {
	var kept handle
	s.Scope(func() { kept = libtch.AtShallowClone(work().handle()) })
	return s.adopt(kept)
}

// Training runs a forward pass with gradients and dropout, in the device's precision.
func (s *Session) Training(forward func() Tensor) Tensor {
	defer s.setMode(s.mode)
	s.setMode(mode{gradients: true, dropout: true, autocast: s.device.BFloat16})
	return s.Keep(forward)
}

// Inference is a Scope without gradients or dropout, in the device's precision.
// Outside Training and Inference there are gradients, no dropout, and float32.
func (s *Session) Inference(work func()) {
	defer s.setMode(s.mode)
	s.setMode(mode{autocast: s.device.BFloat16})
	s.Scope(work)
}

func (s *Session) setMode(m mode) {
	s.mode = m
	gradients := 0
	if m.gradients {
		gradients = 1
	}
	libtch.AtGradSetEnabled(gradients)
	setAutocast(s.device, m.autocast)
}

// adopt takes over the tensor that the last call made, or raises that call's error.
func (s *Session) adopt(h handle) Tensor {
	checkGotch()
	c := &cell{live: h, session: s}
	s.arena = append(s.arena, c)
	return Tensor{c}
}

// call adopts the result of one of gotch's operators.
func (s *Session) call(operator func(out *handle)) Tensor {
	var out handle
	operator(&out)
	return s.adopt(out)
}
