package torch

import (
	"unsafe"

	"github.com/sugarme/gotch/libtch"
)

type handle = libtch.Ctensor

// libtorch's numbers for its element types. It exists only where an int has 64 bits.
const (
	kindInt64   = 4
	kindFloat32 = 6
)

// Tensor is an array on a session's device. The zero Tensor stands for an
// absent argument, where an operation allows one.
type Tensor struct{ *cell }

// cell is shared by the copies of a Tensor, so that all of them see it freed.
type cell struct {
	live    handle // nil once freed
	session *Session
}

func (t Tensor) handle() handle {
	if t.cell == nil || t.live == nil {
		raise("a tensor was used outside the scope that made it")
	}
	return t.live
}

func (t Tensor) optional() handle {
	if t.cell == nil {
		return nil
	}
	return t.handle()
}

func (t Tensor) pointer() unsafe.Pointer { return unsafe.Pointer(t.handle()) }

// Floats copies values, in row-major order, into a float32 tensor of the given shape.
func (s *Session) Floats(values []float32, shape ...int) Tensor {
	return upload(s, values, kindFloat32, shape)
}

// Stacked is Floats for one or more arrays of the given shape, whose rows it puts one after another.
func (s *Session) Stacked(arrays [][]float32, shape ...int) Tensor {
	rows := shape[0]
	t := s.empty(kindFloat32, append([]int{len(arrays) * rows}, shape[1:]...)...)
	s.Scope(func() {
		for i, values := range arrays {
			requireFit(len(values), shape)
			fill(t.Slice(i*rows, (i+1)*rows), values)
		}
	})
	return t
}

// Indices copies values into a vector of integers.
func (s *Session) Indices(values []int) Tensor {
	return upload(s, values, kindInt64, []int{len(values)})
}

// Zeros returns a float32 tensor of zeros.
func (s *Session) Zeros(shape ...int) Tensor {
	return s.call(func(out *handle) {
		libtch.AtgZeros(out, dimensions(shape), len(shape), kindFloat32, s.device.index())
	})
}

func upload[T float32 | int](s *Session, values []T, kind int32, shape []int) Tensor {
	requireFit(len(values), shape)
	t := s.empty(kind, shape...)
	fill(t, values)
	return t
}

func (s *Session) empty(kind int32, shape ...int) Tensor {
	return s.call(func(out *handle) { libtch.AtgEmpty(out, dimensions(shape), len(shape), kind, s.device.index()) })
}

// Device is where the tensor is.
func (t Tensor) Device() Device { return t.session.device }

// Shape returns the size of each dimension.
func (t Tensor) Shape() []int {
	sizes := make([]int64, libtch.AtDim(t.handle()))
	libtch.AtShape(t.handle(), unsafe.Pointer(unsafe.SliceData(sizes)))
	shape := make([]int, len(sizes))
	for i, size := range sizes {
		shape[i] = int(size)
	}
	return shape
}

// Values copies the elements out, in row-major order.
func (t Tensor) Values() []float32 {
	values := make([]float32, elements(t.Shape()))
	t.session.Scope(func() {
		floats := t.session.call(func(out *handle) { libtch.AtgTotype(out, t.handle(), kindFloat32) })
		libtch.AtCopyData(floats.handle(), unsafe.Pointer(unsafe.SliceData(values)), uint(len(values)), 4)
		checkGotch()
	})
	return values
}

// Assign overwrites t with the values of source, unseen by gradients.
func (t Tensor) Assign(source Tensor) {
	t.session.Inference(func() {
		libtch.AtCopy_(t.handle(), source.handle())
		checkGotch()
	})
}

// Backward adds the gradient of t, a scalar, to the parameters it was computed from.
func (t Tensor) Backward() {
	libtch.AtBackward(t.handle(), 0, 0)
	checkGotch()
}

// Gradient returns what Backward has added up for a learned tensor.
func (t Tensor) Gradient() Tensor { return t.unary(libtch.AtgGrad) }

// Detach returns t as a constant, through which no gradient flows.
func (t Tensor) Detach() Tensor { return t.unary(libtch.AtgDetach) }

func requireFit(values int, shape []int) {
	if values != elements(shape) {
		raise("%d values cannot fill the shape %v", values, shape)
	}
}

func elements(shape []int) int {
	count := 1
	for _, size := range shape {
		count *= size
	}
	return count
}

func int64s(values []int) []int64 {
	wide := make([]int64, len(values), len(values)+1)
	for i, value := range values {
		wide[i] = int64(value)
	}
	return wide
}

// dimensions has a spare last element, because gotch indexes even a scalar's empty shape.
func dimensions(shape []int) []int64 { return append(int64s(shape), 0) }
